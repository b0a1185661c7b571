// A process that is fed or replayed: cut off from the network, and run by the scheduler.
//
// A *turn* is the return of a wait, a take, a timer's firing, or the end of a sleep. A thread gets one
// only when every thread is blocked, so the order of turns fixes the whole run. A feeder chooses the
// next turn by rule, and a replayer reads it from a log.
#pragma once

#include "../threads/watchdog.hpp"
#include "script.hpp"
#include "session.hpp"

namespace reprise {

// SplitMix64.
uint64_t next_random(uint64_t& state);

class Isolated : public Session, private Director, protected Watched {
 public:
  void begin(const Process& process, const std::string& folder) override;
  bool is_isolated() const override { return true; }
  bool is_listening() const override { return true; }
  void retire(Id entity) override { topology_.erase(entity); }
  Wake wait(WaitSet& set) final;
  void trigger(const void* guard) override { guards_[guard].is_triggered = true; }
  void forget_guard(const void* guard) override { guards_.erase(guard); }
  void draw(const char* library, char* bytes, size_t size_bytes) override;
  int processors() const override { return start_.processors; }
  void refuse(const std::string& reason) override;
  void reject(Id entity) override { fail(Ending::OtherType, me(), entity); }

 protected:
  // A thread that is blocked in a call to ROS. End stands for its shutting ROS down.
  struct Pending {
    Kind kind;
    Id entity = kNone;
    WaitSet* set = nullptr;
    int64_t deadline_ns = kNever;
    Thread* thread = this_thread;
    int64_t since_ns = scheduler->steady_ns();
    // For the one who releases it to fill in.
    Wake wake{};
    size_t cue = 0;
  };

  struct Guard {
    bool is_triggered = false;
    bool was_passed_over = false;
  };

  Isolated(Start start, int64_t timeout_ns);

  // Every thread is blocked. It moves the clock, releases one thread, or ends the run.
  virtual void next_turn() = 0;
  virtual Wake wait_turn(WaitSet& set) = 0;
  // Bytes that were drawn in the recording, or none.
  virtual std::string recorded_draw(const Event& asked) = 0;
  int64_t patience_ns() const override { return timeout_ns_; }

  int64_t log_time_ns() override { return scheduler->steady_ns() + start_.system_ns - start_.steady_ns; }
  Id me() override { return this_thread == nullptr ? kNone : this_thread->id; }
  static int64_t virtual_ns(Question clock, int64_t live_ns);

  void watch_threads() { start_watchdog(*this); }
  // False if the log ended meanwhile.
  bool await(Pending& pending);
  void release(Pending& pending);
  // Moves the clock to the thread's deadline.
  void time_out(Thread& thread);
  Pending* find_pending(const std::function<bool(Pending&)>& test);
  bool has_trigger(const WaitSet& set);
  std::vector<uint32_t> take_triggers(const WaitSet& set);

  // Both end the process.
  [[noreturn]] void stop(Event end);
  void fail(Ending ending, Id thread, Id entity, std::vector<int64_t> values = {});
  // Says what the thread is blocked on.
  void fail_stuck(const Thread* thread, Id entity = kNone);

  const int64_t timeout_ns_;
  // In the order in which they blocked.
  std::vector<Pending*> pending_;
  std::map<const void*, Guard> guards_;
  // It sets the processes of a launch apart, or they would all make the same goal ids.
  uint64_t random_seed_ = 0;

 private:
  bool on_rest() final;
  void on_deadlock(const Thread& first) override { fail_stuck(&first); }
  bool is_watched() const override { return !over_; }
  void on_stall(Id thread, const std::string& reason) override;
  Wake wait_for_trigger(const WaitSet& set);

  std::map<std::string, uint64_t> random_states_;
};

}  // namespace reprise
