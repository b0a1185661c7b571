// Records a live process. Its threads run freely, and none ever waits for another or for the disk.
// Each turn says which other threads were running, since two that ran at once have no order to replay.
#pragma once

#include "session.hpp"

namespace reprise {

class Recorder final : public Session {
 public:
  Recorder();

  void begin(const Process& process, const std::string& folder) override;
  bool is_isolated() const override { return false; }
  bool is_listening() const override { return !over_ && !holds_too_much_; }
  Id declare(const Entity& entity) override;
  Wake wait(WaitSet& set) override;
  std::optional<Delivery> take(Id entity, const LiveTake& live) override;
  int64_t fire(Id timer, Question clock, const std::function<int64_t()>& live_now_ns) override;
  int64_t output(Id entity, const Delivery& message, const LiveSend& live) override;
  int64_t answer(Question question, Id entity, const std::string& name, int64_t live) override;
  bool await_server(const std::function<void()>& live) override;
  int64_t read_clock(Question clock, const char* library, int64_t now_ns) override;
  void draw(const char* library, char* bytes, size_t size_bytes) override;
  Id new_thread() override;
  void slept(int64_t duration_ns) override;
  void refuse(const std::string& reason) override;
  void shut_down() override;

 private:
  int64_t log_time_ns() override;
  Id me() override;
  // Takes the lock, and ends the log first if a signal has come.
  Lock enter();
  void end(Ending ending);
  static Event with_running(Event event);

  Id thread_count_ = 1;
  // Kept, so that a clock read allocates nothing: a signal handler may make one.
  Event clock_read_;
  std::set<std::string> refusals_;
  // Keeps a response from being logged before its request, whose number is known only once it is sent.
  std::map<Id, std::mutex> sending_request_;
};

}  // namespace reprise
