// The lists of nodes, topics and services. The middleware knows only an isolated process's private names, and
// learns those at its own pace, so the tap answers from the endpoints that it knows.
#include <cstring>
#include <set>

#include "../core/router.hpp"
#include "hook.hpp"
#include "rcutils/strdup.h"
#include "rmw/get_node_info_and_types.h"
#include "rmw/get_service_names_and_types.h"
#include "rmw/get_topic_endpoint_info.h"
#include "rmw/get_topic_names_and_types.h"
#include "rmw/rmw.h"

namespace reprise {
namespace {

struct NodeName {
  std::string space;
  std::string name;

  // A name with a star, which stands for an address, would not be valid.
  static NodeName of(std::string full) {
    std::replace(full.begin(), full.end(), '*', '0');
    size_t split = full.rfind('/');
    return {full.substr(0, std::max<size_t>(split, 1)), full.substr(split + 1)};
  }
  static NodeName of(const char* space, const char* name) {
    return of(without_addresses((std::strcmp(space, "/") == 0 ? "" : space) + ("/" + std::string(name))));
  }
  bool operator<(const NodeName& other) const {
    return std::tie(space, name) < std::tie(other.space, other.name);
  }
  bool operator==(const NodeName& other) const { return space == other.space && name == other.name; }
};

bool is_of_topic(Role role) { return role == Role::Publisher || role == Role::Subscription; }

std::set<NodeName> node_names(const Call& call, const rmw_node_t* asker) {
  std::set<NodeName> names{NodeName::of(asker->namespace_, asker->name)};
  for (const auto& [id, port] : call->topology()) names.insert(NodeName::of(port.node));
  return names;
}

char* copy_of(const std::string& text, const rcutils_allocator_t& allocator) {
  return REAL(rcutils_strdup)(text.c_str(), allocator);
}

template <typename Texts>
bool fill(rcutils_string_array_t* array, const Texts& texts, const rcutils_allocator_t& allocator) {
  if (REAL(rcutils_string_array_init)(array, texts.size(), &allocator) != RCUTILS_RET_OK) return false;
  char** place = array->data;
  return std::all_of(texts.begin(), texts.end(), [&](const std::string& text) {
    return (*place++ = copy_of(text, allocator)) != nullptr;
  });
}

rmw_ret_t list_nodes(const Call& call, const rmw_node_t* asker, rcutils_string_array_t* names,
                     rcutils_string_array_t* spaces, rcutils_string_array_t* enclaves) {
  std::vector<std::string> name_list, space_list;
  for (const NodeName& node : node_names(call, asker)) {
    name_list.push_back(node.name);
    space_list.push_back(node.space);
  }
  rcutils_allocator_t allocator = REAL(rcutils_get_default_allocator)();
  bool is_filled =
      fill(names, name_list, allocator) && fill(spaces, space_list, allocator) &&
      (enclaves == nullptr || fill(enclaves, std::vector<std::string>(name_list.size(), "/"), allocator));
  return is_filled ? RMW_RET_OK : RMW_RET_BAD_ALLOC;
}

template <typename Test>
rmw_ret_t list_names(const Call& call, Test is_wanted, rcutils_allocator_t* allocator,
                     rmw_names_and_types_t* list) {
  std::map<std::string, std::set<std::string>> types;
  for (const auto& [id, port] : call->topology()) {
    std::string name = port.topic;
    std::replace(name.begin(), name.end(), '*', '0');
    // A service's type is that of its messages, without "_Request" or "_Response".
    if (is_wanted(port))
      types[name].insert(is_of_topic(port.role) ? port.type : port.type.substr(0, port.type.rfind('_')));
  }
  if (types.empty()) return RMW_RET_OK;
  rmw_ret_t result = REAL(rmw_names_and_types_init)(list, types.size(), allocator);
  size_t place = 0;
  for (auto entry = types.begin(); entry != types.end() && result == RMW_RET_OK; ++entry, ++place) {
    list->names.data[place] = copy_of(entry->first, *allocator);
    if (list->names.data[place] == nullptr || !fill(&list->types[place], entry->second, *allocator))
      result = RMW_RET_BAD_ALLOC;
  }
  return result;
}

rmw_ret_t list_names_of(const Call& call, const rmw_node_t* asker, const NodeName& node, Role role,
                        rcutils_allocator_t* allocator, rmw_names_and_types_t* list) {
  if (node_names(call, asker).count(node) == 0) return RMW_RET_NODE_NAME_NON_EXISTENT;
  return list_names(
      call, [&](const Port& port) { return port.role == role && NodeName::of(port.node) == node; }, allocator,
      list);
}

rmw_qos_profile_t qos_of(const Port& port) {
  rmw_qos_profile_t qos = rmw_qos_profile_default;
  qos.history = port.depth == 0 ? RMW_QOS_POLICY_HISTORY_KEEP_ALL : RMW_QOS_POLICY_HISTORY_KEEP_LAST;
  qos.depth = port.depth;
  qos.liveliness = RMW_QOS_POLICY_LIVELINESS_AUTOMATIC;
  if ((port.policies & kReliable) == 0) qos.reliability = RMW_QOS_POLICY_RELIABILITY_BEST_EFFORT;
  if ((port.policies & kTransientLocal) != 0) qos.durability = RMW_QOS_POLICY_DURABILITY_TRANSIENT_LOCAL;
  return qos;
}

std::vector<Id> ports_on(const Call& call, Role role, const char* topic) {
  std::vector<Id> ids;
  std::string name = without_addresses(topic);
  for (const auto& [id, port] : call->topology()) {
    if (port.role == role && port.topic == name) ids.push_back(id);
  }
  return ids;
}

rmw_ret_t list_endpoints(const Call& call, Role role, const char* topic, rcutils_allocator_t* allocator,
                         rmw_topic_endpoint_info_array_t* list) {
  std::vector<Id> ids = ports_on(call, role, topic);
  if (ids.empty()) return RMW_RET_OK;
  rmw_ret_t result = REAL(rmw_topic_endpoint_info_array_init_with_size)(list, ids.size(), allocator);
  for (size_t place = 0; place < ids.size() && result == RMW_RET_OK; place++) {
    const Port& port = call->topology().at(ids[place]);
    NodeName node = NodeName::of(port.node);
    rmw_topic_endpoint_info_t& info = list->info_array[place] = {};
    info.node_name = copy_of(node.name, *allocator);
    info.node_namespace = copy_of(node.space, *allocator);
    info.topic_type = copy_of(port.type, *allocator);
    info.endpoint_type = role == Role::Publisher ? RMW_ENDPOINT_PUBLISHER : RMW_ENDPOINT_SUBSCRIPTION;
    Router::gid_for(ids[place]).copy(reinterpret_cast<char*>(info.endpoint_gid), sizeof info.endpoint_gid);
    info.qos_profile = qos_of(port);
  }
  return result;
}

}  // namespace
}  // namespace reprise

