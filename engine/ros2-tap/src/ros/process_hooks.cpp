// The start and end of the process's life in ROS, and what no replay can follow.
#include "hook.hpp"
#include "rcl/init.h"
#include "rmw/rmw.h"

using reprise::Call;

namespace {

std::atomic<int> open_contexts{0};
std::atomic<bool> has_begun{false};

bool is_signalled() {
  Call call;
  return call && call->is_signalled();
}

void refuse(const char* reason) {
  if (Call call; call) call->refuse(reason);
}

}  // namespace

HOOK rcl_ret_t rcl_init(int argc, const char* const* argv, const rcl_init_options_t* options,
                        rcl_context_t* context) {
  if (!has_begun.exchange(true)) reprise::begin_tapping();
  rcl_ret_t result = REAL(rcl_init)(argc, argv, options, context);
  if (result == RCL_RET_OK) open_contexts++;
  return result;
}

HOOK rcl_ret_t rcl_shutdown(rcl_context_t* context) {
  if (!REAL(rcl_context_is_valid)(context) || --open_contexts > 0) return REAL(rcl_shutdown)(context);
  // On a signal rclpy wakes its executors and then shuts down. One that waits again in between hangs,
  // so nothing may be put there. The signal has ended the log's content already.
  if (!is_signalled()) reprise::end_tapping();
  rcl_ret_t result = REAL(rcl_shutdown)(context);
  reprise::end_tapping();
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

// These are rclcpp's own, so they go by their linker names. Every argument fits a register.
#define REFUSING_HOOK(name, symbol, reason)                                         \
  HOOK void name(void* self, void* a, void* b, void* c, int64_t d) __asm__(symbol); \
  void name(void* self, void* a, void* b, void* c, int64_t d) {                     \
    refuse(reason);                                                                 \
    REAL_AS(decltype(&name), symbol)(self, a, b, c, d);                             \
  }

REFUSING_HOOK(reprise_multi_threaded_executor,
              "_ZN6rclcpp9executors21MultiThreadedExecutorC1ERKNS_"
              "15ExecutorOptionsEmbNSt6chrono8durationIlSt5ratioILl1ELl1000000000EEEE",
              "a multi-threaded executor")
REFUSING_HOOK(
    reprise_intra_process_publisher,
    "_ZN6rclcpp13PublisherBase19setup_intra_processEmSt10shared_ptrINS_12experimental19IntraProcessManagerEE",
    "intra-process communication")
REFUSING_HOOK(
    reprise_intra_process_subscription,
    "_ZN6rclcpp16SubscriptionBase19setup_intra_processEmSt8weak_ptrINS_12experimental19IntraProcessManagerEE",
    "intra-process communication")
