// What a replayed thread does between its turns: outputs, clock reads and graph queries.
#include "replayer.hpp"

namespace reprise {
namespace {

// No recorded response can carry such a number.
constexpr int64_t kFirstSurplusRequest = int64_t{1} << 62;
// More reads than this in one callback are a loop that waits for time to pass.
constexpr int kMostReadsAtOneTime = 1000;

bool asks_the_same(const Event& one, const Event& other) {
  return one.kind == other.kind && one.detail == other.detail && one.entity == other.entity &&
         one.texts == other.texts;
}

std::string key_of(const Event& asked) {
  return std::to_string(asked.detail) + ' ' + std::to_string(asked.entity) +
         (asked.texts.empty() ? "" : asked.texts[0]);
}

}  // namespace

int64_t Replayer::output(Id entity, const Delivery& message, const LiveSend& /*live*/) {
  Lock lock(mutex_);
  const Entity& sender = entities_.at(entity);
  if (sender.is_chatter()) {
    write({Kind::Output, known_thread(), entity}, message);
    return 0;
  }
  size_t index = find_mark(Kind::Output, [&](const Event& mark) { return mark.entity == entity; });
  Delivery logged = message;
  if (index == Order::kNowhere) {
    if (sender.role == Role::Client) logged.values = {kFirstSurplusRequest + surplus_requests_++};
    if (Id me = thread_for_log(); !is_past_end(me)) write({Kind::Output, me, entity}, logged);
    return logged.values.empty() ? 0 : logged.values[0];
  }

  Event recorded = order_.cue(index).event();
  if (sender.role == Role::Client) logged.values = recorded.values;
  if (logged.values != recorded.values || logged.info != recorded.info)
    fail(Ending::OtherRequest, recorded.thread, entity);
  if (known_thread() == kNone) claim(recorded.thread);
  write({Kind::Output, recorded.thread, entity}, logged);
  order_.pass(index);
  order_.skip_marks(order_.track(recorded.thread), index, false);
  told_[recorded.thread].last_mark_at = Clock::now();
  progressed();
  return logged.values.empty() ? 0 : logged.values[0];
}

int64_t Replayer::answer(Question question, Id entity, const std::string& name, int64_t live) {
  Lock lock(mutex_);
  Event asked(Kind::Answer, known_thread(), entity, question);
  if (!name.empty()) asked.texts = {without_addresses(name)};
  auto is_same = [&](const Event& mark) { return asks_the_same(mark, asked); };
  size_t index = find_mark(Kind::Answer, is_same);
  if (index == Order::kNowhere) {
    asked.values = {is_clock(question) ? surplus_time_ns(question, live) : nearest_answer(asked)};
    if (asked.thread != kNone) write(asked);
    return asked.values[0];
  }

  Event recorded = order_.cue(index).event();
  int64_t value = recorded.values.at(0);
  write(recorded);
  order_.pass(index);
  // How often wait_for_service polls depends on the wall clock, so one "not yet" stands for all.
  while (question == Question::ServerAvailable && value == 0 &&
         (index = find_mark(Kind::Answer, is_same)) != Order::kNowhere &&
         order_.cue(index).event().values.at(0) == 0) {
    order_.pass(index);
  }
  Told& told = told_[recorded.thread];
  told.last_mark_at = Clock::now();
  if (is_clock(question)) {
    // A timer's read must not replace the node's: an added read may have used that one up.
    if (entity == kNone || told.times_ns.count(question) == 0) told.times_ns[question] = value;
  } else {
    latest_answers_[key_of(asked)] = value;
  }
  progressed();
  return value;
}

void Replayer::woke_another_thread() {
  Id me = known_thread();
  if (me == kNone) return;
  Event trigger(Kind::Answer, me, kNone, Question::Trigger);
  trigger.values = {0};
  write(trigger);
  size_t index = order_.find_mark(order_.track(me), Kind::Answer,
                                  [&](const Event& mark) { return asks_the_same(mark, trigger); });
  if (index == Order::kNowhere) return;
  order_.pass(index);
  progressed();
}

// Threads that never wait have no identity, so any of them may meet the marks of any other.
size_t Replayer::find_mark(Kind kind, const Order::Match& matches) {
  Id me = known_thread();
  if (me != kNone) {
    size_t own = order_.find_mark(order_.track(me), kind, matches);
    if (own != Order::kNowhere || order_.track(me).has_turns || kind != Kind::Output) return own;
  }
  size_t earliest = Order::kNowhere;
  for (const auto& [thread, track] : order_.tracks()) {
    if (!track.is_claimed || (!track.has_turns && kind == Kind::Output)) {
      earliest = std::min(earliest, order_.find_mark(track, kind, matches));
    }
  }
  return earliest;
}

Id Replayer::thread_for_log() { return known_thread() == kNone ? new_thread_ : known_thread(); }

// The recording may have ended while this thread was about to publish. If it then stayed silent
// for much longer than it has now, it was not.
bool Replayer::is_past_end(Id thread) {
  if (!has(order_.end().running, thread)) return false;
  const Order::Track& track = order_.track(thread);
  if (track.next < track.cues.size()) return false;
  std::chrono::nanoseconds silence(order_.end_ns() -
                                   order_.cue(track.cues.empty() ? 0 : track.cues.back()).time_ns);
  return silence < std::chrono::seconds(1) || Clock::now() - told_[thread].last_mark_at > silence / 2;
}

// A read that was not recorded gets the time of the one before it.
int64_t Replayer::surplus_time_ns(Question clock, int64_t live_ns) {
  Told& told = told_[known_thread()];
  bool is_looping = ++told.surplus_reads > kMostReadsAtOneTime;
  auto latest = told.times_ns.find(clock);
  if (clock == Question::SimTime)
    return latest == told.times_ns.end() || is_looping ? live_ns : latest->second;
  int64_t time_ns = latest == told.times_ns.end() ? latest_ns_[clock] : latest->second;
  return time_ns + (is_looping ? std::chrono::nanoseconds(Clock::now() - told.last_mark_at).count() : 0);
}

// The latest answer to the same question, or else the first that the log has.
int64_t Replayer::nearest_answer(const Event& asked) {
  auto [latest, is_new] = latest_answers_.emplace(key_of(asked), 0);
  if (is_new) {
    if (std::optional<Event> first =
            order_.first([&](const Event& any) { return asks_the_same(any, asked); })) {
      latest->second = first->values.at(0);
    } else if (asked.detail != static_cast<uint8_t>(Question::Subscribers)) {
      fail(Ending::NewQuestion, asked.thread, asked.entity, {asked.detail});
    } else {
      // So that what the code publishes only when it is heard gets compared.
      latest->second = 1;
    }
  }
  return latest->second;
}

}  // namespace reprise