using namespace reprise;

#define LISTING_HOOK(name, parameters, arguments, answer)               \
  HOOK rmw_ret_t name parameters {                                      \
    Call call;                                                          \
    return call && call->is_isolated() ? answer : REAL(name) arguments; \
  }

LISTING_HOOK(rmw_get_node_names,
             (const rmw_node_t* node, rcutils_string_array_t* names, rcutils_string_array_t* spaces),
             (node, names, spaces), list_nodes(call, node, names, spaces, nullptr))
LISTING_HOOK(rmw_get_node_names_with_enclaves,
             (const rmw_node_t* node, rcutils_string_array_t* names, rcutils_string_array_t* spaces,
              rcutils_string_array_t* enclaves),
             (node, names, spaces, enclaves), list_nodes(call, node, names, spaces, enclaves))
LISTING_HOOK(rmw_get_topic_names_and_types,
             (const rmw_node_t* node, rcutils_allocator_t* allocator, bool is_mangled,
              rmw_names_and_types_t* list),
             (node, allocator, is_mangled, list),
             list_names(
                 call, [](const Port& port) { return is_of_topic(port.role); }, allocator, list))
LISTING_HOOK(rmw_get_service_names_and_types,
             (const rmw_node_t* node, rcutils_allocator_t* allocator, rmw_names_and_types_t* list),
             (node, allocator, list),
             list_names(
                 call, [](const Port& port) { return !is_of_topic(port.role); }, allocator, list))

#define TOPICS_HOOK(name, role)                                                            \
  LISTING_HOOK(name,                                                                       \
               (const rmw_node_t* node, rcutils_allocator_t* allocator, const char* other, \
                const char* space, bool is_mangled, rmw_names_and_types_t* list),          \
               (node, allocator, other, space, is_mangled, list),                          \
               list_names_of(call, node, NodeName::of(space, other), role, allocator, list))
#define SERVICES_HOOK(name, role)                                                          \
  LISTING_HOOK(name,                                                                       \
               (const rmw_node_t* node, rcutils_allocator_t* allocator, const char* other, \
                const char* space, rmw_names_and_types_t* list),                           \
               (node, allocator, other, space, list),                                      \
               list_names_of(call, node, NodeName::of(space, other), role, allocator, list))
#define ENDPOINTS_HOOK(name, role)                                                                          \
  LISTING_HOOK(name,                                                                                        \
               (const rmw_node_t* node, rcutils_allocator_t* allocator, const char* topic, bool is_mangled, \
                rmw_topic_endpoint_info_array_t* list),                                                     \
               (node, allocator, topic, is_mangled, list),                                                  \
               list_endpoints(call, role, topic, allocator, list))

TOPICS_HOOK(rmw_get_publisher_names_and_types_by_node, Role::Publisher)
TOPICS_HOOK(rmw_get_subscriber_names_and_types_by_node, Role::Subscription)
SERVICES_HOOK(rmw_get_service_names_and_types_by_node, Role::Service)
SERVICES_HOOK(rmw_get_client_names_and_types_by_node, Role::Client)
ENDPOINTS_HOOK(rmw_get_publishers_info_by_topic, Role::Publisher)
ENDPOINTS_HOOK(rmw_get_subscriptions_info_by_topic, Role::Subscription)

// Humble lacks these, so they go by their linker names.
#define COUNT_HOOK(name, role)                                                                              \
  HOOK rmw_ret_t reprise_##name(const rmw_node_t*, const char*, size_t*) __asm__(#name);                    \
  rmw_ret_t reprise_##name(const rmw_node_t* node, const char* service, size_t* count) {                    \
    Call call;                                                                                              \
    rmw_ret_t result = REAL_AS(decltype(&reprise_##name), #name)(node, service, count);                     \
    if (call && call->is_isolated() && result == RMW_RET_OK) *count = ports_on(call, role, service).size(); \
    return result;                                                                                          \
  }

COUNT_HOOK(rmw_count_clients, Role::Client)
COUNT_HOOK(rmw_count_services, Role::Service)
