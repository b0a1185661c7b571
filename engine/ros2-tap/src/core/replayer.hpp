// Gives a process what it got when it was recorded, and writes what it does as a new delivery log.
// Where the process cannot follow, that log ends with the place and the cause. Nothing is judged here.
//
// A thread's id is that of the recorded thread that it stands for. It changes when the thread makes a
// call that another made in the recording, as the threads of a multi-threaded executor do.
#pragma once

#include "isolated.hpp"
#include "order.hpp"

namespace reprise {

class Replayer final : public Isolated {
 public:
  Replayer(Order order, int64_t timeout_ns);

  void begin(const Process& process, const std::string& folder) override;
  void add_node(const std::string& name) override;
  Id declare(const Entity& entity) override;
  std::optional<Delivery> take(Id entity, const LiveTake& live) override;
  int64_t fire(Id timer, Question clock, const std::function<int64_t()>& live_now_ns) override;
  int64_t output(Id entity, const Delivery& message, const LiveSend& live) override;
  int64_t answer(Question question, Id entity, const std::string& name, int64_t live) override;
  bool await_server(const std::function<void()>& live) override;
  int64_t read_clock(Question clock, const char* library, int64_t now_ns) override;
  Id new_thread() override;
  void shut_down() override;

 private:
  // What a thread has done since its latest turn.
  struct SinceTurn {
    std::map<Question, int64_t> times_ns;

    // Its recorded wait is being served one entity at a time.
    bool is_split = false;
  };

  // replayer.cpp
  int64_t patience_ns() const override { return timeout_ns_ + recorded_delay_ns_; }
  // Format 1 has no sleeps, threads or system clocks.
  bool has_sleeps() const { return order_.start().detail > 1; }
  int64_t time_of(size_t cue) const;
  // How much later than recorded a turn may come.
  int64_t grace_ns() const;
  static Thread* thread_for(Id id);
  void claim(Thread& thread, Id id);

  // replayer_turns.cpp
  void next_turn() override;
  bool time_out_until(int64_t limit_ns);
  bool is_held(Thread& thread);
  bool is_same_duration(int64_t one_ns, int64_t other_ns) const;
  bool serve(size_t index, const Event& turn);
  void begin_turn(Thread& thread, size_t index, const Event& turn);
  bool wake_triggered();
  void explain(const Event& turn);
  void run_out();
  bool let_shut_down();

  // replayer_waits.cpp
  Wake wait_turn(WaitSet& set) override;
  Pending* waiter_for(const Event& recorded);
  bool serve_wait(size_t index, const Event& recorded);
  void check_timeout(const Pending& waiter, const Event& recorded);
  void check_inputs(WaitSet& set, const Event& recorded, size_t index);
  bool is_unexpected(Id entity, size_t index);
  std::vector<uint32_t> recorded_triggers(const WaitSet& set, const std::vector<uint32_t>& recorded);

  // replayer_marks.cpp
  std::string recorded_draw(const Event& asked) override;
  std::optional<Event> meet(const Event& asked, const Order::Match& matches = {});
  bool is_past_end();
  int64_t surplus_time_ns(Question clock, int64_t live_ns);
  int64_t nearest_answer(const Event& asked);

  Order order_;
  Id next_entity_;
  Id next_thread_;
  int64_t surplus_requests_ = 0;
  int64_t latest_turn_ns_;
  int unrecorded_wakes_ = 0;
  std::atomic<int64_t> recorded_delay_ns_{0};
  std::map<const Thread*, SinceTurn> since_turn_;
  // By thread, a sleep since its latest turn that the log does not have.
  std::map<Id, int64_t> other_sleeps_ns_;
  std::map<std::string, int64_t> latest_answers_;
  std::map<Id, int> strikes_;
};

}  // namespace reprise
