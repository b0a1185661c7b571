// Which entity each of ROS's handles is. A handle that is not here, such as the middleware's own, is not
// tapped.
#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <set>

#include "../core/event.hpp"
#include "buffers.hpp"
#include "rmw/event.h"
#include "rmw/types.h"
#include "types.hpp"

namespace reprise {

// The publishers that a subscription has heard from.
struct Senders {
  const rmw_node_t* node;
  std::string topic;
  std::mutex mutex{};
  std::set<std::string> gids{};
};

struct Tapped {
  Id id = kNone;
  Codec input{};
  Codec output{};
  // The name that the middleware gave the handle, and frees, while the handle shows the real one.
  const char* hidden_name = nullptr;
  bool loads_components = false;
  std::shared_ptr<Buffers> buffers{};
  // For a live subscription.
  std::shared_ptr<Senders> senders{};
};

class Handles {
 public:
  // A QoS event goes by its owner's data and its type.
  using Key = std::pair<const void*, int>;
  static Key of(const void* handle) { return {handle, -1}; }
  static Key of(const rmw_event_t* event) { return {event->data, event->event_type}; }

  // It is never destroyed, because hooks run until the process is gone.
  static Handles& all() {
    static auto* handles = new Handles;
    return *handles;
  }

  void add(Key key, Tapped tapped) {
    std::lock_guard lock(mutex_);
    entries_[key] = tapped;
  }

  std::optional<Tapped> find(Key key) {
    std::lock_guard lock(mutex_);
    auto entry = entries_.find(key);
    return entry == entries_.end() ? std::nullopt : std::optional(entry->second);
  }

  void remove(Key key) {
    std::lock_guard lock(mutex_);
    entries_.erase(key);
  }

 private:
  std::mutex mutex_;
  std::map<Key, Tapped> entries_;
};

}  // namespace reprise
