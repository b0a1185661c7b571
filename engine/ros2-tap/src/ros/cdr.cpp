#include "cdr.hpp"

#include <algorithm>
#include <cstdlib>
#include <string>
#include <type_traits>

#include "../core/cdr_cursor.hpp"
#include "../core/direct_write.hpp"
#include "rosidl_runtime_c/string.h"
#include "rosidl_typesupport_introspection_c/field_types.h"
#include "rosidl_typesupport_introspection_c/message_introspection.h"
#include "rosidl_typesupport_introspection_cpp/message_introspection.hpp"

namespace reprise {
namespace {

using CMembers = rosidl_typesupport_introspection_c__MessageMembers;
using CppMembers = rosidl_typesupport_introspection_cpp::MessageMembers;

constexpr uint8_t kBoolean = rosidl_typesupport_introspection_c__ROS_TYPE_BOOLEAN;
constexpr uint8_t kString = rosidl_typesupport_introspection_c__ROS_TYPE_STRING;
constexpr uint8_t kMessage = rosidl_typesupport_introspection_c__ROS_TYPE_MESSAGE;
// By rosidl's type ids. 0 for what is no plain number.
constexpr size_t kNumberBytes[kMessage + 1] = {0, 4, 8, 0, 1, 0, 1, 1, 1, 1, 2, 2, 4, 4, 8, 8};

template <typename Members>
void write_message(const Members& type, const void* message, CdrCursor& out) {
  constexpr bool kIsCpp = std::is_same_v<Members, CppMembers>;
  using String = std::conditional_t<kIsCpp, std::string, rosidl_runtime_c__String>;
  for (uint32_t i = 0; i < type.member_count_; i++) {
    const auto& field = type.members_[i];
    const void* value = static_cast<const char*>(message) + field.offset_;
    const void* items = value;
    size_t count = field.is_array_ ? field.array_size_ : 1;
    if (field.is_array_ && (field.array_size_ == 0 || field.is_upper_bound_)) {
      count = field.size_function(value);
      out.write_length(count);
      if (kIsCpp && field.type_id_ == kBoolean) {
        // std::vector<bool> packs its items into bits.
        for (size_t item = 0; item < count; item++) {
          bool flag = false;
          field.fetch_function(value, item, &flag);
          out.write(&flag, 1, 1);
        }
        continue;
      }
      items = count == 0 ? nullptr : field.get_const_function(value, 0);
    }

    if (field.type_id_ == kMessage) {
      const auto& inner = *static_cast<const Members*>(field.members_->data);
      for (size_t item = 0; item < count; item++)
        write_message(inner, static_cast<const char*>(items) + item * inner.size_of_, out);
    } else if (field.type_id_ == kString) {
      for (const String *text = static_cast<const String*>(items), *end = text + count; text != end; text++) {
        if constexpr (kIsCpp) {
          out.write_string(text->data(), text->size());
        } else {
          out.write_string(text->data, text->size);
        }
      }
    } else {
      out.write(items, count, kNumberBytes[field.type_id_]);
    }
  }
}

template <typename Members>
bool write_cdr(const void* members, const void* message, rmw_serialized_message_t& cdr) {
  const auto& type = *static_cast<const Members*>(members);
  CdrCursor measure{nullptr};
  write_message(type, message, measure);
  size_t size_bytes = kCdrHeader.size() + measure.offset;
  if (cdr.buffer_capacity < size_bytes) {
    std::free(cdr.buffer);
    // With room to spare, so that messages whose size varies, as compressed pictures do, seldom need a new
    // one.
    size_t capacity_bytes = size_bytes + size_bytes / 4;
    cdr.buffer = static_cast<uint8_t*>(allocate_payload(capacity_bytes));
    cdr.buffer_capacity = cdr.buffer == nullptr ? 0 : capacity_bytes;
    if (cdr.buffer == nullptr) return false;
  }
  std::copy(kCdrHeader.begin(), kCdrHeader.end(), cdr.buffer);
  CdrCursor out{cdr.buffer + kCdrHeader.size()};
  write_message(type, message, out);
  cdr.buffer_length = size_bytes;
  return true;
}

template <typename Members>
bool is_plain(const void* members) {
  const auto& type = *static_cast<const Members*>(members);
  for (uint32_t i = 0; i < type.member_count_; i++) {
    const auto& field = type.members_[i];
    if (field.type_id_ == kMessage
            ? !is_plain<Members>(field.members_->data)
            : field.type_id_ != kString && (field.type_id_ > kMessage || kNumberBytes[field.type_id_] == 0)) {
      return false;
    }
  }
  return true;
}

}  // namespace

CdrWriter cdr_writer(const void* members, bool is_cpp) {
  if (is_cpp) return is_plain<CppMembers>(members) ? write_cdr<CppMembers> : nullptr;
  return is_plain<CMembers>(members) ? write_cdr<CMembers> : nullptr;
}

}  // namespace reprise
