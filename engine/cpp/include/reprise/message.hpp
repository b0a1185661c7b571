// What the generated message headers are made of.
#pragma once

#include <array>
#include <cstdint>
#include <limits>
#include <string>
#include <vector>

namespace reprise {

/// Each generated header specializes this for its struct, with the type's `name`, the `definition_hash`
/// that it was generated from, and `visit(message, visitor)`, which calls `visitor(name, field)` in order.
template <class Message>
struct MessageTraits {
  static constexpr bool is_message = false;
};

}  // namespace reprise
