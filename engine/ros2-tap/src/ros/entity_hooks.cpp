// Nodes, publishers, subscriptions, services, clients and their QoS events, as they come and go.
#include <unistd.h>

#include "graph_hooks.hpp"
#include "handles.hpp"
#include "hook.hpp"
#include "rmw/rmw.h"
#include "types.hpp"

namespace reprise {
namespace {

std::string name_of(const rmw_node_t* node) {
  std::string space = node->namespace_;
  return (space == "/" ? "" : space) + "/" + node->name;
}

std::string describe(const rmw_qos_profile_t& qos) {
  return std::string(qos.reliability == RMW_QOS_POLICY_RELIABILITY_BEST_EFFORT ? "best effort" : "reliable") +
         (qos.durability == RMW_QOS_POLICY_DURABILITY_TRANSIENT_LOCAL ? ", transient local" : ", volatile") +
         (qos.history == RMW_QOS_POLICY_HISTORY_KEEP_ALL ? ", keep all"
                                                         : ", depth " + std::to_string(qos.depth));
}

struct Wanted {
  Role role;
  const rmw_node_t* node;
  const char* topic;
  const rmw_qos_profile_t* qos;
  std::optional<MessageType> input;
  std::optional<MessageType> output;
  bool ignores_own_process = false;
};

// One count for all kinds of endpoint: Fast DDS refuses a name that it knows with another type.
std::atomic<int> hidden_count{0};

// rclcpp turns intra-process communication on right after it has made an endpoint.
thread_local std::optional<Id> latest_publisher;
thread_local std::optional<Id> latest_subscription;

// An isolated process gets its endpoints under names that nothing on the network shares.
template <typename Handle, typename Create>
Handle* create_tapped(const Call& call, const Wanted& wanted, const char* Handle::*name, Create create) {
  if ((wanted.input && wanted.input->support == nullptr) ||
      (wanted.output && wanted.output->support == nullptr)) {
    call->refuse(std::string("a type with no introspection support, on ") + wanted.topic);
    return create(wanted.topic);
  }
  std::string hidden = "/_reprise_replay/p" + std::to_string(getpid()) + "_" + std::to_string(hidden_count++);
  Handle* handle = create(call->is_isolated() ? hidden.c_str() : wanted.topic);
  if (handle == nullptr) return nullptr;

  Entity entity;
  entity.role = wanted.role;
  entity.node = name_of(wanted.node);
  entity.topic = wanted.topic;
  entity.qos = describe(*wanted.qos);
  entity.measure =
      wanted.qos->history == RMW_QOS_POLICY_HISTORY_KEEP_ALL ? 0 : static_cast<int64_t>(wanted.qos->depth);
  entity.policies = policies_of(*wanted.qos);
  entity.ignores_own_process = wanted.ignores_own_process;
  if constexpr (std::is_same_v<Handle, rmw_publisher_t>) {
    rmw_gid_t gid{};
    if (REAL(rmw_get_gid_for_publisher)(handle, &gid) == RMW_RET_OK)
      entity.gid.assign(gid.data, gid.data + sizeof gid.data);
  }
  bool is_service = wanted.role == Role::Service;
  bool has_both = wanted.input && wanted.output;
  Tapped tapped;
  if (wanted.input) {
    entity.input = {entity.topic + (has_both ? is_service ? "/_request" : "/_response" : ""),
                    wanted.input->name, wanted.input->definition};
    tapped.input = *wanted.input;
  }
  if (wanted.output) {
    entity.output = {entity.topic + (has_both ? is_service ? "/_response" : "/_request" : ""),
                     wanted.output->name, wanted.output->definition};
    tapped.output = *wanted.output;
  }
  tapped.id = call->declare(entity);
  if (wanted.role == Role::Publisher) latest_publisher = tapped.id;
  if (wanted.role == Role::Subscription) latest_subscription = tapped.id;
  tapped.buffers = std::make_shared<Buffers>();
  tapped.loads_components = entity.input.type == "composition_interfaces/srv/LoadNode_Request";
  if (wanted.role == Role::Subscription && !call->is_isolated() && entity.topic != "/parameter_events")
    tapped.senders.reset(new Senders{wanted.node, entity.topic});
  if (call->is_isolated()) tapped.hidden_name = std::exchange(handle->*name, strdup(wanted.topic));
  Handles::all().add(Handles::of(handle), tapped);
  return handle;
}

template <typename Handle>
void forget(const Call& call, Handle* handle, const char* Handle::*name) {
  std::shared_ptr<const Tapped> tapped = Handles::all().find(Handles::of(handle));
  if (call && tapped) call->retire(tapped->id);
  if (tapped && tapped->hidden_name != nullptr)
    std::free(const_cast<char*>(std::exchange(handle->*name, tapped->hidden_name)));
  Handles::all().remove(Handles::of(handle));
}

template <typename Owner, typename Init>
rmw_ret_t tap_event(rmw_event_t* event, const Owner* owner, rmw_event_type_t type, Init init) {
  Call call;
  rmw_ret_t result = init(event, owner, type);
  if (!call || result != RMW_RET_OK || !Handles::all().find(Handles::of(owner))) return result;
  Entity entity;
  entity.role = Role::QosEvent;
  entity.topic = std::string(owner->topic_name) + "/_event_" + std::to_string(event->event_type);
  Handles::all().add(Handles::of(event), {call->declare(entity)});
  return result;
}

}  // namespace
}  // namespace reprise

