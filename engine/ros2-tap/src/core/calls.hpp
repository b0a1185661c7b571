// What a process asks of ROS, in terms that need no ROS header.
#pragma once

#include <functional>
#include <memory>
#include <optional>

#include "log_file.hpp"
#include "process.hpp"

namespace reprise {

struct Entity {
  Role role = Role::Subscription;
  std::string node;
  // For a timer its clock, and for a QoS event what it belongs to.
  std::string topic;
  std::string qos;
  Stream input;
  Stream output;
  // A timer's period in nanoseconds, or a subscription's queue depth.
  int64_t measure = 0;
  uint8_t policies = 0;
  // A publisher's id, as its messages carry it.
  std::string gid{};
  bool ignores_own_process = false;

  // Logging and parameter events carry the wall clock, and come and go with any edit.
  bool is_chatter() const {
    return role == Role::Publisher && (topic == "/rosout" || topic == "/parameter_events");
  }
};

// An endpoint as the lists of nodes, topics and services show it.
struct Port {
  Role role;
  std::string node;
  std::string topic;
  // For a service or a client, that of the messages which it takes.
  std::string type;
  int64_t depth;
  uint8_t policies;

  static Port of(const Entity& entity) {
    return {entity.role,
            without_addresses(entity.node),
            without_addresses(entity.topic),
            (entity.role == Role::Publisher ? entity.output : entity.input).type,
            entity.measure,
            entity.policies};
  }
};

struct Wake {
  std::vector<Id> ready;
  // Places among the wait's guard conditions.
  std::vector<uint32_t> guards;
  uint8_t detail = 0;
};

// One call of a wait.
class WaitSet {
 public:
  struct Timer {
    Id id;
    Question clock;
    const void* handle;
  };

  // All but the guard conditions, in the caller's order.
  std::vector<Id> attached;
  std::vector<Timer> timers;
  std::vector<const void*> guards;
  // Negative for none.
  int64_t timeout_ns = -1;

  // The real wait. The result names no timer.
  virtual Wake block() = 0;
  virtual int64_t live_now_ns(const Timer& timer) = 0;
  // By the timer's own logic, if its clock read this. Empty while it is cancelled.
  virtual std::optional<int64_t> until_due_ns(const Timer& timer, int64_t now_ns) = 0;

  bool is_due(const Timer& timer, int64_t now_ns) { return until_due_ns(timer, now_ns).value_or(1) <= 0; }

 protected:
  ~WaitSet() = default;
};

// A message, request or response, with what the middleware says about it.
struct Delivery {
  std::string_view payload;
  std::vector<int64_t> values;
  std::string info;
  // If set, it keeps the payload alive, so that a large one need not be copied.
  std::shared_ptr<const void> owner{};
};

using LiveTake = std::function<std::optional<Delivery>()>;
// Returns a request's sequence number.
using LiveSend = std::function<int64_t()>;

}  // namespace reprise
