// From a type support to a type's name and definition.
#pragma once

#include <string>

#include "cdr.hpp"
#include "rosidl_runtime_c/message_type_support_struct.h"
#include "rosidl_runtime_c/service_type_support_struct.h"

namespace reprise {

struct Codec {
  // Null where the type has no introspection, or the messages of a service were not found.
  const rosidl_message_type_support_t* support = nullptr;
  const void* members = nullptr;
  // Null where only the middleware can serialize it.
  CdrWriter write = nullptr;
};

struct MessageType : Codec {
  std::string name;
  std::string definition;
};

MessageType message_type(const rosidl_message_type_support_t* support);
// The part is "Request" or "Response".
MessageType service_part(const rosidl_service_type_support_t* support, const std::string& part);

}  // namespace reprise