using namespace reprise;

HOOK rmw_node_t* rmw_create_node(rmw_context_t* context, const char* name, const char* space) {
  if (current_session != nullptr && untapped_depth == 0) python::order_nodes();
  Call call;
  rmw_node_t* node = REAL(rmw_create_node)(context, name, space);
  if (call && node != nullptr) {
    notice_signals();
    call->add_node(name_of(node));
  }
  return node;
}

// Loans are turned off, so that every message passes through the hooks that copy.
HOOK rmw_publisher_t* rmw_create_publisher(const rmw_node_t* node, const rosidl_message_type_support_t* type,
                                           const char* topic, const rmw_qos_profile_t* qos,
                                           const rmw_publisher_options_t* options) {
  auto create = [&](const char* name) { return REAL(rmw_create_publisher)(node, type, name, qos, options); };
  Call call;
  if (!call) return create(topic);
  auto* publisher = create_tapped(call, {Role::Publisher, node, topic, qos, {}, message_type(type)},
                                  &rmw_publisher_t::topic_name, create);
  if (publisher != nullptr) publisher->can_loan_messages = false;
  return publisher;
}

HOOK rmw_subscription_t* rmw_create_subscription(const rmw_node_t* node,
                                                 const rosidl_message_type_support_t* type, const char* topic,
                                                 const rmw_qos_profile_t* qos,
                                                 const rmw_subscription_options_t* options) {
  auto create = [&](const char* name) {
    return REAL(rmw_create_subscription)(node, type, name, qos, options);
  };
  Call call;
  if (!call) return create(topic);
  auto* subscription = create_tapped(
      call,
      {Role::Subscription, node, topic, qos, message_type(type), {}, options->ignore_local_publications},
      &rmw_subscription_t::topic_name, create);
  if (subscription != nullptr) subscription->can_loan_messages = false;
  return subscription;
}

HOOK rmw_service_t* rmw_create_service(const rmw_node_t* node, const rosidl_service_type_support_t* type,
                                       const char* service, const rmw_qos_profile_t* qos) {
  auto create = [&](const char* name) { return REAL(rmw_create_service)(node, type, name, qos); };
  Call call;
  if (!call) return create(service);
  return create_tapped(
      call,
      {Role::Service, node, service, qos, service_part(type, "Request"), service_part(type, "Response")},
      &rmw_service_t::service_name, create);
}

