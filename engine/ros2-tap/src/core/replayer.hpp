// Gives a process what it got when it was recorded, and writes what it does as a new delivery log.
// Where the process cannot follow, that log ends with the place and the cause. Nothing is judged here.
#pragma once

#include "order.hpp"
#include "session.hpp"

namespace reprise {

class Replayer : public Session {
 public:
  Replayer(std::unique_ptr<LogFile> log, Host host, std::vector<Cue> cues, std::chrono::nanoseconds timeout);
  void start(const Process& process);
  // Returns when the replay is over. It ends one that stands still for the timeout.
  void watch();

  bool is_isolated() const override { return true; }
  void add_node(const std::string& name) override;
  Id declare(const Entity& entity) override;
  Wake wait(WaitSet& set) override;
  std::optional<Delivery> take(Id entity, const LiveTake& live) override;
  int64_t fire(Id timer, Question clock, const std::function<int64_t()>& live_now_ns) override;
  int64_t output(Id entity, const Delivery& message, const LiveSend& live) override;
  int64_t answer(Question question, Id entity, const std::string& name, int64_t live) override;
  void leave() override;
  void refuse(const std::string& reason) override;
  void shut_down() override;

 private:
  // What a thread has been told since its latest turn.
  struct Told {
    std::map<Question, int64_t> times_ns;
    int surplus_reads = 0;
    Clock::time_point last_mark_at = Clock::now();
    // Its recorded window is being served one entity at a time.
    bool is_split = false;
    std::optional<Clock::time_point> retrying_since;
  };

  int64_t log_time_ns() override { return order_.time_ns(); }
  void woke_another_thread() override;

  // replayer.cpp: turns.
  Id arrive(const std::vector<Id>& entities);
  void claim(Id thread);
  std::optional<Event> await_turn(Lock& lock, Id me, Kind kind, Id entity, size_t& index);
  void begin_turn(Id me, size_t index);
  void progressed();
  void fail(Ending ending, Id thread, Id entity, std::vector<int64_t> values = {});

  // replayer_waits.cpp
  Wake wait_past_end(Lock& lock, Id me, WaitSet& set);
  Wake retry(Lock& lock, Id me, Id missing, const WaitSet& set);
  void check_inputs(WaitSet& set, const Event& recorded, size_t index);
  bool is_unexpected(Id entity, size_t index);
  Wake take_guards(const WaitSet& set, const std::vector<uint32_t>& recorded);

  // replayer_marks.cpp
  size_t find_mark(Kind kind, const Order::Match& matches);
  Id thread_for_log();
  bool is_past_end(Id thread);
  int64_t surplus_time_ns(Question clock, int64_t live_ns);
  int64_t nearest_answer(const Event& asked);

  Order order_;
  std::chrono::nanoseconds timeout_;
  uint64_t progress_count_ = 0;
  Id next_entity_;
  Id new_thread_;
  int64_t surplus_requests_ = 0;
  bool is_shutting_down_ = false;
  std::map<Id, Told> told_;
  std::map<Question, int64_t> latest_ns_;
  std::map<std::string, int64_t> latest_answers_;
  std::map<Id, int> strikes_;
};

}  // namespace reprise
