// Little-endian CDR, for events and for ROS messages.
#pragma once

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <string_view>

namespace reprise {

constexpr std::string_view kCdrHeader("\0\1\0\0", 4);

// Writes what follows the header, from whose end CDR aligns. With no buffer it only measures.
struct CdrCursor {
  uint8_t* body;
  size_t offset = 0;

  void write_zeros(size_t count) {
    if (body != nullptr) std::fill_n(body + offset, count, 0);
    offset += count;
  }

  void write(const void* items, size_t count, size_t item_bytes) {
    if (count == 0) return;
    write_zeros(-offset & (item_bytes - 1));
    if (body != nullptr) std::memcpy(body + offset, items, count * item_bytes);
    offset += count * item_bytes;
  }

  void write_length(size_t count) {
    auto length = static_cast<uint32_t>(count);
    write(&length, 1, sizeof length);
  }

  template <typename Sequence>
  void write_sequence(const Sequence& items) {
    write_length(items.size());
    write(items.data(), items.size(), sizeof items[0]);
  }

  void write_string(const char* text, size_t size_bytes) {
    write_length(size_bytes + 1);
    write(text, size_bytes, 1);
    write_zeros(1);
  }
};

}  // namespace reprise
