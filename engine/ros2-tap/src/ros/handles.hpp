// Which entity each of ROS's handles is. A handle that is not here, such as the middleware's own, is not
// tapped.
#pragma once

#include <atomic>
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
    entries_[key] = std::make_shared<const Tapped>(std::move(tapped));
    version_++;
  }

  // Null for a handle that is not tapped.
  std::shared_ptr<const Tapped> find(Key key) {
    std::lock_guard lock(mutex_);
    auto entry = entries_.find(key);
    return entry == entries_.end() ? nullptr : entry->second;
  }

  // Every wait asks this of all its entities, so each thread keeps its answers until a handle comes or goes.
  std::optional<Id> id_of(Key key) {
    struct Answer {
      Key key{};
      uint64_t version = 0;
      std::optional<Id> id{};
    };
    constexpr size_t kAnswers = 127;
    static thread_local Answer answers[kAnswers];
    Answer& answer = answers[(reinterpret_cast<uintptr_t>(key.first) + key.second) % kAnswers];
    if (uint64_t version = version_; answer.key != key || answer.version != version) {
      std::shared_ptr<const Tapped> tapped = find(key);
      answer = {key, version, tapped ? std::optional(tapped->id) : std::nullopt};
    }
    return answer.id;
  }

  void remove(Key key) {
    std::lock_guard lock(mutex_);
    version_ += entries_.erase(key);
  }

 private:
  std::mutex mutex_;
  std::map<Key, std::shared_ptr<const Tapped>> entries_;
  std::atomic<uint64_t> version_{1};
};

}  // namespace reprise
