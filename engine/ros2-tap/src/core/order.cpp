#include "order.hpp"

#include "calls.hpp"

namespace reprise {

Order::Order(std::vector<Cue> cues) : cues_(std::move(cues)), start_(cues_.at(0).event()) {
  std::set<Id> chatter;
  tracks_[0].is_claimed = tracks_[0].is_running = true;
  for (size_t index = 0; index < cues_.size(); index++) {
    Event event = cues_[index].event();
    if (event.kind == Kind::Node) nodes_.insert(event.texts.at(0));
    if (event.kind == Kind::End) end_ = event;
    if (event.kind == Kind::Entity) {
      // An accepted log lacks the entities that the new code no longer made.
      entities_.resize(std::max<size_t>(entities_.size(), event.entity + 1), {kNone, 0, 0, 0});
      entities_[event.entity] = {event.entity, index, 0, event.values.at(0)};
      entities_by_name_[event.texts.at(0)] = event.entity;
      Entity declared;
      declared.role = static_cast<Role>(event.detail);
      declared.topic = event.texts.at(2);
      if (declared.is_chatter()) chatter.insert(event.entity);
    }
    for (Id id : event.attached) {
      if (id < entities_.size()) entities_[id].last_waited_on_at = index;
    }

    bool is_output = event.kind == Kind::Output && chatter.count(event.entity) == 0;
    bool is_ordered =
        is_turn(event.kind) || is_output || event.kind == Kind::Answer || event.kind == Kind::Entity;
    progress_.push_back({event.thread, event.kind, !is_ordered});
    if (is_ordered) {
      Track& track = tracks_[event.thread];
      track.cues.push_back(index);
      track.has_turns |= is_turn(event.kind);
      track.has_outputs |= is_output;
    }
  }
  if (end_.kind != Kind::End) {
    // In a log that was cut, any thread may have been in the middle of something.
    for (const auto& [thread, track] : tracks_) end_.running.push_back(thread);
  }
  move_cursor();
}

std::optional<Event> Order::first(const Match& matches) const {
  for (const Cue& cue : cues_) {
    if (Event event = cue.event(); matches(event)) return event;
  }
  return std::nullopt;
}

const Order::Known* Order::entity(const std::string& name) const {
  auto known = entities_by_name_.find(name);
  return known == entities_by_name_.end() ? nullptr : entity(known->second);
}

size_t Order::next_turn(const Track& track) const {
  for (size_t place = track.next; track.has_turns && place < track.cues.size(); place++) {
    if (is_turn(progress_[track.cues[place]].kind)) return track.cues[place];
  }
  return kNowhere;
}

size_t Order::find_mark(const Track& track, Kind kind, const Match& matches) const {
  for (size_t place = track.next; place < track.cues.size(); place++) {
    size_t index = track.cues[place];
    const Progress& cue = progress_[index];
    if (cue.is_done) continue;
    if (is_turn(cue.kind) || (cue.kind == Kind::Output && kind != Kind::Output)) break;
    if (cue.kind == kind && matches(cues_[index].event())) return index;
  }
  return kNowhere;
}

bool Order::is_due(size_t index, const Event& turn) const {
  return cursor_ == index && is_at_rest(turn.running, index);
}

bool Order::is_at_rest(const std::vector<Id>& except, size_t index) const {
  return std::none_of(tracks_.begin(), tracks_.end(), [&](const auto& entry) {
    const Track& track = entry.second;
    return track.is_running && (track.has_turns || entry.first == 0) && !has(except, entry.first) &&
           (entry.first == 0 || track.cues[0] < index);
  });
}

std::chrono::nanoseconds Order::recorded_delay() const {
  int64_t since_ns = time_ns();
  for (const auto& [thread, track] : tracks_) {
    bool is_awaited = !is_used_up() && progress_[cursor_].thread == thread;
    if (is_awaited || (track.is_running && track.has_turns)) {
      since_ns = std::min(since_ns, cues_[track.next == 0 ? 0 : track.cues[track.next - 1]].time_ns);
    }
  }
  return std::chrono::nanoseconds(time_ns() - since_ns);
}

void Order::pass(size_t index) {
  progress_[index].is_done = true;
  Track& track = tracks_[progress_[index].thread];
  track.is_lax = false;
  skip_marks(track, 0, false);
}

void Order::skip_marks(Track& track, size_t before, bool outputs_too) {
  for (size_t place = track.next; place < track.cues.size() && track.cues[place] < before; place++) {
    Progress& cue = progress_[track.cues[place]];
    cue.is_done |= outputs_too || cue.kind != Kind::Output;
  }
  while (track.next < track.cues.size() && progress_[track.cues[track.next]].is_done) track.next++;
  move_cursor();
}

bool Order::relax() {
  if (is_used_up() || is_turn(progress_[cursor_].kind)) return false;
  tracks_[progress_[cursor_].thread].is_lax = true;
  move_cursor();
  return true;
}

void Order::move_cursor() {
  for (; cursor_ < cues_.size(); cursor_++) {
    const Progress& cue = progress_[cursor_];
    if (cue.is_done) continue;
    // A thread that only ever read the clock can have changed nothing that is compared.
    const Track& track = tracks_[cue.thread];
    if (is_turn(cue.kind) || (!track.is_lax && (track.has_turns || track.has_outputs || cue.thread == 0)))
      break;
  }
}

}  // namespace reprise
