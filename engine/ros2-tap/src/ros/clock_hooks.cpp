// Clocks and timers. Each clock's own function pointer is replaced, so that rcl's timers read it
// through the tap as nodes do. A log line's time is not read that way, and stays live.
#include "../core/start.hpp"
#include "clocks.hpp"
#include "handles.hpp"

namespace reprise {
namespace {

using GetNow = rcl_ret_t (*)(void*, rcl_time_point_value_t*);

std::atomic<GetNow> live_clocks[RCL_STEADY_TIME + 1];
thread_local std::optional<int64_t> fixed_ns;
// A timer's reads are kept apart from the node's, so that an added read cannot move a timer.
thread_local Id reading_timer = kNone;
thread_local bool is_setting_time = false;

Question question_of(rcl_clock_type_t type, void* data) {
  if (type != RCL_ROS_TIME) return type == RCL_STEADY_TIME ? Question::SteadyTime : Question::SystemTime;
  rcl_clock_t clock{};
  clock.type = type;
  clock.data = data;
  bool is_simulated = false;
  bool is_known = REAL(rcl_is_enabled_ros_time_override)(&clock, &is_simulated) == RCL_RET_OK;
  return is_known && is_simulated ? Question::SimTime : Question::SystemTime;
}

template <rcl_clock_type_t kType>
rcl_ret_t read_clock(void* data, rcl_time_point_value_t* now_ns) {
  rcl_ret_t result = live_clocks[kType].load()(data, now_ns);
  if (fixed_ns) {
    *now_ns = *fixed_ns;
  } else if (Call call(Call::kFromAnyThread);
             call && result == RCL_RET_OK && !(kType == RCL_ROS_TIME && is_setting_time)) {
    *now_ns = call->answer(question_of(kType, data), reading_timer, "", *now_ns);
  }
  return result;
}

rcl_ret_t tap_clock(rcl_ret_t result, rcl_clock_t* clock) {
  constexpr GetNow kReaders[] = {nullptr, read_clock<RCL_ROS_TIME>, read_clock<RCL_SYSTEM_TIME>,
                                 read_clock<RCL_STEADY_TIME>};
  if (result == RCL_RET_OK && is_tap_wanted() && kReaders[clock->type] != nullptr &&
      clock->get_now != kReaders[clock->type]) {
    live_clocks[clock->type] = std::exchange(clock->get_now, kReaders[clock->type]);
  }
  return result;
}

rcl_clock_t* clock_in(const rcl_timer_t* timer) {
  rcl_clock_t* clock = nullptr;
  return REAL(rcl_timer_clock)(const_cast<rcl_timer_t*>(timer), &clock) == RCL_RET_OK ? clock : nullptr;
}

Id declare_timer(const Call& call, rcl_clock_type_t clock, int64_t period_ns) {
  Entity entity;
  entity.role = Role::Timer;
  entity.topic = clock == RCL_ROS_TIME ? "ros" : clock == RCL_STEADY_TIME ? "steady" : "system";
  entity.measure = period_ns;
  return call->declare(entity);
}

template <typename Live>
rcl_ret_t as_timer(Id timer, Live live) {
  Id outer = std::exchange(reading_timer, timer);
  rcl_ret_t result = live();
  reading_timer = outer;
  return result;
}

Id known_id(const rcl_timer_t* timer) {
  return timer == nullptr ? kSomeTimer : Handles::all().id_of(Handles::of(timer->impl)).value_or(kSomeTimer);
}

// rclpy makes a steady timer for every wait with a timeout, so those are declared only once they outlive
// that.
template <typename Live>
rcl_ret_t init_timer(rcl_timer_t* timer, const rcl_clock_t* clock, int64_t period_ns, Live live) {
  if (reading_timer != kNone) return live();
  Id id = kSomeTimer;
  if (Call call; call && !(is_python_process() && clock->type == RCL_STEADY_TIME))
    id = declare_timer(call, clock->type, period_ns);
  rcl_ret_t result = as_timer(id, live);
  if (result == RCL_RET_OK && id != kSomeTimer) Handles::all().add(Handles::of(timer->impl), {id});
  return result;
}

template <typename Live>
rcl_ret_t call_timer(rcl_timer_t* timer, Live live) {
  Call call(Call::kTurn);
  if (!call) return live();
  FixedTime fixed(call->fire(timer_id(call, timer), clock_of(timer), [&] { return live_time_of(timer); }));
  return live();
}

}  // namespace

FixedTime::FixedTime(int64_t now_ns) { fixed_ns = now_ns; }

FixedTime::~FixedTime() { fixed_ns.reset(); }

Question clock_of(const rcl_timer_t* timer) {
  return question_of(clock_in(timer)->type, clock_in(timer)->data);
}

int64_t live_time_of(const rcl_timer_t* timer) {
  rcl_time_point_value_t now_ns = 0;
  return REAL(rcl_clock_get_now)(clock_in(timer), &now_ns) == RCL_RET_OK ? now_ns : 0;
}

int64_t period_of(const rcl_timer_t* timer) {
  int64_t period_ns = 0;
  return REAL(rcl_timer_get_period)(timer, &period_ns) == RCL_RET_OK ? period_ns : 0;
}

Id timer_id(const Call& call, const rcl_timer_t* timer) {
  Id id = known_id(timer);
  if (id == kSomeTimer) {
    id = declare_timer(call, clock_in(timer)->type, period_of(timer));
    Handles::all().add(Handles::of(timer->impl), {id});
  }
  return id;
}

}  // namespace reprise

