// From a type support to a type's name and definition.
#pragma once

#include <string>

#include "rosidl_runtime_c/message_type_support_struct.h"
#include "rosidl_runtime_c/service_type_support_struct.h"

namespace reprise {

struct MessageType {
  // Null where the type has no introspection, or the messages of a service were not found.
  const rosidl_message_type_support_t* support = nullptr;
  std::string name;
  std::string definition;
};

MessageType message_type(const rosidl_message_type_support_t* support);
// The part is "Request" or "Response".
MessageType service_part(const rosidl_service_type_support_t* support, const std::string& part);

}  // namespace reprise
