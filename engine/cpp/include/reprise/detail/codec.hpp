// Values as the node protocol lays them out. Saved states use the same layout.
#pragma once

#include <cstring>
#include <optional>
#include <reprise/message.hpp>
#include <stdexcept>
#include <string_view>
#include <type_traits>
#include <utility>

static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "Reprise needs a little-endian processor");

namespace reprise::detail {

constexpr std::size_t kMaxPacketBytes = std::size_t{1} << 30;
constexpr std::size_t kArrayAlignment = 8;

template <class T>
constexpr bool kIsNumber = std::is_arithmetic_v<T> && !std::is_same_v<T, bool>;
template <class T>
constexpr bool kIsPair = false;
template <class First, class Second>
inline constexpr bool kIsPair<std::pair<First, Second>> = true;
template <class T>
constexpr bool kIsOptional = false;
template <class T>
inline constexpr bool kIsOptional<std::optional<T>> = true;
template <class T>
constexpr bool kIsFixedArray = false;
template <class T, std::size_t N>
inline constexpr bool kIsFixedArray<std::array<T, N>> = true;
template <class T>
constexpr bool kIsNumberArray = false;
template <class T, std::size_t N>
inline constexpr bool kIsNumberArray<std::array<T, N>> = kIsNumber<T>;
template <class T>
inline constexpr bool kIsNumberArray<std::vector<T>> = kIsNumber<T>;
template <class T, class = void>
constexpr bool kIsContainer = false;
template <class T>
inline constexpr bool kIsContainer<T, std::void_t<decltype(std::declval<T&>().clear())>> = true;

/// A container's element, with a key that can be assigned.
template <class T>
struct Assignable {
  using type = T;
};
template <class Key, class Value>
struct Assignable<std::pair<const Key, Value>> {
  using type = std::pair<Key, Value>;
};

inline bool is_utf8(std::string_view text) {
  for (std::size_t i = 0; i < text.size();) {
    const auto lead = static_cast<unsigned char>(text[i++]);
    if (lead < 0x80) continue;
    if (lead < 0xc2 || lead > 0xf4) return false;
    const unsigned following = lead < 0xe0 ? 1 : lead < 0xf0 ? 2 : 3;
    std::uint32_t point = lead & (0x3fu >> following);
    for (unsigned left = following; left > 0; left--, i++) {
      if (i == text.size() || (text[i] & 0xc0) != 0x80) return false;
      point = point << 6 | static_cast<std::uint32_t>(text[i] & 0x3f);
    }
    const std::uint32_t least = following == 3 ? 0x10000 : following == 2 ? 0x800 : 0x80;
    if (point < least || point > 0x10ffff || (point >= 0xd800 && point < 0xe000)) return false;
  }
  return true;
}

class Writer {
 public:
  /// A recording holds only UTF-8 text. A saved state may hold any bytes in a string.
  explicit Writer(bool requires_utf8) : requires_utf8_(requires_utf8) {}

  std::string bytes;

  void raw(const void* data, std::size_t size) {
    if (bytes.size() + size > kMaxPacketBytes) {
      throw std::length_error("over 1 GiB was published or saved at once. Is that in an endless loop?");
    }
    if (size > 0) bytes.append(static_cast<const char*>(data), size);
  }

  template <class T>
  void write(const T& value) {
    if constexpr (std::is_arithmetic_v<T> || std::is_enum_v<T>) {
      raw(&value, sizeof value);
    } else if constexpr (std::is_same_v<T, std::string>) {
      if (requires_utf8_ && !is_utf8(value)) {
        throw std::invalid_argument("field `" + std::string(field_) +
                                    "` is not UTF-8. Put bytes in a uint8[]");
      }
      count(value.size());
      raw(value.data(), value.size());
    } else if constexpr (MessageTraits<T>::is_message) {
      MessageTraits<T>::visit(value, *this);
    } else if constexpr (kIsNumberArray<T>) {
      count(value.size());
      bytes.append(-bytes.size() % kArrayAlignment, '\0');
      raw(value.data(), value.size() * sizeof(typename T::value_type));
    } else if constexpr (kIsFixedArray<T> || kIsContainer<T>) {
      count(value.size());
      for (const auto& element : value) write<typename T::value_type>(element);
    } else if constexpr (kIsOptional<T>) {
      write(value.has_value());
      if (value) write(*value);
    } else {
      static_assert(kIsPair<T>, "Reprise cannot save this type whole. Write its members one by one");
      write(value.first);
      write(value.second);
    }
  }

  template <class T>
  void operator()(const char* field, const T& value) {
    field_ = field;
    write(value);
  }

 private:
  void count(std::size_t elements) { write(static_cast<std::uint32_t>(elements)); }

  bool requires_utf8_;
  const char* field_ = "";
};

class Reader {
 public:
  /// `bytes` must start where the writer's did, since arrays are aligned from there.
  explicit Reader(std::string_view bytes) : bytes_(bytes) {}

  std::size_t remaining() const { return bytes_.size() - offset_; }

  std::string_view take(std::size_t size) {
    if (size > remaining()) throw std::out_of_range("restore() read more than save() had written");
    offset_ += size;
    return bytes_.substr(offset_ - size, size);
  }

  void raw(void* data, std::size_t size) {
    if (size > 0) std::memcpy(data, take(size).data(), size);
  }

  template <class T>
  T next() {
    T value{};
    read(value);
    return value;
  }

  template <class T>
  void read(T& value) {
    if constexpr (std::is_same_v<T, bool>) {
      value = next<std::uint8_t>() != 0;
    } else if constexpr (std::is_arithmetic_v<T> || std::is_enum_v<T>) {
      raw(&value, sizeof value);
    } else if constexpr (std::is_same_v<T, std::string>) {
      value = take(count());
    } else if constexpr (MessageTraits<T>::is_message) {
      MessageTraits<T>::visit(value, *this);
    } else if constexpr (kIsNumberArray<T>) {
      const std::size_t elements = count();
      take(-offset_ % kArrayAlignment);
      const std::string_view packed = take(elements * sizeof(typename T::value_type));
      if constexpr (kIsFixedArray<T>) {
        require_length(elements, value.size());
      } else {
        value.resize(elements);
      }
      if (elements > 0) std::memcpy(value.data(), packed.data(), packed.size());
    } else if constexpr (kIsFixedArray<T>) {
      require_length(count(), value.size());
      for (auto& element : value) read(element);
    } else if constexpr (kIsContainer<T>) {
      value.clear();
      for (std::size_t left = count(); left > 0; left--) {
        value.insert(value.end(), next<typename Assignable<typename T::value_type>::type>());
      }
    } else if constexpr (kIsOptional<T>) {
      value.reset();
      if (next<bool>()) read(value.emplace());
    } else {
      static_assert(kIsPair<T>, "Reprise cannot restore this type whole. Read its members one by one");
      read(value.first);
      read(value.second);
    }
  }

  template <class T>
  void operator()(const char*, T& value) {
    read(value);
  }

 private:
  std::size_t count() { return next<std::uint32_t>(); }

  static void require_length(std::size_t found, std::size_t wanted) {
    if (found != wanted) throw std::out_of_range("restore() read an array that had another length in save()");
  }

  std::string_view bytes_;
  std::size_t offset_ = 0;
};

}  // namespace reprise::detail