using namespace reprise;

HOOK rcl_ret_t rcl_clock_init(rcl_clock_type_t type, rcl_clock_t* clock, rcl_allocator_t* allocator) {
  return tap_clock(REAL(rcl_clock_init)(type, clock, allocator), clock);
}

// What rcl reads here is the old and the new time, both of which come from the message.
// Jump callbacks run inside it, and what they publish is tapped like anything else.
HOOK rcl_ret_t rcl_set_ros_time_override(rcl_clock_t* clock, rcl_time_point_value_t time_ns) {
  bool outer = std::exchange(is_setting_time, true);
  rcl_ret_t result = REAL(rcl_set_ros_time_override)(clock, time_ns);
  is_setting_time = outer;
  return result;
}

HOOK rcl_ret_t rcl_timer_reset(rcl_timer_t* timer) {
  return as_timer(known_id(timer), [&] { return REAL(rcl_timer_reset)(timer); });
}

HOOK rcl_ret_t rcl_timer_is_ready(const rcl_timer_t* timer, bool* is_ready) {
  return as_timer(known_id(timer), [&] { return REAL(rcl_timer_is_ready)(timer, is_ready); });
}

HOOK rcl_ret_t rcl_timer_call(rcl_timer_t* timer) {
  return call_timer(timer, [&] { return REAL(rcl_timer_call)(timer); });
}

HOOK rcl_ret_t rcl_timer_fini(rcl_timer_t* timer) {
  if (timer != nullptr) Handles::all().remove(Handles::of(timer->impl));
  return REAL(rcl_timer_fini)(timer);
}

// Each distribution has only some of the rest, so they go by their linker names.
HOOK rcl_ret_t reprise_timer_init(rcl_timer_t*, rcl_clock_t*, rcl_context_t*, int64_t, rcl_timer_callback_t,
                                  rcl_allocator_t) __asm__("rcl_timer_init");
HOOK rcl_ret_t reprise_timer_init2(rcl_timer_t*, rcl_clock_t*, rcl_context_t*, int64_t, rcl_timer_callback_t,
                                   rcl_allocator_t, bool) __asm__("rcl_timer_init2");
HOOK rcl_ret_t reprise_timer_call_with_info(rcl_timer_t*, void*) __asm__("rcl_timer_call_with_info");

rcl_ret_t reprise_timer_init(rcl_timer_t* timer, rcl_clock_t* clock, rcl_context_t* context,
                             int64_t period_ns, rcl_timer_callback_t callback, rcl_allocator_t allocator) {
  return init_timer(timer, clock, period_ns, [&] {
    return REAL_AS(decltype(&reprise_timer_init), "rcl_timer_init")(timer, clock, context, period_ns,
                                                                    callback, allocator);
  });
}

rcl_ret_t reprise_timer_init2(rcl_timer_t* timer, rcl_clock_t* clock, rcl_context_t* context,
                              int64_t period_ns, rcl_timer_callback_t callback, rcl_allocator_t allocator,
                              bool autostart) {
  return init_timer(timer, clock, period_ns, [&] {
    return REAL_AS(decltype(&reprise_timer_init2), "rcl_timer_init2")(timer, clock, context, period_ns,
                                                                      callback, allocator, autostart);
  });
}

rcl_ret_t reprise_timer_call_with_info(rcl_timer_t* timer, void* info) {
  return call_timer(timer, [&] {
    return REAL_AS(decltype(&reprise_timer_call_with_info), "rcl_timer_call_with_info")(timer, info);
  });
}
