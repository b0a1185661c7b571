// The JSON of the START request and its reply. The client depends on no library, so that any build can use
// it.
#pragma once

#include <cstdlib>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace reprise::detail {

/// A view of one value. Only Reprise writes what this reads, so the text is taken to be valid.
class Json {
 public:
  /// The value at the start of the text, which must outlive this.
  explicit Json(std::string_view text) {
    text.remove_prefix(text.find_first_not_of(kBetweenValues));
    std::size_t end = 0;
    int depth = 0;
    do {
      const char next = text.at(end++);
      if (next == '"') {
        while (text.at(end) != '"') end += text[end] == '\\' ? 2u : 1u;
        end++;
      } else if (next == '[' || next == '{') {
        depth++;
      } else if (next == ']' || next == '}') {
        depth--;
      } else if (depth == 0) {
        end = text.find_first_of(",]} \r\n");
      }
    } while (depth > 0);
    source_ = text.substr(0, end);
  }

  std::string_view source() const { return source_; }
  bool is_object() const { return source_[0] == '{'; }
  bool is_list() const { return source_[0] == '['; }
  bool is_text() const { return source_[0] == '"'; }
  bool is_flag() const { return source_ == "true" || source_ == "false"; }
  bool is_number() const { return !is_object() && !is_list() && !is_text() && !is_flag(); }

  /// The protocol sends NaN as null.
  double number() const {
    return std::strtod(source_ == "null" ? "nan" : std::string(source_).c_str(), nullptr);
  }

  std::string text() const {
    static constexpr std::string_view kEscapes = "bfnrt";
    std::string plain;
    for (std::size_t i = 1; i + 1 < source_.size(); i++) {
      if (source_[i] != '\\') {
        plain += source_[i];
      } else if (source_[++i] == 'u') {
        unsigned long point = code_unit(i + 1);
        i += 4;
        if (point >> 10 == 0xd800 >> 10 && source_.substr(i + 1, 2) == "\\u") {
          point = 0x10000 + ((point & 0x3ff) << 10 | (code_unit(i + 3) & 0x3ff));
          i += 6;
        }
        append_utf8(plain, point);
      } else {
        const std::size_t escape = kEscapes.find(source_[i]);
        plain += escape == kEscapes.npos ? source_[i] : "\b\f\n\r\t"[escape];
      }
    }
    return plain;
  }

  /// A list's elements, or an object's keys and values in turn.
  std::vector<Json> parts() const {
    std::vector<Json> found;
    for (std::string_view rest = source_.substr(1);
         rest.find_first_not_of(kBetweenValues) + 1 < rest.size();) {
      const std::string_view part = found.emplace_back(rest).source_;
      rest.remove_prefix(static_cast<std::size_t>(part.data() - rest.data()) + part.size());
    }
    return found;
  }

  Json member(std::string_view key) const {
    const std::vector<Json> members = parts();
    for (std::size_t i = 0; i < members.size(); i += 2) {
      if (members[i].text() == key) return members[i + 1];
    }
    throw std::runtime_error("the START request has no " + std::string(key));
  }

 private:
  static constexpr const char* kBetweenValues = ",: \t\r\n";

  unsigned long code_unit(std::size_t offset) const {
    return std::strtoul(std::string(source_.substr(offset, 4)).c_str(), nullptr, 16);
  }

  static void append_utf8(std::string& text, unsigned long point) {
    int following = point < 0x80 ? 0 : point < 0x800 ? 1 : point < 0x10000 ? 2 : 3;
    text += static_cast<char>((following == 0 ? 0 : 0xff80u >> following) | point >> 6 * following);
    while (following-- > 0) text += static_cast<char>(0x80 | (point >> 6 * following & 0x3f));
  }

  std::string_view source_;
};

inline std::string to_json(std::string_view text) {
  std::string json = "\"";
  for (const char next : text) {
    if (next == '"' || next == '\\' || static_cast<unsigned char>(next) < ' ') {
      json += "\\u00";
      json += "0123456789abcdef"[next >> 4];
      json += "0123456789abcdef"[next & 15];
    } else {
      json += next;
    }
  }
  return json += '"';
}

/// Adds an element to the inside of a JSON list.
inline void append_element(std::string& list, const std::string& element) {
  if (!list.empty()) list += ',';
  list += element;
}

}  // namespace reprise::detail
