// Records a live process. Its threads take turns at callbacks, since two that ran at once have no
// order to replay. A turn lasts only so long, so a slow or blocked callback holds nobody up for more.
#pragma once

#include <deque>
#include <set>

#include "session.hpp"
#include "turn.hpp"

namespace reprise {

class Recorder : public Session {
 public:
  Recorder(std::unique_ptr<LogFile> log, Host host, std::chrono::nanoseconds turn);
  void start(const Process& process);

  bool is_isolated() const override { return false; }
  void add_node(const std::string& name) override;
  Id declare(const Entity& entity) override;
  Wake wait(WaitSet& set) override;
  std::optional<Delivery> take(Id entity, const LiveTake& live) override;
  int64_t fire(Id timer, Question clock, const std::function<int64_t()>& live_now_ns) override;
  int64_t output(Id entity, const Delivery& message, const LiveSend& live) override;
  int64_t answer(Question question, Id entity, const std::string& name, int64_t live) override;
  void yield() override;
  void leave() override;
  void refuse(const std::string& reason) override;
  void shut_down() override;

 protected:
  // The world outside the process. These three are called without the lock.
  virtual Wake block(WaitSet& set) { return set.block(); }
  virtual std::optional<Delivery> fetch(Id /*entity*/, const LiveTake& live) { return live(); }
  virtual int64_t send(const LiveSend& live) { return live(); }
  virtual int64_t reply(Question /*question*/, int64_t live) { return live; }

  int64_t log_time_ns() override;
  void woke_another_thread() override;
  // Takes the lock, and ends the log first if a signal has come.
  Lock enter();
  void end(Ending ending);

 private:
  Id this_thread();
  Id arrive();
  void await_turn(Lock& lock, Id me);
  void outlast_holder(Lock& lock);
  void give_up_turn(Id me);
  void require_own_wait(Id me, Id entity);
  void note_refusal(const std::string& reason);
  Event with_running(Event event) const;

  std::chrono::nanoseconds turn_length_;
  int64_t steady_to_system_ns_;
  Id thread_count_ = 1;
  std::set<Id> running_{0};
  std::deque<Id> queue_;
  Id holder_ = kNone;
  Turn turn_;
  std::map<Id, Id> last_waiter_by_entity_;
  std::set<std::string> refusals_;
  // Keeps a response from being logged before its request, whose number is known only once it is sent.
  std::mutex sending_request_;
};

}  // namespace reprise
