// What a process asks about the other ends of its topics and services.
#include "graph_hooks.hpp"

#include "rcutils/allocator.h"
#include "rcutils/error_handling.h"
#include "rmw/get_topic_endpoint_info.h"
#include "rmw/rmw.h"

namespace reprise {
namespace {

template <typename Answer, typename Live>
rmw_ret_t ask(Question question, const void* handle, const char* topic, Answer* answer, Live live) {
  Call call;
  rmw_ret_t result = live();
  if (!call || result != RMW_RET_OK) return result;
  std::optional<Id> id = Handles::all().id_of(Handles::of(handle));
  if (id || handle == nullptr) {
    *answer =
        static_cast<Answer>(call->answer(question, id.value_or(kNone), topic, static_cast<int64_t>(*answer)));
  }
  return result;
}

using AwaitServer = bool (*)(void*, int64_t);

bool await_server(AwaitServer real, void* client, int64_t timeout_ns) {
  bool is_over = false;
  if (Call call; call && timeout_ns != 0) is_over = call->await_server([&] { real(client, timeout_ns); });
  return real(client, is_over ? 0 : timeout_ns);
}

}  // namespace

uint8_t policies_of(const rmw_qos_profile_t& qos) {
  return (qos.reliability == RMW_QOS_POLICY_RELIABILITY_BEST_EFFORT ? 0 : kReliable) |
         (qos.durability == RMW_QOS_POLICY_DURABILITY_TRANSIENT_LOCAL ? kTransientLocal : 0);
}

void note_offered_qos(const Call& call, const Tapped& subscription, const std::string& sender) {
  Senders& senders = *subscription.senders;
  std::lock_guard lock(senders.mutex);
  if (senders.gids.count(sender) > 0) return;
  rcutils_allocator_t allocator = REAL(rcutils_get_default_allocator)();
  rmw_topic_endpoint_info_array_t publishers{};
  if (REAL(rmw_get_publishers_info_by_topic)(senders.node, &allocator, senders.topic.c_str(), false,
                                             &publishers) != RMW_RET_OK) {
    REAL(rcutils_reset_error)();
    return;
  }
  // The middleware may deliver a message before it lists its publisher.
  if (publishers.size == 0) return;
  Event offered(Kind::Answer, kNone, subscription.id, Question::OfferedQos);
  offered.values = {kReliable | kTransientLocal};
  for (size_t i = 0; i < publishers.size; i++)
    offered.values[0] &= policies_of(publishers.info_array[i].qos_profile);
  call->note(offered);
  senders.gids.insert(sender);
  if (REAL(rmw_topic_endpoint_info_array_fini)(&publishers, &allocator) != RMW_RET_OK)
    REAL(rcutils_reset_error)();
}

}  // namespace reprise

using namespace reprise;

HOOK rmw_ret_t rmw_count_publishers(const rmw_node_t* node, const char* topic, size_t* count) {
  return ask(Question::Publishers, nullptr, topic, count,
             [&] { return REAL(rmw_count_publishers)(node, topic, count); });
}

HOOK rmw_ret_t rmw_count_subscribers(const rmw_node_t* node, const char* topic, size_t* count) {
  return ask(Question::Subscribers, nullptr, topic, count,
             [&] { return REAL(rmw_count_subscribers)(node, topic, count); });
}

HOOK rmw_ret_t rmw_subscription_count_matched_publishers(const rmw_subscription_t* subscription,
                                                         size_t* count) {
  return ask(Question::Publishers, subscription, "", count,
             [&] { return REAL(rmw_subscription_count_matched_publishers)(subscription, count); });
}

HOOK rmw_ret_t rmw_publisher_count_matched_subscriptions(const rmw_publisher_t* publisher, size_t* count) {
  return ask(Question::Subscribers, publisher, "", count,
             [&] { return REAL(rmw_publisher_count_matched_subscriptions)(publisher, count); });
}

HOOK rmw_ret_t rmw_service_server_is_available(const rmw_node_t* node, const rmw_client_t* client,
                                               bool* is_available) {
  return ask(Question::ServerAvailable, client, "", is_available,
             [&] { return REAL(rmw_service_server_is_available)(node, client, is_available); });
}

// These are rclcpp's own, so they go by their linker names.
#define SERVER_HOOK(name, symbol)                                          \
  HOOK bool name(void*, int64_t) __asm__(symbol);                          \
  bool name(void* client, int64_t timeout_ns) {                            \
    return await_server(REAL_AS(AwaitServer, symbol), client, timeout_ns); \
  }

SERVER_HOOK(
    reprise_wait_for_service,
    "_ZN6rclcpp10ClientBase28wait_for_service_nanosecondsENSt6chrono8durationIlSt5ratioILl1ELl1000000000EEEE")
SERVER_HOOK(reprise_wait_for_action_server,
            "_ZN13rclcpp_action10ClientBase34wait_for_action_server_"
            "nanosecondsENSt6chrono8durationIlSt5ratioILl1ELl1000000000EEEE")
SERVER_HOOK(reprise_wait_for_parameter_services,
            "_ZN6rclcpp21AsyncParametersClient28wait_for_service_"
            "nanosecondsENSt6chrono8durationIlSt5ratioILl1ELl1000000000EEEE")
