// The node's side of the node protocol.
#pragma once

#include <pthread.h>

#include <reprise/detail/failure.hpp>
#include <reprise/setup.hpp>

namespace reprise::detail {

class Session {
 public:
  using Factory = std::unique_ptr<Node> (*)(Setup&);

  /// The whole of a node's main().
  static int run(Factory make_node, bool stateful) {
    if (std::getenv("REPRISE_SOCKET") == nullptr || std::getenv("REPRISE_FAILURE_FILE") == nullptr) {
      std::fputs("This program is a Reprise node. Name it in a graph, and use `reprise graph run`.\n",
                 stderr);
      return 2;
    }
    // What a node printed before a crash must not be lost.
    std::setvbuf(stdout, nullptr, _IONBF, 0);
    report_failures();
    const Link link;
    std::string start;
    link.receive(start);
    Session(link, Json(start), stateful).serve(make_node);
    return 0;
  }

 private:
  static constexpr std::uint8_t kMessageFollows = 1;
  static constexpr std::uint8_t kFresh = 2;
  static constexpr std::size_t kMaxStateBytes = 64 << 20;

  Session(const Link& link, const Json& start, bool stateful)
      : link_(link),
        stateful_(stateful),
        random_(std::strtoull(start.member("random_state").text().c_str(), nullptr, 16)),
        params_{link, start.member("params").parts()},
        setup_(start.member("id").text(), Params(params_, ""), random_) {}

  void serve(Factory make_node) {
    node_ = make_node(setup_);
    params_.constructing = setup_.firing_.constructing = false;
    link_.reply(Request::kStart, declaration());
    for (std::string body;;) {
      const Request kind = link_.receive(body);
      if (kind == Request::kFire) {
        link_.reply(kind, fire(Reader(body)));
      } else if (kind == Request::kSave) {
        link_.reply(kind, save());
      } else if (kind == Request::kRestore) {
        restore(Reader(body));
        link_.reply(kind, "");
      } else if (kind == Request::kSignals) {
        start_signals();
        link_.reply(kind, "");
      } else {
        return close();
      }
    }
  }

  static std::string port_members(const Port& port) {
    std::string json = "{\"name\":";
    json.append(to_json(port.name)).append(",\"type\":").append(to_json(port.type));
    return json.append(",\"definition_hash\":").append(to_json(port.definition_hash));
  }

  std::string declaration() const {
    if (!setup_.trigger_)
      throw std::logic_error("the constructor set no trigger; call node.trigger(...) there");
    std::string inputs;
    for (const auto& port : setup_.inputs_) {
      std::string json = port_members(*port);
      json.append(",\"depth\":").append(std::to_string(port->depth));
      json.append(",\"sample_ns\":").append(std::to_string(port->sample_ns));
      json.append(port->blocks ? ",\"block\":true" : "").append(port->optional ? ",\"optional\":true}" : "}");
      append_element(inputs, json);
    }
    std::string outputs;
    for (const Port& port : setup_.outputs_) append_element(outputs, port_members(port).append("}"));
    std::string json = stateful_ ? "{\"protocol\":1,\"stateful\":true" : "{\"protocol\":1";
    json.append(",\"inputs\":[").append(inputs).append("],\"outputs\":[").append(outputs);
    json.append("],\"params\":[")
        .append(params_.asked)
        .append("],\"trigger\":{")
        .append(setup_.trigger_->members_);
    return json.append(",\"throttle_ns\":")
        .append(std::to_string(setup_.trigger_->throttle_ns_))
        .append("}}");
  }

  const std::string& fire(Reader request) {
    Tick tick(request, random_);
    for (const auto& port : setup_.inputs_) {
      const auto flags = request.next<std::uint8_t>();
      port->fresh = (flags & kFresh) != 0;
      if ((flags & kMessageFollows) != 0) {
        request.read(port->time_ns);
        request.take(sizeof(std::uint32_t));
        port->receive(request);
        port->present = true;
      }
    }
    Firing& firing = setup_.firing_;
    firing.published = 0;
    firing.reply.bytes.assign(sizeof firing.published, '\0');
    is_in_tick = true;
    node_->tick(tick);
    is_in_tick = false;
    std::memcpy(firing.reply.bytes.data(), &firing.published, sizeof firing.published);
    firing.reply("capture reason", tick.capture_reason_);
    return firing.reply.bytes;
  }

  std::string save() {
    Writer reply(false);
    reply.write(random_.state_);
    StateWriter state;
    const bool saved = stateful_ && save_own(state);
    reply.write(saved);
    if (saved) reply.bytes += state.out_.bytes;
    return std::move(reply.bytes);
  }

  /// A state that cannot be saved must not stop a robot.
  bool save_own(StateWriter& state) {
    try {
      node_->save(state);
      if (state.out_.bytes.size() > kMaxStateBytes) throw std::length_error("it is over 64 MiB");
      return true;
    } catch (const std::exception& error) {
      if (!std::exchange(warned_of_saving_, true)) {
        std::fprintf(stderr, "WARNING: the state of node '%s' is not saved: %s\n", setup_.id.c_str(),
                     error.what());
      }
      return false;
    }
  }

  void restore(Reader request) {
    request.read(random_.state_);
    if (request.next<bool>() && stateful_) {
      StateReader state(request.take(request.remaining()));
      node_->restore(state);
      if (!state.at_end()) throw std::length_error("restore() read less than save() had written");
    }
  }

  void start_signals() {
    signals_.emplace();
    const auto source = [](void* started) -> void* {
      const Session& session = *static_cast<Session*>(started);
      session.setup_.trigger_->source_([&session] { session.signals_->write_all("\1"); });
      return nullptr;
    };
    pthread_t thread{};
    if (const int error = ::pthread_create(&thread, nullptr, source, this)) {
      throw std::system_error(error, std::generic_category(), "cannot start the trigger's source");
    }
  }

  void close() {
    node_->close();
    if (signals_) {
      // The source's thread may still be using the node, so no destructor may run.
      std::fflush(nullptr);
      ::_exit(0);
    }
  }

  const Link& link_;
  const bool stateful_;
  RandomSource random_;
  GivenParams params_;
  Setup setup_;
  std::optional<Link> signals_;
  std::unique_ptr<Node> node_;
  bool warned_of_saving_ = false;
};

template <class T>
int run() {
  static_assert(std::is_base_of_v<Node, T>, "a node extends reprise::Node");
  static_assert(std::is_abstract_v<T> || std::is_constructible_v<T, Setup&>,
                "a node needs a public constructor that takes reprise::Setup&");
  constexpr bool saves = !std::is_same_v<decltype(&T::save), decltype(&Node::save)>;
  constexpr bool restores = !std::is_same_v<decltype(&T::restore), decltype(&Node::restore)>;
  static_assert(saves == restores, "a node needs both save() and restore(), or neither");
  static_assert(std::is_invocable_v<decltype(&T::save), const T&, StateWriter&>,
                "declare it as: void save(reprise::StateWriter& out) const override");
  static_assert(std::is_invocable_v<decltype(&T::restore), T&, StateReader&>,
                "declare it as: void restore(reprise::StateReader& in) override");
  return Session::run([](Setup& setup) { return std::unique_ptr<Node>(new T(setup)); }, saves);
}

}  // namespace reprise::detail
