// Records a process whose world is a script, made from a bag or from a log's inputs. The clock moves
// on only when the process has nothing left to do, so the run is the same however slow the machine is.
#pragma once

#include "isolated.hpp"
#include "router.hpp"

namespace reprise {

// The cues are in order of time:
//   Start: the first; its values are the steady and the system time.
//   Take: its detail is the role that takes it, and its texts are the topic (for a client, its name) and the
//   type. Answer: one that holds from then on, with the topic as its text; or random bytes, to be drawn in
//   order. End: nothing comes, but the run lasts until then.
class Feeder : public Isolated {
 public:
  Feeder(std::vector<Cue> cues, int64_t timeout_ns);

  Id declare(const Entity& entity) override;
  void retire(Id entity) override;
  void use_intra_process(Id entity) override { router_.use_intra_process(entity); }
  std::optional<Delivery> take(Id entity, const LiveTake& live) override;
  int64_t fire(Id timer, Question clock, const std::function<int64_t()>& live_now_ns) override;
  int64_t output(Id entity, const Delivery& message, const LiveSend& live) override;
  int64_t answer(Question question, Id entity, const std::string& name, int64_t live) override;
  int64_t read_clock(Question, const char*, int64_t now_ns) override { return now_ns; }
  Id new_thread() override { return answer(Question::NewThread, kNone, "", thread_count_++); }
  void shut_down() override;

 protected:
  // With no script.
  Feeder(int64_t start_ns, int64_t timeout_ns);

  // Nothing is left to do at this instant.
  virtual void move_on();
  virtual int64_t count(Role role, const std::string& topic) { return router_.count(role, topic); }
  // When a thread has something to do again, or else the limit.
  int64_t next_time_ns(int64_t limit_ns);
  void require_progress();

  Router router_;
  Id first_id_ = 0;
  // Unless it is 0, it chooses among the things that are ready at one instant.
  uint64_t shuffle_state_ = 0;
  // Keeps the payload of the latest take alive.
  std::optional<Router::Message> taken_;

 private:
  // How a subscription fared with the script's messages.
  struct Tally {
    int64_t taken = 0;
    // Those that came before anything waited on it.
    int64_t early = 0;
    int64_t first_waited_ns = -1;
    int64_t last_waited_ns = -1;
    Id last_taker = kNone;
  };

  struct Polling {
    int64_t at_ns = 0;
    int empty_polls = 0;
  };

  void next_turn() override;
  Wake wait_turn(WaitSet& set) override;
  std::string recorded_draw(const Event& asked) override;
  void finish(Event end) override;

  bool release_due();
  bool is_ready(const Pending& waiter);
  Pending* next_waiter();
  int64_t steady_time_of(const Cue& cue) const { return cue.time_ns - start_.system_ns + start_.steady_ns; }
  void deliver(const Cue& cue);

  std::vector<Cue> cues_;
  size_t next_cue_ = 0;
  Id thread_count_ = 1;
  int turns_at_this_time_ = 0;
  int64_t turns_counted_at_ns_ = 0;
  std::map<Id, Tally> tallies_;
  std::map<Id, Polling> polling_;
  std::map<std::string, int64_t> delivered_by_topic_;
  std::map<std::pair<Question, std::string>, int64_t> answers_;
  std::map<std::pair<std::string, int64_t>, std::deque<std::string>> draws_;
};

}  // namespace reprise
