// Records a process whose world is a bag. The clock is the bag's, and moves on only when the
// process has nothing left to do, so no message is lost however slow the machine is.
#pragma once

#include "recorder.hpp"
#include "script.hpp"

namespace reprise {

class Feeder : public Recorder {
 public:
  // Each cue is a Take that names a topic and a type. There is at least one.
  // A thread or an unread message holds the clock for no longer than the patience.
  Feeder(std::unique_ptr<LogFile> log, Host host, std::vector<Cue> cues, std::chrono::nanoseconds patience);

  bool is_isolated() const override { return true; }
  void leave() override;

 private:
  struct Waiter {
    WaitSet* set;
    int64_t deadline_ns;
  };

  Wake block(WaitSet& set) override;
  std::optional<Delivery> fetch(Id entity, const LiveTake& live) override;
  int64_t send(const LiveSend& live) override;
  int64_t reply(Question question, int64_t live) override;
  int64_t log_time_ns() override { return now_ns_; }

  bool is_ready(const Waiter& waiter);
  bool is_clock_held();
  void advance();
  void deliver(const Cue& cue);

  std::vector<Cue> cues_;
  std::chrono::nanoseconds patience_;
  size_t next_cue_ = 0;
  int64_t now_ns_;
  int wakes_at_this_time_ = 0;
  std::atomic<int64_t> requests_{0};
  std::map<Id, Waiter> waiters_;
  std::set<Id> busy_{0};
  std::map<Id, Clock::time_point> woke_at_;
  std::map<Id, std::deque<const Cue*>> queues_;
  std::set<Id> neglected_;
};

}  // namespace reprise
