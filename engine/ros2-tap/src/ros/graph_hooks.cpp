// What a process asks about the other ends of its topics and services.
#include "handles.hpp"
#include "hook.hpp"
#include "rmw/rmw.h"

namespace reprise {
namespace {

template <typename Answer, typename Live>
rmw_ret_t ask(Question question, const void* handle, const char* topic, Answer* answer, Live live) {
  Call call;
  rmw_ret_t result = live();
  if (!call || result != RMW_RET_OK) return result;
  std::optional<Tapped> tapped = Handles::all().find(Handles::of(handle));
  if (tapped || handle == nullptr) {
    *answer = static_cast<Answer>(
        call->answer(question, tapped ? tapped->id : kNone, topic, static_cast<int64_t>(*answer)));
  }
  return result;
}

}  // namespace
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