HOOK rmw_client_t* rmw_create_client(const rmw_node_t* node, const rosidl_service_type_support_t* type,
                                     const char* service, const rmw_qos_profile_t* qos) {
  auto create = [&](const char* name) { return REAL(rmw_create_client)(node, type, name, qos); };
  Call call;
  if (!call) return create(service);
  return create_tapped(
      call, {Role::Client, node, service, qos, service_part(type, "Response"), service_part(type, "Request")},
      &rmw_client_t::service_name, create);
}

HOOK rmw_ret_t rmw_get_gid_for_publisher(const rmw_publisher_t* publisher, rmw_gid_t* gid) {
  Call call(Call::kFromAnyThread);
  rmw_ret_t result = REAL(rmw_get_gid_for_publisher)(publisher, gid);
  std::shared_ptr<const Tapped> tapped = call ? Handles::all().find(Handles::of(publisher)) : nullptr;
  if (std::string own = tapped ? call->gid_of(tapped->id) : ""; !own.empty() && result == RMW_RET_OK) {
    own.resize(sizeof gid->data);
    std::copy(own.begin(), own.end(), gid->data);
  }
  return result;
}

HOOK rmw_ret_t rmw_destroy_publisher(rmw_node_t* node, rmw_publisher_t* publisher) {
  Call call(Call::kFromAnyThread);
  forget(call, publisher, &rmw_publisher_t::topic_name);
  return REAL(rmw_destroy_publisher)(node, publisher);
}

HOOK rmw_ret_t rmw_destroy_subscription(rmw_node_t* node, rmw_subscription_t* subscription) {
  Call call(Call::kFromAnyThread);
  forget(call, subscription, &rmw_subscription_t::topic_name);
  return REAL(rmw_destroy_subscription)(node, subscription);
}

HOOK rmw_ret_t rmw_destroy_service(rmw_node_t* node, rmw_service_t* service) {
  Call call(Call::kFromAnyThread);
  forget(call, service, &rmw_service_t::service_name);
  return REAL(rmw_destroy_service)(node, service);
}

HOOK rmw_ret_t rmw_destroy_client(rmw_node_t* node, rmw_client_t* client) {
  Call call(Call::kFromAnyThread);
  forget(call, client, &rmw_client_t::service_name);
  return REAL(rmw_destroy_client)(node, client);
}

HOOK rmw_ret_t rmw_publisher_event_init(rmw_event_t* event, const rmw_publisher_t* publisher,
                                        rmw_event_type_t type) {
  return tap_event(event, publisher, type, REAL(rmw_publisher_event_init));
}

HOOK rmw_ret_t rmw_subscription_event_init(rmw_event_t* event, const rmw_subscription_t* subscription,
                                           rmw_event_type_t type) {
  return tap_event(event, subscription, type, REAL(rmw_subscription_event_init));
}

// These are rclcpp's own, so they go by their linker names. Every argument fits a register.
#define INTRA_PROCESS_HOOK(name, symbol, endpoint)                        \
  HOOK void name(void* self, uint64_t id, void* manager) __asm__(symbol); \
  void name(void* self, uint64_t id, void* manager) {                     \
    if (Call call; call && endpoint) call->use_intra_process(*endpoint);  \
    REAL_AS(decltype(&name), symbol)(self, id, manager);                  \
  }

INTRA_PROCESS_HOOK(
    reprise_intra_process_publisher,
    "_ZN6rclcpp13PublisherBase19setup_intra_processEmSt10shared_ptrINS_12experimental19IntraProcessManagerEE",
    latest_publisher)
INTRA_PROCESS_HOOK(
    reprise_intra_process_subscription,
    "_ZN6rclcpp16SubscriptionBase19setup_intra_processEmSt8weak_ptrINS_12experimental19IntraProcessManagerEE",
    latest_subscription)
