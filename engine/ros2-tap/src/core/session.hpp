// One tapped process: recorded, replayed or fed. Any thread may call it.
#pragma once

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <map>
#include <memory>
#include <mutex>
#include <thread>
#include <utility>

#include "calls.hpp"
#include "process.hpp"

namespace reprise {

// What a session needs from the process around it.
struct Host {
  // Lets go of any lock, such as Python's, that the other threads need.
  std::function<void()> before_blocking = [] {};
  // Ends the process, once there is nothing more to feed it.
  std::function<void()> stop = [] {};
};

class Session {
 public:
  virtual ~Session() = default;

  // Whether the process is cut off from the network, so that takes return what the caller must deliver.
  virtual bool is_isolated() const = 0;
  // From here on, calls must go to ROS.
  bool is_over() const { return over_; }
  // Safe in a signal handler.
  void note_signal() { signalled_ = true; }
  bool is_signalled() const { return signalled_; }

  virtual void add_node(const std::string& name) = 0;
  virtual Id declare(const Entity& entity) = 0;

  virtual Wake wait(WaitSet& set) = 0;
  virtual std::optional<Delivery> take(Id entity, const LiveTake& live) = 0;
  // Returns the time that the timer is to see.
  virtual int64_t fire(Id timer, Question clock, const std::function<int64_t()>& live_now_ns) = 0;
  // Returns a request's sequence number. A response names its request in values and info.
  virtual int64_t output(Id entity, const Delivery& message, const LiveSend& live) = 0;
  virtual int64_t answer(Question question, Id entity, const std::string& name, int64_t live) = 0;

  void trigger(const void* guard);
  void forget_guard(const void* guard);
  // The calling thread is about to block on something that is not tapped.
  virtual void yield() {}
  // The calling thread ends.
  virtual void leave() = 0;
  // The process does something that no replay can follow.
  virtual void refuse(const std::string& reason) = 0;
  // What the entity was given does not deserialize.
  void reject(Id entity);
  virtual void shut_down() = 0;

 protected:
  using Lock = std::unique_lock<std::mutex>;
  using Clock = std::chrono::steady_clock;

  struct Guard {
    Id waiter = kNone;
    bool pending = false;
    bool by_another_thread = false;
    bool passed_over = false;
  };

  Session(std::unique_ptr<LogFile> log, Host host);

  static int64_t live_ns(Question clock);
  static int64_t hash_of(const std::string& definition);

  // All that follows needs the lock.
  virtual int64_t log_time_ns() = 0;
  virtual void woke_another_thread() = 0;
  Id known_thread() const;
  void write_start(const Process& process, int64_t steady_ns, int64_t system_ns);
  // Its role, node, topic and place among its equals. It stays the same from run to run.
  std::string next_name(const Entity& entity);
  void write_entity(Id id, Id thread, const std::string& name, const Entity& entity);
  void write(const Event& event);
  void write(Event event, const Delivery& message);
  void finish(Event end);

  std::mutex mutex_;
  std::condition_variable changed_;
  Host host_;
  std::atomic<bool> over_{false};
  std::atomic<bool> signalled_{false};
  std::map<std::thread::id, Id> threads_;
  std::map<Id, Entity> entities_;
  std::map<const void*, Guard> guards_;

 private:
  std::unique_ptr<LogFile> log_;
  std::map<std::string, int> equals_;
  int64_t started_ns_;
};

}  // namespace reprise
