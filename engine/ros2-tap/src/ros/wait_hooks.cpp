// Waits, at rcl's level, because timers do not exist below it.
#include "clocks.hpp"
#include "handles.hpp"
#include "rcl/wait.h"
#include "rcutils/error_handling.h"
#include "rmw/rmw.h"

namespace reprise {
namespace {

class RclWaitSet final : public WaitSet {
 public:
  RclWaitSet(const Call& call, rcl_wait_set_t* set, int64_t timeout) : set_(set) {
    timeout_ns = timeout;
    size_t most_attached = set->size_of_subscriptions + set->size_of_timers + set->size_of_services +
                           set->size_of_clients + set->size_of_events;
    attached.reserve(most_attached);
    slots_.reserve(most_attached);
    guards.reserve(set->size_of_guard_conditions);
    guard_slots_.reserve(set->size_of_guard_conditions);
    add_all(set->subscriptions, set->size_of_subscriptions, REAL(rcl_subscription_get_rmw_handle));
    add_timers(call);
    add_all(set->services, set->size_of_services, REAL(rcl_service_get_rmw_handle));
    add_all(set->clients, set->size_of_clients, REAL(rcl_client_get_rmw_handle));
    add_all(set->events, set->size_of_events, REAL(rcl_event_get_rmw_handle));
    for (size_t i = 0; i < set->size_of_guard_conditions; i++) {
      if (set->guard_conditions[i] == nullptr) continue;
      guards.push_back(REAL(rcl_guard_condition_get_rmw_handle)(set->guard_conditions[i]));
      guard_slots_.push_back(slot_at(set->guard_conditions[i]));
    }
  }

  Wake block() override {
    live_result_ = REAL(rcl_wait)(set_, timeout_ns);
    Wake wake;
    for (size_t i = 0; i < slots_.size(); i++) {
      auto is_this = [&](const Timer& timer) { return timer.id == attached[i]; };
      if (*slots_[i].place != nullptr && std::none_of(timers.begin(), timers.end(), is_this))
        wake.ready.push_back(attached[i]);
    }
    for (uint32_t i = 0; i < guard_slots_.size(); i++) {
      if (*guard_slots_[i].place != nullptr) wake.guards.push_back(i);
    }
    if (live_result_ == RCL_RET_TIMEOUT) wake.detail |= kTimedOut;
    if (timeout_timer_ && *timeout_timer_->place != nullptr) wake.detail |= kTimeoutTimerDue;
    return wake;
  }

  int64_t live_now_ns(const Timer& timer) override {
    return live_time_of(static_cast<const rcl_timer_t*>(timer.handle));
  }

  std::optional<int64_t> until_due_ns(const Timer& timer, int64_t now_ns) override {
    FixedTime fixed(now_ns);
    int64_t until_ns = 0;
    rcl_ret_t result =
        REAL(rcl_timer_get_time_until_next_call)(static_cast<const rcl_timer_t*>(timer.handle), &until_ns);
    if (result == RCL_RET_OK) return until_ns;
    REAL(rcutils_reset_error)();
    return std::nullopt;
  }

  // Leaves in the caller's wait set only what is ready.
  rcl_ret_t apply(const Wake& wake) {
    if (live_result_ != RCL_RET_OK && live_result_ != RCL_RET_TIMEOUT) return live_result_;
    for (size_t i = 0; i < slots_.size(); i++) slots_[i].set(has(wake.ready, attached[i]));
    for (uint32_t i = 0; i < guard_slots_.size(); i++) guard_slots_[i].set(has(wake.guards, i));
    if (timeout_timer_) timeout_timer_->set((wake.detail & kTimeoutTimerDue) != 0);
    return (wake.detail & kTimedOut) != 0 && wake.ready.empty() && wake.guards.empty() ? RCL_RET_TIMEOUT
                                                                                       : RCL_RET_OK;
  }

 private:
  struct Slot {
    const void** place;
    const void* entity;

    void set(bool is_ready) const { *place = is_ready ? entity : nullptr; }
  };

  template <typename Entity>
  static Slot slot_at(const Entity*& place) {
    return {reinterpret_cast<const void**>(&place), place};
  }

  template <typename Entity, typename HandleOf>
  void add_all(const Entity** entities, size_t count, HandleOf handle_of) {
    for (size_t i = 0; i < count; i++) {
      const auto* handle = entities[i] == nullptr ? nullptr : handle_of(entities[i]);
      if (std::optional<Id> id =
              handle == nullptr ? std::nullopt : Handles::all().id_of(Handles::of(handle))) {
        attached.push_back(*id);
        slots_.push_back(slot_at(entities[i]));
      }
    }
  }

  void add_timers(const Call& call) {
    // rclpy adds one that stands for the wait's timeout, after those of its nodes.
    for (size_t i = 0; is_python_process() && timeout_ns > 0 && i < set_->size_of_timers; i++) {
      const rcl_timer_t*& timer = set_->timers[i];
      if (timer != nullptr && period_of(timer) == timeout_ns && clock_of(timer) == Question::SteadyTime)
        timeout_timer_ = slot_at(timer);
    }
    for (size_t i = 0; i < set_->size_of_timers; i++) {
      const rcl_timer_t*& timer = set_->timers[i];
      if (timer == nullptr || (timeout_timer_ && timeout_timer_->entity == timer)) continue;
      attached.push_back(timer_id(call, timer));
      timers.push_back({attached.back(), clock_of(timer), timer});
      slots_.push_back(slot_at(timer));
    }
  }

  rcl_wait_set_t* set_;
  // One for each of the attached.
  std::vector<Slot> slots_;
  std::vector<Slot> guard_slots_;
  std::optional<Slot> timeout_timer_;
  rcl_ret_t live_result_ = RCL_RET_OK;
};

}  // namespace
}  // namespace reprise

using namespace reprise;

HOOK rcl_ret_t rcl_wait(rcl_wait_set_t* set, int64_t timeout_ns) {
  Call call(Call::kTurn);
  if (!call || set == nullptr) return REAL(rcl_wait)(set, timeout_ns);
  RclWaitSet tapped(call, set, timeout_ns);
  if (tapped.attached.empty() && tapped.guards.empty()) return REAL(rcl_wait)(set, timeout_ns);
  return tapped.apply(call->wait(tapped));
}

HOOK rmw_ret_t rmw_trigger_guard_condition(const rmw_guard_condition_t* guard) {
  Call call(Call::kFromAnyThread);
  if (call) call->trigger(guard);
  return REAL(rmw_trigger_guard_condition)(guard);
}

HOOK rmw_ret_t rmw_destroy_guard_condition(rmw_guard_condition_t* guard) {
  Call call(Call::kFromAnyThread);
  if (call) call->forget_guard(guard);
  return REAL(rmw_destroy_guard_condition)(guard);
}
