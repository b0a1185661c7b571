// What a replayed thread does between its turns: outputs, clock reads, random draws and graph queries.
#include "debugger.hpp"
#include "replayer.hpp"

namespace reprise {
namespace {

// No recorded response can carry such a number.
constexpr int64_t kFirstSurplusRequest = int64_t{1} << 62;

std::string question_of(const Event& asked) {
  return std::to_string(asked.detail) + ' ' + std::to_string(asked.entity) +
         (asked.texts.empty() ? "" : asked.texts[0]);
}

}  // namespace

int64_t Replayer::output(Id entity, const Delivery& message, const LiveSend& /*live*/) {
  const Entity& sender = entities_.at(entity);
  Event event(Kind::Output, me(), entity);
  if (over_ || sender.is_chatter()) {
    write(event, message);
    return kFirstSurplusRequest + surplus_requests_++;
  }
  // Any thread may make an output that another made in the recording.
  auto find = [&](const Order::Match& matches) {
    size_t own = order_.find_mark(me(), event, matches);
    return own != Order::kNowhere ? own : order_.find_mark([](Id) { return true; }, event, matches);
  };
  auto answers_the_same = [&](const Event& mark) {
    return mark.values == message.values && mark.info == message.info;
  };
  size_t index = find(sender.role == Role::Service ? Order::Match(answers_the_same) : nullptr);
  if (index == Order::kNowhere && sender.role == Role::Service && find(nullptr) != Order::kNowhere)
    fail(Ending::OtherRequest, me(), entity);

  Delivery logged = message;
  if (index == Order::kNowhere) {
    if (sender.role == Role::Client) logged.values = {kFirstSurplusRequest + surplus_requests_++};
    if (!is_past_end()) write(event, logged);
  } else {
    Event recorded = order_.cue(index).event();
    if (order_.is_pooled() || !order_.has_thread(me())) claim(*this_thread, recorded.thread);
    if (int64_t late_ns = scheduler->steady_ns() - time_of(index); late_ns > grace_ns())
      fail(Ending::Late, recorded.thread, entity, {late_ns});
    if (sender.role == Role::Client) logged.values = recorded.values;
    event.thread = recorded.thread;
    write(event, logged);
    order_.pass(index);
    if (index == breakpoint_cue()) await_debugger(Stop::Publish);
  }
  return logged.values.empty() ? 0 : logged.values[0];
}

int64_t Replayer::answer(Question question, Id entity, const std::string& name, int64_t live) {
  if (question == Question::SimTime) scheduler->note_poll();
  Event asked(Kind::Answer, me(), entity, question);
  if (!name.empty()) asked.texts = {without_addresses(name)};
  std::optional<Event> recorded = meet(asked);
  if (!recorded) {
    asked.values = {is_clock(question) ? surplus_time_ns(question, live) : nearest_answer(asked)};
    write(asked);
    return asked.values[0];
  }

  int64_t value = recorded->values.at(0);
  write(*recorded);
  // In format 1, how often wait_for_service polls depends on the wall clock, so one "not yet" stands for all.
  for (size_t index; question == Question::ServerAvailable && value == 0 && !has_sleeps() &&
                     (index = order_.find_mark(recorded->thread, asked, {})) != Order::kNowhere &&
                     order_.cue(index).event().values.at(0) == 0;) {
    order_.pass(index);
  }
  std::map<Question, int64_t>& times_ns = since_turn_[this_thread].times_ns;
  if (!is_clock(question)) {
    latest_answers_[question_of(asked)] = value;
  } else if (entity == kNone || times_ns.count(question) == 0) {
    // A timer's read must not replace the node's: an added read may have used that one up.
    times_ns[question] = value;
  }
  return value;
}

// An exact log has none of these reads: they gave the virtual time, as they do now.
int64_t Replayer::read_clock(Question clock, const char* library, int64_t now_ns) {
  if (start_.is_exact) return now_ns;
  Event asked(Kind::Answer, me(), kNone, clock);
  asked.texts = {library};
  std::optional<Event> recorded = meet(asked);
  asked.values = {recorded ? recorded->values.at(0) : surplus_time_ns(clock, now_ns)};
  write(asked);
  return since_turn_[this_thread].times_ns[clock] = asked.values[0];
}

Id Replayer::new_thread() {
  Event asked(Kind::Answer, me(), kNone, Question::NewThread);
  std::optional<Event> recorded =
      meet(asked, [](const Event& mark) { return thread_for(mark.values.at(0)) == nullptr; });
  asked.values = {recorded ? recorded->values[0] : next_thread_++};
  write(asked);
  return asked.values[0];
}

std::string Replayer::recorded_draw(const Event& asked) {
  std::optional<Event> recorded = meet(asked, [&](const Event& mark) { return mark.values == asked.values; });
  return recorded ? recorded->info : "";
}

// A thread that stands for no recorded one may meet the marks of any that nobody stands for.
std::optional<Event> Replayer::meet(const Event& asked, const Order::Match& matches) {
  size_t index = order_.has_thread(me()) || has_sleeps()
                     ? order_.find_mark(me(), asked, matches)
                     : order_.find_mark([](Id id) { return thread_for(id) == nullptr; }, asked, matches);
  if (index == Order::kNowhere) return std::nullopt;
  order_.pass(index);
  return order_.cue(index).event();
}

// The recording may have ended while this thread was in the middle of something. Format 1 says so
// of any thread that never waits for ROS, and so there it holds only near the end.
bool Replayer::is_past_end() {
  int64_t left_ns = order_.end_ns() - order_.cue(0).time_ns + start_.steady_ns - scheduler->steady_ns();
  return has(order_.end().running, me()) && order_.is_used_up(me()) &&
         (has_sleeps() || left_ns < kSecond || order_.cursor() == Order::kNowhere);
}

// A read that was not recorded gets the time of the one before it, unless the clock has moved on.
int64_t Replayer::surplus_time_ns(Question clock, int64_t live_ns) {
  const std::map<Question, int64_t>& times_ns = since_turn_[this_thread].times_ns;
  auto latest = times_ns.find(clock);
  return std::max(latest == times_ns.end() ? INT64_MIN : latest->second, virtual_ns(clock, live_ns));
}

// The latest answer to the same question, or else the first that the log has.
int64_t Replayer::nearest_answer(const Event& asked) {
  auto [latest, is_new] = latest_answers_.emplace(question_of(asked), 0);
  if (is_new) {
    if (std::optional<Event> first = order_.first_like(asked)) {
      latest->second = first->values.at(0);
    } else if (asked.detail == static_cast<uint8_t>(Question::Subscribers)) {
      // So that what the code publishes only when it is heard gets compared.
      latest->second = 1;
    } else if (!is_past_end()) {
      fail(Ending::NewQuestion, asked.thread, asked.entity, {asked.detail});
    }
  }
  return latest->second;
}

}  // namespace reprise
