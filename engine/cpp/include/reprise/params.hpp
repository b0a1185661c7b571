// A node's parameters.
#pragma once

#include <limits>
#include <reprise/detail/json.hpp>
#include <reprise/detail/link.hpp>
#include <utility>

namespace reprise {
namespace detail {
class Session;

/// What all groups of one node's parameters share.
struct GivenParams {
  const Link& link;
  /// Dotted names and their values, in turn.
  std::vector<Json> members;
  /// The inside of a JSON list of names.
  std::string asked{};
  bool constructing = true;
};
}  // namespace detail

/// A node's `params` from the graph, to be read in its constructor. A value of the wrong kind, a missing one
/// that has no default, and one that the node never asks for each stop the run. A nested parameter is named
/// with dots, as in number("pid.kp"), or read from a group().
class Params {
 public:
  bool has(const std::string& name) const { return find(name) != nullptr || !group(name).names().empty(); }

  double number(const std::string& name) const { return value(name, &Json::is_number, "a number").number(); }
  double number(const std::string& name, double fallback) const {
    return has(name) ? number(name) : fallback;
  }

  int integer(const std::string& name) const {
    static constexpr const char* kWanted = "a whole number that fits 32 bits";
    const Json given = value(name, &Json::is_number, kWanted);
    const double exact = given.number();
    const bool fits = exact >= std::numeric_limits<int>::min() && exact <= std::numeric_limits<int>::max();
    if (!fits || exact < static_cast<int>(exact) || exact > static_cast<int>(exact)) {
      refuse_kind(name, &given, kWanted);
    }
    return static_cast<int>(exact);
  }
  int integer(const std::string& name, int fallback) const { return has(name) ? integer(name) : fallback; }

  bool flag(const std::string& name) const {
    return value(name, &Json::is_flag, "true or false").source() == "true";
  }
  bool flag(const std::string& name, bool fallback) const { return has(name) ? flag(name) : fallback; }

  std::string text(const std::string& name) const {
    return value(name, &Json::is_text, "text, in quotes").text();
  }
  std::string text(const std::string& name, const std::string& fallback) const {
    return has(name) ? text(name) : fallback;
  }

  std::vector<double> numbers(const std::string& name) const {
    std::vector<double> all;
    for (const Json& element : list(name, &Json::is_number, "a list of numbers"))
      all.push_back(element.number());
    return all;
  }

  std::vector<std::string> texts(const std::string& name) const {
    std::vector<std::string> all;
    for (const Json& element : list(name, &Json::is_text, "a list of texts")) all.push_back(element.text());
    return all;
  }

  /// The parameters nested under this name. It is empty if the graph gives none.
  Params group(const std::string& name) const { return Params(*given_, prefix_ + name + "."); }

  /// A list of mappings that the graph must give, with a group for each.
  std::vector<Params> groups(const std::string& name) const {
    static constexpr const char* kWanted = "a list of mappings";
    const Params items = group(name);
    std::vector<Params> all;
    for (std::size_t count = items.names().size(); all.size() < count;) {
      all.push_back(items.group(std::to_string(all.size())));
      if (all.back().names().empty()) refuse_kind(name, nullptr, kWanted);
    }
    if (all.empty()) list(name, &Json::is_object, kWanted);
    return all;
  }

  /// The keys at this level, in the graph's order.
  std::vector<std::string> names() const {
    require_constructing();
    std::vector<std::string> keys;
    for (std::size_t i = 0; i < given_->members.size(); i += 2) {
      const std::string name = given_->members[i].text();
      if (name.compare(0, prefix_.size(), prefix_) != 0) continue;
      std::string key = name.substr(prefix_.size(), name.find('.', prefix_.size()) - prefix_.size());
      bool is_new = true;
      for (const std::string& earlier : keys) is_new = is_new && earlier != key;
      if (is_new) keys.push_back(std::move(key));
    }
    return keys;
  }

 private:
  friend class detail::Session;
  using Json = detail::Json;
  using Kind = bool (Json::*)() const;

  Params(detail::GivenParams& given, std::string prefix) : given_(&given), prefix_(std::move(prefix)) {}

  void require_constructing() const {
    if (!given_->constructing) throw std::logic_error("parameters must be read in the node's constructor");
  }

  const Json* find(const std::string& name) const {
    require_constructing();
    const std::string dotted = prefix_ + name;
    detail::append_element(given_->asked, detail::to_json(dotted));
    for (std::size_t i = 0; i < given_->members.size(); i += 2) {
      if (given_->members[i].text() == dotted) return &given_->members[i + 1];
    }
    return nullptr;
  }

  Json value(const std::string& name, Kind is_kind, const char* wanted) const {
    if (!has(name)) {
      std::string problem = "needs the parameter `";
      problem.append(prefix_).append(name).append("`. Add it under that node's params in the graph");
      for (std::size_t i = 0; i < given_->members.size(); i += 2) {
        problem.append(i == 0 ? ", which has: " : ", ").append(given_->members[i].text());
      }
      refuse(problem);
    }
    const Json* given = find(name);
    if (given == nullptr || !(given->*is_kind)()) refuse_kind(name, given, wanted);
    return *given;
  }

  std::vector<Json> list(const std::string& name, Kind is_kind, const char* wanted) const {
    std::vector<Json> elements = value(name, &Json::is_list, wanted).parts();
    for (const Json& element : elements) {
      if (!(element.*is_kind)()) refuse_kind(name, &element, wanted);
    }
    return elements;
  }

  /// `given` is null for a name that has nested parameters.
  [[noreturn]] void refuse_kind(const std::string& name, const Json* given, const char* wanted) const {
    std::string problem = "needs `";
    problem.append(prefix_).append(name).append("` to be ").append(wanted).append(", but is given ");
    if (given == nullptr || given->is_list()) {
      problem.append(given == nullptr ? "nested parameters" : "a list");
    } else if (given->is_text()) {
      problem.append("the text `").append(given->text()).append("`");
    } else {
      problem.append("`").append(given->source()).append("`");
    }
    refuse(problem);
  }

  /// Throws nothing, since a `catch` in the node must not be able to hide that the graph does not fit.
  [[noreturn]] void refuse(const std::string& problem) const {
    given_->link.reply(detail::Request::kStart,
                       "{\"protocol\":1,\"refusal\":" + detail::to_json(problem) + "}");
    std::string ignored;
    given_->link.receive(ignored);
    ::_exit(0);
  }

  detail::GivenParams* given_;
  std::string prefix_;
};

}  // namespace reprise
