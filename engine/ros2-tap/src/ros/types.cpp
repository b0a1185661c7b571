#include "types.hpp"

#include <dlfcn.h>

#include <set>

#include "hook.hpp"
#include "rcutils/error_handling.h"
#include "rosidl_typesupport_introspection_c/field_types.h"
#include "rosidl_typesupport_introspection_c/message_introspection.h"
#include "rosidl_typesupport_introspection_c/service_introspection.h"
#include "rosidl_typesupport_introspection_cpp/message_introspection.hpp"
#include "rosidl_typesupport_introspection_cpp/service_introspection.hpp"

namespace reprise {
namespace {

// By rosidl's type ids.
constexpr const char* kPrimitives[] = {"",       "float32", "float64", "long_double", "char",   "wchar",
                                       "bool",   "byte",    "uint8",   "int8",        "uint16", "int16",
                                       "uint32", "int32",   "uint64",  "int64",       "string", "wstring"};

bool is_cpp(const std::string& identifier) {
  return identifier.size() > 4 && identifier.substr(identifier.size() - 4) == "_cpp";
}

template <typename Support>
const void* introspect(const Support* support) {
  const Support* found =
      support->func(support, is_cpp(support->typesupport_identifier) ? "rosidl_typesupport_introspection_cpp"
                                                                     : "rosidl_typesupport_introspection_c");
  if (found == nullptr) REAL(rcutils_reset_error)();
  return found == nullptr ? nullptr : found->data;
}

// A namespace is "std_msgs::msg" in C++ and "std_msgs__msg" in C.
std::string qualified(std::string space, const char* separator, const std::string& name) {
  return space.replace(std::min(space.find("::"), space.find("__")), 2, separator) + separator + name;
}

template <typename Members>
std::string short_name(const Members& type) {
  std::string name = qualified(type.message_namespace_, "/", type.message_name_);
  return name.substr(0, name.find('/') + 1) + type.message_name_;
}

template <typename Members>
std::string definition_of(const Members& type, std::set<std::string>& defined) {
  std::string own;
  std::string nested;
  for (uint32_t i = 0; i < type.member_count_; i++) {
    const auto& field = type.members_[i];
    if (field.type_id_ == rosidl_typesupport_introspection_c__ROS_TYPE_MESSAGE) {
      const auto& inner = *static_cast<const Members*>(field.members_->data);
      own += short_name(inner);
      if (defined.insert(short_name(inner)).second) {
        nested += std::string(80, '=') + "\nMSG: " + short_name(inner) + "\n" + definition_of(inner, defined);
      }
    } else {
      own += kPrimitives[field.type_id_];
      if (field.string_upper_bound_ > 0) own += "<=" + std::to_string(field.string_upper_bound_);
    }
    if (field.is_array_) {
      own += std::string(field.is_upper_bound_ ? "[<=" : "[") +
             (field.array_size_ > 0 ? std::to_string(field.array_size_) : "") + "]";
    }
    own += std::string(" ") + field.name_ + "\n";
  }
  return own + nested;
}

template <typename Members>
MessageType described(const rosidl_message_type_support_t* support, const void* members) {
  const auto& type = *static_cast<const Members*>(members);
  std::set<std::string> defined;
  return {{support, members, cdr_writer(members, is_cpp(support->typesupport_identifier))},
          qualified(type.message_namespace_, "/", type.message_name_),
          definition_of(type, defined)};
}

template <typename Members>
std::string symbol_name(const void* members) {
  const auto& service = *static_cast<const Members*>(members);
  return qualified(service.service_namespace_, "__", service.service_name_);
}

}  // namespace

MessageType message_type(const rosidl_message_type_support_t* support) {
  const void* members = introspect(support);
  if (members == nullptr) return {};
  return is_cpp(support->typesupport_identifier)
             ? described<rosidl_typesupport_introspection_cpp::MessageMembers>(support, members)
             : described<rosidl_typesupport_introspection_c__MessageMembers>(support, members);
}

// The library that has the service's type support has those of its messages, which every rmw can serialize.
MessageType service_part(const rosidl_service_type_support_t* support, const std::string& part) {
  const void* members = introspect(support);
  Dl_info library;
  if (members == nullptr || dladdr(support, &library) == 0) return {};
  std::string identifier = support->typesupport_identifier;
  std::string symbol =
      identifier + "__get_message_type_support_handle__" +
      (is_cpp(identifier) ? symbol_name<rosidl_typesupport_introspection_cpp::ServiceMembers>(members)
                          : symbol_name<rosidl_typesupport_introspection_c__ServiceMembers>(members)) +
      "_" + part;
  void* getter = dlsym(dlopen(library.dli_fname, RTLD_LAZY | RTLD_NOLOAD), symbol.c_str());
  return getter == nullptr
             ? MessageType{}
             : message_type(reinterpret_cast<const rosidl_message_type_support_t* (*)()>(getter)());
}

}  // namespace reprise
