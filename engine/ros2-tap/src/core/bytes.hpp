// Little-endian numbers in byte strings, for MCAP and CDR alike.
#pragma once

#include <cstdint>
#include <cstring>
#include <string>
#include <string_view>

namespace reprise {

static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "the tap needs a little-endian machine");

template <typename... Numbers>
void put(std::string& out, Numbers... values) {
  char bytes[(sizeof values + ...)];
  char* end = bytes;
  ((std::memcpy(end, &values, sizeof values), end += sizeof values), ...);
  out.append(bytes, sizeof bytes);
}

inline void put_prefixed(std::string& out, std::string_view bytes) {
  put(out, static_cast<uint32_t>(bytes.size()));
  out.append(bytes);
}

// FNV-1a, because the value is stored.
inline int64_t hash_of(std::string_view bytes) {
  uint64_t hash = 0xcbf29ce484222325;
  for (unsigned char byte : bytes) hash = (hash ^ byte) * 0x100000001b3;
  return static_cast<int64_t>(hash);
}

// Reads from the front. Past the end it throws std::out_of_range.
class ByteReader {
 public:
  explicit ByteReader(std::string_view bytes) : bytes_(bytes) {}

  bool at_end() const { return offset_ == bytes_.size(); }

  std::string_view take(size_t size_bytes) {
    (void)bytes_.substr(offset_ + size_bytes);
    offset_ += size_bytes;
    return bytes_.substr(offset_ - size_bytes, size_bytes);
  }

  template <typename Number>
  Number get() {
    Number value;
    std::memcpy(&value, take(sizeof value).data(), sizeof value);
    return value;
  }

  std::string_view get_prefixed() { return take(get<uint32_t>()); }

  void align(size_t size_bytes) { take(-offset_ % size_bytes); }

 private:
  std::string_view bytes_;
  size_t offset_ = 0;
};

}  // namespace reprise
