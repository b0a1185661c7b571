// Inputs and outputs as a node sees them. They are handles, which can be copied freely.
#pragma once

#include <chrono>
#include <reprise/detail/codec.hpp>

namespace reprise {
class Setup;
class Trigger;

namespace detail {

/// What the ports of one node share.
struct Firing {
  bool constructing = true;
  Writer reply{true};
  std::uint32_t published = 0;
};

inline thread_local bool is_in_tick = false;

struct Port {
  std::string name;
  const char* type = nullptr;
  const char* definition_hash = nullptr;
  Firing* firing = nullptr;
};

struct InputPort : Port {
  virtual ~InputPort() = default;
  virtual void receive(Reader& fire) = 0;

  int depth = 10;
  bool blocks = false;
  std::int64_t sample_ns = 0;
  bool optional = false;
  bool present = false;
  bool fresh = false;
  std::int64_t time_ns = 0;
};

template <class Message>
struct TypedInputPort final : InputPort {
  void receive(Reader& fire) override { fire.read(message); }
  Message message;
};

inline void require_constructing(const Firing* firing) {
  if (firing == nullptr || !firing->constructing) {
    throw std::logic_error("ports and the trigger must be declared in the node's constructor");
  }
}

inline void require_tick(const void* declared) {
  if (declared == nullptr) throw std::logic_error("this port was not made by node.input() or node.output()");
  if (!is_in_tick) throw std::logic_error("ports can be used only inside tick(), on its thread");
}

}  // namespace detail

template <class Message>
class Input {
 public:
  Input() = default;

  /// Up to this many messages wait: 10 by default, 64 at most.
  Input depth(int messages) const {
    settings().depth = messages;
    return *this;
  }
  /// The producer waits, instead of the oldest message being dropped.
  Input block_when_full() const {
    settings().blocks = true;
    return *this;
  }
  /// Accepts only messages at least this far apart.
  Input sample_every(std::chrono::nanoseconds gap) const {
    settings().sample_ns = gap.count();
    return *this;
  }
  /// The node may fire before the first message; ask is_present().
  Input optional() const {
    settings().optional = true;
    return *this;
  }

  /// The message for this tick. Copy it to keep it, because the next message takes its place.
  const Message& get() const {
    if (!is_present()) {
      throw std::logic_error("input '" + port_->name + "' has had no message yet; ask is_present() first");
    }
    return port_->message;
  }
  const Message& operator*() const { return get(); }
  const Message* operator->() const { return &get(); }

  /// False while an optional input has had no message.
  bool is_present() const {
    detail::require_tick(port_);
    return port_->present;
  }

  /// Whether no earlier tick was given this message.
  bool is_fresh() const { return is_present() && port_->fresh; }

  /// When the message was published, on the graph's clock.
  std::int64_t time_ns() const {
    get();
    return port_->time_ns;
  }

 private:
  friend class Setup;
  friend class Trigger;

  explicit Input(detail::TypedInputPort<Message>* port) : port_(port) {}

  detail::InputPort& settings() const {
    detail::require_constructing(port_ == nullptr ? nullptr : port_->firing);
    return *port_;
  }

  detail::TypedInputPort<Message>* port_ = nullptr;
};

template <class Message>
class Output {
 public:
  Output() = default;

  /// Takes the message's values now, so later changes to it do not count.
  void publish(const Message& message) const {
    detail::require_tick(firing_);
    // If writing throws and the node catches that, the reply must not hold half a message.
    struct Rollback {
      std::string& bytes;
      std::size_t size;
      ~Rollback() { bytes.resize(size); }
    } rollback{firing_->reply.bytes, firing_->reply.bytes.size()};
    firing_->reply.write(index_);
    firing_->reply.write(message);
    firing_->published++;
    rollback.size = rollback.bytes.size();
  }

 private:
  friend class Setup;

  Output(detail::Firing* firing, std::size_t index)
      : firing_(firing), index_(static_cast<std::uint32_t>(index)) {}

  detail::Firing* firing_ = nullptr;
  std::uint32_t index_ = 0;
};

}  // namespace reprise
