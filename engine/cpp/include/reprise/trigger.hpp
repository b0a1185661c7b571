// When a node fires.
#pragma once

#include <functional>
#include <reprise/detail/json.hpp>
#include <reprise/ports.hpp>

namespace reprise {
namespace detail {
class Session;
}

/// Fires the node once. Any thread may call it.
using Signal = std::function<void()>;

/// Make one with a static function, and give it to Setup::trigger.
class Trigger {
 public:
  /// Once for each period, the first time one period after the start. Missed fires catch up.
  static Trigger every(std::chrono::nanoseconds period) { return Trigger("period").with_interval(period); }
  static Trigger every_millis(std::int64_t period_ms) { return every(std::chrono::milliseconds(period_ms)); }

  /// Once for each message on this input, oldest first.
  template <class Message>
  static Trigger on(const Input<Message>& input) {
    return Trigger("data").with_inputs(input);
  }

  /// Once for each set of one message from every input.
  template <class... Messages>
  static Trigger synced(const Input<Messages>&... inputs) {
    return Trigger("sync").with_inputs(inputs...);
  }

  /// The same, for messages that were all published within the span.
  template <class... Messages>
  static Trigger synced(std::chrono::nanoseconds span, const Input<Messages>&... inputs) {
    return synced(inputs...).with_interval(span);
  }

  /// When the source, on its own thread, calls the signal that it is given. It does not run in a replay.
  static Trigger external(std::function<void(Signal)> source) {
    Trigger trigger("external");
    trigger.source_ = std::move(source);
    return trigger;
  }

  /// The same trigger, with fires put off until this long after the previous one.
  [[nodiscard]] Trigger throttled(std::chrono::nanoseconds least_gap) const {
    Trigger trigger = *this;
    trigger.throttle_ns_ = least_gap.count();
    return trigger;
  }

 private:
  friend class detail::Session;

  explicit Trigger(const char* policy) : members_("\"policy\":" + detail::to_json(policy)) {}

  Trigger& with_interval(std::chrono::nanoseconds interval) {
    members_ += ",\"interval_ns\":" + std::to_string(interval.count());
    return *this;
  }

  template <class... Messages>
  Trigger& with_inputs(const Input<Messages>&... inputs) {
    std::string names;
    (detail::append_element(names, detail::to_json(inputs.settings().name)), ...);
    members_ += ",\"inputs\":[" + names + "]";
    return *this;
  }

  /// Of the JSON object that declares it.
  std::string members_;
  std::int64_t throttle_ns_ = 0;
  std::function<void(Signal)> source_;
};

}  // namespace reprise
