// The start and end of the process's life in ROS, and what no replay can follow.
#include <algorithm>
#include <cstdlib>
#include <vector>

#include "hook.hpp"
#include "rcl/init.h"
#include "rmw/rmw.h"

using reprise::Call;

namespace {

std::atomic<int> open_contexts{0};
std::atomic<bool> has_begun{false};

bool is_signalled() {
  Call call(Call::kFromAnyThread);
  return call && call->is_signalled();
}

void refuse(const char* reason) {
  if (Call call; call) call->refuse(reason);
}

}  // namespace

HOOK rcl_ret_t rcl_init(int argc, const char* const* argv, const rcl_init_options_t* options,
                        rcl_context_t* context) {
  if (!has_begun.exchange(true)) reprise::begin_tapping();
  reprise::Untapped untapped;
  std::vector<const char*> words;
  if (argv != nullptr) words.assign(argv, argv + std::max(argc, 0));
  // The values of --param, as a parameter file. It comes last, so it wins.
  if (const char* overrides = std::getenv("REPRISE_TAP_PARAMETERS")) {
    words.insert(words.end(), {"--ros-args", "--params-file", overrides});
    argc = static_cast<int>(words.size());
    argv = words.data();
  }
  rcl_ret_t result = REAL(rcl_init)(argc, argv, options, context);
  if (result == RCL_RET_OK) open_contexts++;
  return result;
}

HOOK rcl_ret_t rcl_shutdown(rcl_context_t* context) {
  if (!REAL(rcl_context_is_valid)(context) || --open_contexts > 0) return REAL(rcl_shutdown)(context);
  // On a signal rclpy wakes its executors and then shuts down. One that waits again in between hangs,
  // so nothing may be put there. The signal has ended the log's content already.
  if (!is_signalled()) reprise::end_tapping(Call::kTurn);
  rcl_ret_t result = REAL(rcl_shutdown)(context);
  reprise::end_tapping(Call::kTurn);
  return result;
}

HOOK rmw_ret_t rmw_take_sequence(const rmw_subscription_t* subscription, size_t count,
                                 rmw_message_sequence_t* messages, rmw_message_info_sequence_t* infos,
                                 size_t* taken, rmw_subscription_allocation_t* allocation) {
  refuse("rcl_take_sequence");
  return REAL(rmw_take_sequence)(subscription, count, messages, infos, taken, allocation);
}

HOOK rmw_ret_t rmw_subscription_set_on_new_message_callback(rmw_subscription_t* subscription,
                                                            rmw_event_callback_t callback,
                                                            const void* user_data) {
  if (callback != nullptr) refuse("an events executor");
  return REAL(rmw_subscription_set_on_new_message_callback)(subscription, callback, user_data);
}

HOOK rmw_ret_t rmw_service_set_on_new_request_callback(rmw_service_t* service, rmw_event_callback_t callback,
                                                       const void* user_data) {
  if (callback != nullptr) refuse("an events executor");
  return REAL(rmw_service_set_on_new_request_callback)(service, callback, user_data);
}

// Calls in which the middleware or the logger may block, read a clock or start a thread of its own.
// Each has at most six arguments, and those and its result fit registers.
#define UNTAPPED_HOOK(name)                                                    \
  HOOK long reprise_##name(long, long, long, long, long, long) __asm__(#name); \
  long reprise_##name(long a, long b, long c, long d, long e, long f) {        \
    reprise::Untapped untapped;                                                \
    return REAL_AS(decltype(&reprise_##name), #name)(a, b, c, d, e, f);        \
  }

UNTAPPED_HOOK(rcl_logging_configure_with_output_handler)
UNTAPPED_HOOK(rcl_logging_configure)
UNTAPPED_HOOK(rmw_init)
UNTAPPED_HOOK(rmw_shutdown)
UNTAPPED_HOOK(rmw_context_fini)
UNTAPPED_HOOK(rmw_destroy_node)
UNTAPPED_HOOK(rmw_create_wait_set)
UNTAPPED_HOOK(rmw_destroy_wait_set)
UNTAPPED_HOOK(rmw_create_guard_condition)
UNTAPPED_HOOK(rmw_publisher_assert_liveliness)
UNTAPPED_HOOK(rmw_publisher_wait_for_all_acked)
