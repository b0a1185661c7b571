#include "order.hpp"

#include "bytes.hpp"
#include "calls.hpp"

namespace reprise {

Order::Order(std::vector<Cue> cues) : cues_(std::move(cues)), start_(cues_.at(0).event()) {
  std::set<Id> chatter;
  std::set<Id> with_turns;
  // By entity, the waits that reported it and have not led to a take yet, each with its thread.
  std::map<Id, std::vector<std::pair<size_t, Id>>> reports;
  for (size_t index = 0; index < cues_.size(); index++) {
    Event event = cues_[index].event();
    if (event.kind == Kind::Node) nodes_.insert(event.texts.at(0));
    if (event.kind == Kind::End) end_ = event;
    if (event.kind == Kind::Entity) {
      entities_[event.entity] = {event.entity, event.thread, index, 0, event.values.at(0), event.info};
      entities_by_name_[event.texts.at(0)] = event.entity;
      Entity declared;
      declared.role = static_cast<Role>(event.detail);
      declared.topic = event.texts.at(2);
      if (declared.is_chatter()) chatter.insert(event.entity);
    }
    for (Id id : event.attached) {
      if (auto known = entities_.find(id); known != entities_.end()) known->second.last_waited_on_at = index;
    }
    for (Id id : event.ready) reports[id].emplace_back(index, event.thread);
    if (auto& waits = reports[event.entity]; is_turn(event.kind) && !waits.empty()) {
      is_pooled_ |= waits.back().second != event.thread;
      waits.pop_back();
    }
    if (is_turn(event.kind)) with_turns.insert(event.thread);

    bool is_answer = event.kind == Kind::Answer && event.detail != static_cast<uint8_t>(Question::Trigger);
    bool is_ordered =
        event.thread != kNone && (is_turn(event.kind) || is_answer ||
                                  (event.kind == Kind::Output && chatter.count(event.entity) == 0));
    steps_.push_back({event.thread, event.kind, !is_ordered, key_of(event)});
    if (is_answer) first_by_key_.emplace(steps_.back().key, index);
    if (is_answer && event.detail == static_cast<uint8_t>(Question::NewThread))
      thread_count_ = std::max<Id>(thread_count_, event.values.at(0) + 1);
    if (event.thread != kNone) thread_count_ = std::max(thread_count_, event.thread + 1);
    if (is_ordered) {
      tracks_[event.thread].cues.push_back(index);
      open_tracks_.insert(event.thread);
    }
  }
  for (const auto& [entity, waits] : reports) {
    for (const auto& [wait, thread] : waits) untaken_.emplace(wait, entity);
  }
  threads_with_turns_ = with_turns.size();
  // In a log that was cut, any thread may have been in the middle of something.
  if (end_.kind != Kind::End) end_.running.assign(open_tracks_.begin(), open_tracks_.end());
  move_cursor();
}

const Order::Known* Order::entity(const std::string& name) const {
  auto known = entities_by_name_.find(name);
  return known == entities_by_name_.end() ? nullptr : entity(known->second);
}

const Order::Known* Order::entity(Id id) const {
  auto known = entities_.find(id);
  return known == entities_.end() ? nullptr : &known->second;
}

std::optional<Event> Order::first_like(const Event& asked) const {
  auto first = first_by_key_.find(key_of(asked));
  return first == first_by_key_.end() ? std::nullopt : std::optional(cues_[first->second].event());
}

bool Order::is_used_up(Id thread) const {
  auto track = tracks_.find(thread);
  if (track == tracks_.end()) return true;
  const std::vector<size_t>& cues = track->second.cues;
  return std::all_of(cues.begin() + track->second.next, cues.end(), [&](size_t index) {
    return steps_[index].is_done || steps_[index].kind == Kind::Answer;
  });
}

bool Order::owes_outputs() const {
  return std::any_of(open_tracks_.begin(), open_tracks_.end(),
                     [&](Id thread) { return !is_used_up(thread); });
}

size_t Order::next_turn(Id thread) const {
  auto track = tracks_.find(thread);
  if (track == tracks_.end()) return kNowhere;
  const std::vector<size_t>& cues = track->second.cues;
  auto turn = std::find_if(cues.begin() + track->second.next, cues.end(),
                           [&](size_t index) { return is_turn(steps_[index].kind); });
  return turn == cues.end() ? kNowhere : *turn;
}

size_t Order::find_turn(const Match& matches) const {
  size_t earliest = kNowhere;
  for (Id thread : open_tracks_) {
    if (size_t turn = next_turn(thread); turn < earliest && matches(cues_[turn].event())) earliest = turn;
  }
  return earliest;
}

size_t Order::find_mark(Id thread, const Event& asked, const Match& matches) const {
  auto track = tracks_.find(thread);
  if (track == tracks_.end()) return kNowhere;
  size_t key = key_of(asked);
  const std::vector<size_t>& cues = track->second.cues;
  for (size_t place = track->second.next; place < cues.size(); place++) {
    const Step& step = steps_[cues[place]];
    if (step.is_done) continue;
    if (is_turn(step.kind) || (step.kind == Kind::Output && asked.kind != Kind::Output)) break;
    if (step.key == key && (!matches || matches(cues_[cues[place]].event()))) return cues[place];
  }
  return kNowhere;
}

size_t Order::find_mark(const std::function<bool(Id)>& among, const Event& asked,
                        const Match& matches) const {
  size_t earliest = kNowhere;
  for (Id thread : open_tracks_) {
    if (among(thread)) earliest = std::min(earliest, find_mark(thread, asked, matches));
  }
  return earliest;
}

void Order::pass(size_t index) {
  Step& passed = steps_[index];
  Track& track = tracks_.at(passed.thread);
  passed.is_done = true;
  for (size_t place = track.next; passed.kind != Kind::Answer && track.cues[place] < index; place++) {
    Step& earlier = steps_[track.cues[place]];
    earlier.is_done |= is_turn(passed.kind) || earlier.kind != Kind::Output;
  }
  while (track.next < track.cues.size() && steps_[track.cues[track.next]].is_done) track.next++;
  if (track.next == track.cues.size()) open_tracks_.erase(passed.thread);
  move_cursor();
}

size_t Order::key_of(const Event& event) {
  std::string key{static_cast<char>(event.kind), static_cast<char>(event.detail)};
  put(key, event.entity);
  return std::hash<std::string>()(event.texts.empty() ? key : key + event.texts[0]);
}

void Order::move_cursor() {
  while (cursor_ < cues_.size() && (steps_[cursor_].is_done || !is_turn(steps_[cursor_].kind))) cursor_++;
}

}  // namespace reprise
