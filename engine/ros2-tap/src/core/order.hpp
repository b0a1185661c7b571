// How far a replay has come in the recorded order.
//
// Turns are served in the log's order. A *mark* is whatever a thread does between turns: an output, a
// clock read, a new thread. No thread waits at a mark, and its next turn passes all that it did not
// meet, so code that reads the clock more or less often still follows the order.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <set>

#include "script.hpp"

namespace reprise {

class Order {
 public:
  static constexpr size_t kNowhere = SIZE_MAX;
  using Match = std::function<bool(const Event&)>;

  struct Known {
    Id id;
    Id declarer;
    size_t declared_at;
    size_t last_waited_on_at;
    int64_t definition_hash;
    std::string gid;
  };

  explicit Order(std::vector<Cue> cues);

  const Cue& cue(size_t index) const { return cues_[index]; }
  // The next turn, or kNowhere.
  size_t cursor() const { return cursor_ < cues_.size() ? cursor_ : kNowhere; }
  int64_t end_ns() const { return cues_.back().time_ns; }
  const Event& start() const { return start_; }
  const Event& end() const { return end_; }

  // Whether only one thread has turns.
  bool has_one_thread() const { return threads_with_turns_ <= 1; }
  // Whether threads share an executor, so that it is chance which of them gets a callback.
  bool is_pooled() const { return is_pooled_; }
  bool has_node(const std::string& name) const { return nodes_.count(name) > 0; }
  const Known* entity(const std::string& name) const;
  const Known* entity(Id id) const;
  Id entity_count() const { return entities_.empty() ? 0 : entities_.rbegin()->first + 1; }
  Id thread_count() const { return thread_count_; }
  // Whether a wait's ready entity was taken, and not left for a later wait to report again.
  bool was_taken(size_t wait, Id entity) const { return untaken_.count({wait, entity}) == 0; }
  // The first event that asks the same.
  std::optional<Event> first_like(const Event& asked) const;

  bool has_thread(Id thread) const { return tracks_.count(thread) > 0; }
  bool is_used_up(Id thread) const;
  bool owes_outputs() const;
  size_t next_turn(Id thread) const;
  // The earliest of the threads' next turns that passes the test.
  size_t find_turn(const Match& matches) const;
  // One that asks the same, before the thread's next turn. An answer is not looked for past an output that is
  // still owed.
  size_t find_mark(Id thread, const Event& asked, const Match& matches) const;
  // The earliest on any thread that passes the test.
  size_t find_mark(const std::function<bool(Id)>& among, const Event& asked, const Match& matches) const;

  // A turn also passes its thread's earlier marks, and an output its earlier answers.
  void pass(size_t index);

 private:
  struct Step {
    Id thread;
    Kind kind;
    bool is_done;
    size_t key;
  };

  // One recorded thread.
  struct Track {
    std::vector<size_t> cues;
    // The first of its cues that is not done.
    size_t next = 0;
  };

  static size_t key_of(const Event& event);
  void move_cursor();

  std::vector<Cue> cues_;
  std::vector<Step> steps_;
  std::map<Id, Track> tracks_;
  // Those with cues left.
  std::set<Id> open_tracks_;
  std::map<Id, Known> entities_;
  std::map<std::string, Id> entities_by_name_;
  std::set<std::string> nodes_;
  std::set<std::pair<size_t, Id>> untaken_;
  std::map<size_t, size_t> first_by_key_;
  Event start_;
  Event end_;
  size_t cursor_ = 0;
  size_t threads_with_turns_ = 0;
  Id thread_count_ = 1;
  bool is_pooled_ = false;
};

}  // namespace reprise
