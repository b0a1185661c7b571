// One tapped process: recorded, replayed or fed. Its functions are called with an Untapped alive.
#pragma once

#include <atomic>
#include <map>
#include <memory>
#include <mutex>
#include <set>
#include <utility>

#include "../threads/thread.hpp"
#include "calls.hpp"
#include "process.hpp"

namespace reprise {

class Session {
 public:
  virtual ~Session() = default;

  // The process initialises ROS, so it gets a log. What it did until now was held back.
  virtual void begin(const Process& process, const std::string& folder);
  virtual bool has_begun() const { return log_ != nullptr; }
  // Whether the process is cut off from the network, so that takes return what the caller must deliver.
  virtual bool is_isolated() const = 0;
  // While it is not, calls go to ROS and the C library.
  virtual bool is_listening() const = 0;
  // Safe in a signal handler.
  void note_signal() { signalled_ = true; }
  bool is_signalled() const { return signalled_; }

  virtual void add_node(const std::string& name);
  virtual Id declare(const Entity& entity) = 0;
  virtual void retire(Id /*entity*/) {}
  // rclcpp itself carries messages between such endpoints, and discards those that the middleware brings.
  virtual void use_intra_process(Id /*entity*/) {}
  // The id that a publisher is to have, or empty for the middleware's.
  std::string gid_of(Id publisher);

  virtual Wake wait(WaitSet& set) = 0;
  virtual std::optional<Delivery> take(Id entity, const LiveTake& live) = 0;
  // Returns the time that the timer is to see.
  virtual int64_t fire(Id timer, Question clock, const std::function<int64_t()>& live_now_ns) = 0;
  // Returns a request's sequence number. A response names its request in values and info.
  virtual int64_t output(Id entity, const Delivery& message, const LiveSend& live) = 0;
  virtual int64_t answer(Question question, Id entity, const std::string& name, int64_t live) = 0;
  virtual void trigger(const void* /*guard*/) {}
  virtual void forget_guard(const void* /*guard*/) {}
  // Runs a client library's wait for a server, whose course depends on the middleware's own threads.
  // Returns false if the caller must make that wait itself, with each of its steps tapped.
  virtual bool await_server(const std::function<void()>& /*live*/) { return false; }
  // Adds a fact that no replay needs to follow.
  void note(Event event);

  virtual int64_t read_clock(Question clock, const char* library, int64_t now_ns) = 0;
  // The bytes are the system's, and may be replaced.
  virtual void draw(const char* library, char* bytes, size_t size_bytes) = 0;
  // Returns the id of a thread that the calling one starts.
  virtual Id new_thread() = 0;
  // A live thread's wait ran out.
  virtual void slept(int64_t /*duration_ns*/) {}
  // How many the process is to see, or 0 for as many as there are.
  virtual int processors() const { return 0; }

  // Whether it is `ros2 launch`, whose children take turns with it.
  virtual bool hosts_processes() const { return false; }
  virtual void child_ended(pid_t /*child*/, int /*status*/, const std::string& /*name*/) {}

  // The process does something that no replay can follow.
  virtual void refuse(const std::string& reason) = 0;
  // What the entity was given does not deserialize.
  virtual void reject(Id /*entity*/) {}
  virtual void shut_down() = 0;
  // Adds the files that the launch has read since the last call: its parameter files too, if the process has
  // copies of their values.
  void write_launch_files(bool has_copies);
  // Every endpoint that an isolated process knows of.
  const std::map<Id, Port>& topology() const { return topology_; }

 protected:
  using Lock = std::unique_lock<std::recursive_timed_mutex>;

  struct Start {
    int64_t steady_ns;
    int64_t system_ns;
    // Whether the log is of a run under the scheduler, with no log to follow.
    bool is_exact;
    int processors;
  };

  explicit Session(Start start);

  virtual int64_t log_time_ns() = 0;
  // The calling thread's id in the log.
  virtual Id me() = 0;
  // Its role, node, topic and place among its equals. It stays the same from run to run.
  std::string next_name(const Entity& entity);
  void write_entity(Id id, const std::string& name, const Entity& entity);
  // Asks the timers at a time that is kept, so that a replay can ask them the same, and adds those that are
  // due.
  Event wait_event(WaitSet& set, Wake& wake, const std::function<int64_t(Question, int64_t)>& time_of);
  virtual void write(const Event& event);
  virtual void write(Event event, const Delivery& message);
  void write_refusal(const std::string& reason, Id thread);
  void write_loaded_code(Id thread);
  virtual void finish(Event end);

  const Start start_;
  std::recursive_timed_mutex mutex_;
  std::unique_ptr<LogFile> log_;
  std::atomic<bool> over_{false};
  std::atomic<bool> signalled_{false};
  // A process that has not initialised ROS after this many events may never do so.
  std::atomic<bool> holds_too_much_{false};
  std::map<Id, Entity> entities_;
  std::map<Id, Port> topology_;

 private:
  std::vector<std::pair<Event, int64_t>> held_;
  std::map<std::string, int> equals_;
  std::set<std::string> launch_files_;
  int64_t started_ns_;
};

// It is never destroyed, because threads may use it until the process is gone.
inline std::atomic<Session*> current_session{nullptr};

}  // namespace reprise
