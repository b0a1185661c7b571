// What a node saves its state to, and restores it from.
#pragma once

#include <reprise/detail/codec.hpp>

namespace reprise {
namespace detail {
class Session;
}

class StateWriter {
 public:
  /// Each value is a number, a bool, an enum, a string or a message; or a standard container, array,
  /// pair or optional of those.
  template <class... Values>
  void write(const Values&... values) {
    (out_.write(values), ...);
  }

  /// For memory without pointers or padding, such as the coefficients of a matrix.
  void write_bytes(const void* data, std::size_t size) { out_.raw(data, size); }

 private:
  friend class detail::Session;
  detail::Writer out_{false};
};

/// Gives back what a StateWriter was given, in the same order and as the same types.
class StateReader {
 public:
  explicit StateReader(std::string_view state) : in_(state) {}

  template <class... Values>
  void read(Values&... values) {
    (in_.read(values), ...);
  }

  void read_bytes(void* data, std::size_t size) { in_.raw(data, size); }

  /// Whether all has been read. It tells a state that was saved before a member was added.
  bool at_end() const { return in_.remaining() == 0; }

 private:
  detail::Reader in_;
};

}  // namespace reprise
