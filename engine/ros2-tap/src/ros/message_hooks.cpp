// Everything that is taken or sent, as CDR.
#include <cstring>

#include "graph_hooks.hpp"
#include "handles.hpp"
#include "hook.hpp"
#include "rcutils/allocator.h"
#include "rmw/events_statuses/events_statuses.h"
#include "rmw/rmw.h"

namespace reprise {
namespace {

std::string_view view_of(const rmw_serialized_message_t& message) {
  return {reinterpret_cast<const char*>(message.buffer), message.buffer_length};
}

template <typename Array>
std::string bytes_of(const Array& array) {
  return {reinterpret_cast<const char*>(&array), sizeof array};
}

// How a caller holds its message: as a structure, or already as CDR.
struct Typed {
  void* message;

  Delivery read(const Call& call, const Tapped& tapped, const Codec& type) const {
    std::shared_ptr<rmw_serialized_message_t> cdr = tapped.buffers->borrow();
    // Fast DDS skips padding, and equal messages must give equal bytes.
    if (type.write == nullptr) std::fill_n(cdr->buffer, cdr->buffer_capacity, 0);
    if (type.write != nullptr ? type.write(type.members, message, *cdr)
                              : REAL(rmw_serialize)(message, type.support, cdr.get()) == RMW_RET_OK)
      return {view_of(*cdr), {}, {}, cdr};
    call->refuse("a message that its middleware cannot serialize");
    return {};
  }

  bool write(std::string_view cdr, const Codec& type) const {
    auto* bytes = reinterpret_cast<uint8_t*>(const_cast<char*>(cdr.data()));
    rmw_serialized_message_t serialized{bytes, cdr.size(), cdr.size(), REAL(rcutils_get_default_allocator)()};
    return REAL(rmw_deserialize)(&serialized, type.support, message) == RMW_RET_OK;
  }
};

struct Serialized {
  rmw_serialized_message_t* message;

  Delivery read(const Call&, const Tapped&, const Codec&) const { return {view_of(*message), {}, {}}; }

  bool write(std::string_view cdr, const Codec&) const {
    if (message->buffer_capacity < cdr.size() &&
        REAL(rcutils_uint8_array_resize)(message, cdr.size()) != RCUTILS_RET_OK)
      return false;
    message->buffer_length = cdr.copy(reinterpret_cast<char*>(message->buffer), cdr.size());
    return true;
  }
};

struct NoMessage {
  Delivery read(const Call&, const Tapped&, const Codec&) const { return {}; }
  bool write(std::string_view, const Codec&) const { return true; }
};

// What comes with a message, as the places where the caller wants it.
struct Extras {
  std::vector<int64_t*> values;
  void* info;
  size_t info_bytes;
};

Extras extras_of(rmw_message_info_t* info, const rmw_subscription_t* subscription) {
  info->publisher_gid.implementation_identifier = subscription->implementation_identifier;
  return {{&info->source_timestamp, &info->received_timestamp,
           reinterpret_cast<int64_t*>(&info->publication_sequence_number),
           reinterpret_cast<int64_t*>(&info->reception_sequence_number)},
          info->publisher_gid.data,
          sizeof info->publisher_gid.data};
}

Extras extras_of(rmw_service_info_t* info) {
  return {{&info->source_timestamp, &info->received_timestamp, &info->request_id.sequence_number},
          info->request_id.writer_guid,
          sizeof info->request_id.writer_guid};
}

template <typename Message, typename Live>
rmw_ret_t take_tapped(Handles::Key key, const Message& message, const Extras& extras, bool* taken,
                      Live live) {
  Call call(Call::kTurn);
  std::shared_ptr<const Tapped> tapped = call ? Handles::all().find(key) : nullptr;
  if (!tapped) return live();
  rmw_ret_t result = RMW_RET_OK;
  std::optional<Delivery> delivery = call->take(tapped->id, [&]() -> std::optional<Delivery> {
    result = live();
    if (result != RMW_RET_OK || !*taken) return std::nullopt;
    Delivery got = message.read(call, *tapped, tapped->input);
    got.info.assign(static_cast<const char*>(extras.info), extras.info_bytes);
    got.values.reserve(extras.values.size());
    for (const int64_t* value : extras.values) got.values.push_back(*value);
    return got;
  });
  if (delivery && tapped->loads_components) call->write_launch_files(true);
  if (!call->is_isolated()) {
    if (delivery && tapped->senders != nullptr) note_offered_qos(call, *tapped, delivery->info);
    return result;
  }

  *taken = delivery.has_value();
  if (!delivery) return RMW_RET_OK;
  if (!message.write(delivery->payload, tapped->input)) call->reject(tapped->id);
  delivery->values.resize(extras.values.size());
  delivery->info.resize(extras.info_bytes);
  for (size_t i = 0; i < extras.values.size(); i++) *extras.values[i] = delivery->values[i];
  std::memcpy(extras.info, delivery->info.data(), extras.info_bytes);
  return RMW_RET_OK;
}

template <typename Message, typename Live>
rmw_ret_t send_tapped(const void* handle, const Message& message, const rmw_request_id_t* answered,
                      int64_t* sequence, Live live) {
  Call call;
  std::shared_ptr<const Tapped> tapped = call ? Handles::all().find(Handles::of(handle)) : nullptr;
  if (!tapped) return live();
  // A live message leaves first, and is logged while it travels. A request must be logged before its
  // response.
  bool leaves_first = !call->is_isolated() && sequence == nullptr;
  rmw_ret_t result = leaves_first ? live() : RMW_RET_OK;
  Delivery sent = message.read(call, *tapped, tapped->output);
  if (answered != nullptr) {
    sent.values = {answered->sequence_number};
    sent.info = bytes_of(answered->writer_guid);
  }
  int64_t number = call->output(tapped->id, sent, [&] {
    if (!leaves_first) result = live();
    return sequence == nullptr ? 0 : *sequence;
  });
  if (sequence != nullptr) *sequence = number;
  return result;
}

size_t status_bytes(rmw_event_type_t type) {
  switch (type) {
    case RMW_EVENT_LIVELINESS_CHANGED:
      return sizeof(rmw_liveliness_changed_status_t);
    case RMW_EVENT_LIVELINESS_LOST:
      return sizeof(rmw_liveliness_lost_status_t);
    case RMW_EVENT_REQUESTED_DEADLINE_MISSED:
      return sizeof(rmw_requested_deadline_missed_status_t);
    case RMW_EVENT_OFFERED_DEADLINE_MISSED:
      return sizeof(rmw_offered_deadline_missed_status_t);
    case RMW_EVENT_REQUESTED_QOS_INCOMPATIBLE:
    case RMW_EVENT_OFFERED_QOS_INCOMPATIBLE:
      return sizeof(rmw_qos_incompatible_event_status_t);
    case RMW_EVENT_MESSAGE_LOST:
      return sizeof(rmw_message_lost_status_t);
#if __has_include("rmw/events_statuses/matched.h")
    case RMW_EVENT_PUBLICATION_MATCHED:
    case RMW_EVENT_SUBSCRIPTION_MATCHED:
      return sizeof(rmw_matched_status_t);
    case RMW_EVENT_PUBLISHER_INCOMPATIBLE_TYPE:
    case RMW_EVENT_SUBSCRIPTION_INCOMPATIBLE_TYPE:
      return sizeof(rmw_incompatible_type_status_t);
#endif
    default:
      return 0;
  }
}

}  // namespace
}  // namespace reprise

