// The class that a node extends, and what its functions are given.
#pragma once

#include <memory>
#include <reprise/params.hpp>
#include <reprise/ports.hpp>
#include <reprise/random.hpp>
#include <reprise/state.hpp>
#include <reprise/trigger.hpp>

namespace reprise {

/// One fire.
class Tick {
 public:
  const std::int64_t step;
  /// The graph's clock, which is the only one that replays.
  const std::int64_t time_ns;
  /// When this fire was due. It is before time_ns while a period catches up.
  const std::int64_t due_ns;
  RandomSource& random;

  /// Asks Flashback to write a capture when this step ends.
  void capture(const std::string& reason) {
    capture_reason_ = reason.find_first_not_of(" \t\r\n") == reason.npos ? "no reason given" : reason;
  }

  Tick(const Tick&) = delete;
  Tick& operator=(const Tick&) = delete;

 private:
  friend class detail::Session;

  Tick(detail::Reader& fire, RandomSource& source)
      : step(fire.next<std::int64_t>()),
        time_ns(fire.next<std::int64_t>()),
        due_ns(fire.next<std::int64_t>()),
        random(source) {}

  std::string capture_reason_;
};

/// What a node's constructor declares itself to.
class Setup {
 public:
  /// The node's id in the graph.
  const std::string id;
  const Params params;
  RandomSource& random;

  template <class Message>
  Input<Message> input(const std::string& name) {
    auto* port = new detail::TypedInputPort<Message>();
    inputs_.emplace_back(port);
    declare<Message>(*port, name);
    return Input<Message>(port);
  }

  template <class Message>
  Output<Message> output(const std::string& name) {
    declare<Message>(outputs_.emplace_back(), name);
    return Output<Message>(&firing_, outputs_.size() - 1);
  }

  void trigger(const Trigger& trigger) {
    detail::require_constructing(&firing_);
    if (trigger_) throw std::logic_error("a node has one trigger, and this is its second");
    trigger_ = trigger;
  }

  Setup(const Setup&) = delete;
  Setup& operator=(const Setup&) = delete;

 private:
  friend class detail::Session;

  Setup(std::string node_id, Params given, RandomSource& source)
      : id(std::move(node_id)), params(std::move(given)), random(source) {}

  template <class Message>
  void declare(detail::Port& port, const std::string& name) {
    static_assert(MessageTraits<Message>::is_message,
                  "a port needs a message type from Reprise's headers, such as <std_msgs/msg/bool.hpp>. "
                  "Define your own types in the workspace's schemas/");
    detail::require_constructing(&firing_);
    port = {name, MessageTraits<Message>::name, MessageTraits<Message>::definition_hash, &firing_};
  }

  detail::Firing firing_;
  std::vector<std::unique_ptr<detail::InputPort>> inputs_;
  std::vector<detail::Port> outputs_;
  std::optional<Trigger> trigger_;
};

/// Declare ports, parameters and the trigger in a constructor that takes `reprise::Setup&`.
class Node {
 public:
  virtual ~Node() = default;

  /// Runs once for each fire, and may publish any number of messages.
  virtual void tick(Tick& tick) = 0;

  /// Override this and restore(), both public, to let a capture resume the node.
  virtual void save(StateWriter&) const {}

  /// Reads what save() wrote, after the constructor and before the first tick.
  virtual void restore(StateReader&) {}

  /// Runs when the run finishes. So does the destructor, unless an external trigger's source is running.
  virtual void close() {}
};

}  // namespace reprise
