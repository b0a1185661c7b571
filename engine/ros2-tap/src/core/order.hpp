// How far a replay has come in the recorded order.
//
// A *turn* is a wait, a take or a timer's firing. A thread gets its turn only when all before it
// has happened. A *mark* is whatever a thread does between turns: an output, a clock read, a new
// entity. No thread waits at a mark, and one that reaches its next turn has passed all its marks,
// so code that reads the clock more or less often still follows the order.
#pragma once

#include <chrono>
#include <functional>
#include <map>
#include <optional>
#include <set>

#include "script.hpp"

namespace reprise {

// Callers take turns.
class Order {
 public:
  static constexpr size_t kNowhere = SIZE_MAX;
  using Match = std::function<bool(const Event&)>;

  // One recorded thread.
  struct Track {
    std::vector<size_t> cues;
    // The first of its cues that is not done.
    size_t next = 0;
    bool has_turns = false;
    bool has_outputs = false;
    bool is_claimed = false;
    bool is_running = false;
    // It missed a mark, and nobody waits for its marks until it meets one again.
    bool is_lax = false;
  };

  struct Known {
    Id id;
    size_t declared_at;
    size_t last_waited_on_at;
    int64_t definition_hash;
  };

  explicit Order(std::vector<Cue> cues);

  const Cue& cue(size_t index) const { return cues_[index]; }
  // The first cue that others must wait for.
  size_t cursor() const { return cursor_; }
  bool is_used_up() const { return cursor_ == cues_.size(); }
  int64_t time_ns() const { return cues_[std::min(cursor_, cues_.size() - 1)].time_ns; }

  int64_t end_ns() const { return cues_.back().time_ns; }
  std::optional<Event> first(const Match& matches) const;

  Track& track(Id thread) { return tracks_[thread]; }
  const std::map<Id, Track>& tracks() const { return tracks_; }
  bool has_one_thread() const { return tracks_.size() == 1; }
  const Event& start() const { return start_; }
  const Event& end() const { return end_; }
  bool has_node(const std::string& name) const { return nodes_.count(name) > 0; }
  const Known* entity(const std::string& name) const;
  const Known* entity(Id id) const { return id < entities_.size() ? &entities_[id] : nullptr; }
  Id entity_count() const { return static_cast<Id>(entities_.size()); }

  size_t next_turn(const Track& track) const;
  // Before the track's next turn. An answer is not looked for past an output that is still owed.
  size_t find_mark(const Track& track, Kind kind, const Match& matches) const;
  // Whether all before this turn has happened, and the threads that were at rest then are so now.
  bool is_due(size_t index, const Event& turn) const;
  bool is_at_rest(const std::vector<Id>& except, size_t index) const;
  // How long the threads that may be holding things up took here when they were recorded.
  std::chrono::nanoseconds recorded_delay() const;

  void pass(size_t index);
  // Gives up the track's marks before this cue. Outputs stay owed unless said.
  void skip_marks(Track& track, size_t before, bool outputs_too);
  // False if the cursor is at a turn, which cannot be given up.
  bool relax();

 private:
  struct Progress {
    Id thread;
    Kind kind;
    bool is_done;
  };

  void move_cursor();

  std::vector<Cue> cues_;
  std::vector<Progress> progress_;
  std::map<Id, Track> tracks_;
  std::vector<Known> entities_;
  std::map<std::string, Id> entities_by_name_;
  std::set<std::string> nodes_;
  Event start_;
  Event end_;
  size_t cursor_ = 0;
};

}  // namespace reprise