using namespace reprise;

HOOK rmw_ret_t rmw_take_with_info(const rmw_subscription_t* subscription, void* message, bool* taken,
                                  rmw_message_info_t* info, rmw_subscription_allocation_t* allocation) {
  return take_tapped(Handles::of(subscription), Typed{message}, extras_of(info, subscription), taken, [&] {
    return REAL(rmw_take_with_info)(subscription, message, taken, info, allocation);
  });
}

HOOK rmw_ret_t rmw_take_serialized_message_with_info(const rmw_subscription_t* subscription,
                                                     rmw_serialized_message_t* message, bool* taken,
                                                     rmw_message_info_t* info,
                                                     rmw_subscription_allocation_t* allocation) {
  return take_tapped(
      Handles::of(subscription), Serialized{message}, extras_of(info, subscription), taken, [&] {
        return REAL(rmw_take_serialized_message_with_info)(subscription, message, taken, info, allocation);
      });
}

HOOK rmw_ret_t rmw_take_request(const rmw_service_t* service, rmw_service_info_t* info, void* request,
                                bool* taken) {
  return take_tapped(Handles::of(service), Typed{request}, extras_of(info), taken,
                     [&] { return REAL(rmw_take_request)(service, info, request, taken); });
}

HOOK rmw_ret_t rmw_take_response(const rmw_client_t* client, rmw_service_info_t* info, void* response,
                                 bool* taken) {
  return take_tapped(Handles::of(client), Typed{response}, extras_of(info), taken,
                     [&] { return REAL(rmw_take_response)(client, info, response, taken); });
}

HOOK rmw_ret_t rmw_take_event(const rmw_event_t* event, void* status, bool* taken) {
  return take_tapped(Handles::of(event), NoMessage{}, {{}, status, status_bytes(event->event_type)}, taken,
                     [&] { return REAL(rmw_take_event)(event, status, taken); });
}

HOOK rmw_ret_t rmw_publish(const rmw_publisher_t* publisher, const void* message,
                           rmw_publisher_allocation_t* allocation) {
  return send_tapped(publisher, Typed{const_cast<void*>(message)}, nullptr, nullptr,
                     [&] { return REAL(rmw_publish)(publisher, message, allocation); });
}

HOOK rmw_ret_t rmw_publish_serialized_message(const rmw_publisher_t* publisher,
                                              const rmw_serialized_message_t* message,
                                              rmw_publisher_allocation_t* allocation) {
  return send_tapped(publisher, Serialized{const_cast<rmw_serialized_message_t*>(message)}, nullptr, nullptr,
                     [&] { return REAL(rmw_publish_serialized_message)(publisher, message, allocation); });
}

HOOK rmw_ret_t rmw_send_request(const rmw_client_t* client, const void* request, int64_t* sequence) {
  return send_tapped(client, Typed{const_cast<void*>(request)}, nullptr, sequence,
                     [&] { return REAL(rmw_send_request)(client, request, sequence); });
}

HOOK rmw_ret_t rmw_send_response(const rmw_service_t* service, rmw_request_id_t* answered, void* response) {
  return send_tapped(service, Typed{response}, answered, nullptr,
                     [&] { return REAL(rmw_send_response)(service, answered, response); });
}
