// A launch and its nodes, which use the tap's core as the ROS hooks do. The name that it is started by says
// which it is. CHANGE stands for an edit to the code, and the launch's arguments name its nodes.
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <filesystem>
#include <future>
#include <random>
#include <thread>

#include "../src/core/bytes.hpp"
#include "../src/core/start.hpp"
#include "../src/threads/scheduler.hpp"

namespace {

using namespace reprise;
using namespace std::chrono_literals;

// As in a hook, the session is called with the C library untapped.
struct Call {
  Untapped untapped;
  Session* operator->() const { return current_session; }
};

const std::string change = std::getenv("CHANGE");

bool has_change(const char* one) { return change.find(one) != std::string::npos; }

// An executor with one node, whose messages are all one number.
class Node final : public WaitSet {
 public:
  using Callback = std::function<void(int64_t)>;

  explicit Node(const std::string& name) : name_("/" + name) { Call()->add_node(name_); }

  Id publisher(const std::string& topic, uint8_t policies = kReliable, int64_t depth = 10) {
    return declare(Role::Publisher, topic, "", topic, depth, policies);
  }

  void subscribe(const std::string& topic, Callback callback, uint8_t policies = 0, int64_t depth = 10) {
    attach(declare(Role::Subscription, topic, topic, "", depth, policies), std::move(callback));
  }

  Id client(const std::string& service, Callback callback) {
    return attach(declare(Role::Client, service, service + "/_response", service + "/_request"),
                  std::move(callback));
  }

  void serve(const std::string& service, const std::function<int64_t(int64_t)>& answer) {
    Id id = declare(Role::Service, service, service + "/_request", service + "/_response");
    attach(id, [=](int64_t request) { send(id, answer(request), {{}, {taken_.values.at(2)}, taken_.info}); });
  }

  static void send(Id id, int64_t value, Delivery message = {}) {
    std::string cdr("\0\1\0\0", 4);
    put(cdr, value);
    if (change == "middleware") cdr.append(7, '\0');
    message.payload = cdr;
    Call()->output(id, message, [] { return 0; });
  }

  [[noreturn]] void spin() {
    for (;;) {
      Wake wake = Call()->wait(*this);
      for (Id id : wake.ready) {
        taken_ = Call()->take(id, nullptr).value();
        callbacks_.at(id)(ByteReader(taken_.payload.substr(4)).get<int64_t>());
      }
    }
  }

  Wake block() override { std::abort(); }
  int64_t live_now_ns(const Timer&) override { std::abort(); }
  std::optional<int64_t> until_due_ns(const Timer&, int64_t) override { std::abort(); }

 private:
  Id declare(Role role, const std::string& topic, const std::string& in, const std::string& out,
             int64_t depth = 10, uint8_t policies = kReliable) {
    auto stream = [](const std::string& name) {
      return name.empty() ? Stream{} : Stream{name, "std_msgs/msg/Int64", "int64 data\n"};
    };
    return Call()->declare({role, name_, topic, "", stream(in), stream(out), depth, policies});
  }

  Id attach(Id id, Callback callback) {
    attached.push_back(id);
    callbacks_[id] = std::move(callback);
    return id;
  }

  std::string name_;
  std::map<Id, Callback> callbacks_;
  Delivery taken_;
};

void doubler(Node& node) {
  Id out = node.publisher("/doubled", change == "best_effort" ? 0 : kReliable);
  auto on_input = [=](int64_t value) {
    if (change == "crash" && value == 5) std::abort();
    if (change != "drop" || value != 5) Node::send(out, value * (has_change("gain") && value >= 5 ? 3 : 2));
  };
  node.subscribe("/in", on_input, change == "reliable" ? kReliable : 0);
  if (change == "cycle") node.subscribe("/sum", on_input);
  if (change == "new_input") node.subscribe("/unused", on_input);
  node.spin();
}

void tripler(Node& node) {
  Id out = node.publisher("/tripled");
  node.subscribe("/in", [=](int64_t value) { Node::send(out, 3 * value); });
  node.spin();
}

void summer(Node& node) {
  Id out = node.publisher("/sum");
  Id offset = node.client("/offset", [=](int64_t value) { Node::send(out, value); });
  auto on_doubled = [=](int64_t value) {
    Node::send(offset, value);
    if (std::promise<void> never; change == "deadlock") never.get_future().wait();
  };
  node.subscribe("/doubled", on_doubled, kReliable);
  node.spin();
}

void server(Node& node) {
  node.serve("/offset", [](int64_t value) { return value + (change == "offset" ? 101 : 100); });
  node.spin();
}

// What it publishes depends on which of two messages of one instant comes first.
void merger(Node& node) {
  Id out = node.publisher("/merged");
  int64_t latest = 0;
  node.subscribe("/doubled", [&](int64_t value) { latest = value; });
  node.subscribe("/tripled", [&](int64_t value) { Node::send(out, value + latest); });
  node.spin();
}

// Both publish on one topic, as nodes do on /tf. The right one follows the doubler.
void left(Node& node) {
  Id out = node.publisher("/shared");
  node.subscribe("/in", [=](int64_t value) {
    if (!has_change("left_drop") || value != 3)
      Node::send(out, has_change("left_sign") && value >= 7 ? -value : value);
  });
  node.spin();
}

void right(Node& node) {
  Id out = node.publisher("/shared");
  node.subscribe("/doubled", [=](int64_t value) {
    Node::send(out, has_change("right_sign") && value >= 8 ? -value : value);
  });
  node.spin();
}

void burst(Node& node) {
  Id out = node.publisher("/burst", kReliable | kTransientLocal, 3);
  Node::send(node.publisher("/random"), std::random_device()());
  std::this_thread::sleep_for(100ms);
  for (int value = 1; value <= 5; value++) Node::send(out, value);
  node.subscribe("/in", [](int64_t) {});
  node.spin();
}

void listener(Node& node) {
  Node::send(node.publisher("/random"), std::random_device()());
  auto echo = [&](const char* topic) {
    return [out = node.publisher(topic)](int64_t value) { Node::send(out, value); };
  };
  node.subscribe("/burst", echo("/shallow"), 0, 2);
  std::this_thread::sleep_for(5s);
  node.subscribe("/burst", echo("/latched"), kTransientLocal);
  node.subscribe("/burst", echo("/volatile"));
  node.subscribe("/in", echo("/late"));
  node.spin();
}

int launch(const std::filesystem::path& folder, const std::vector<std::string>& names) {
  std::vector<std::thread> waiters;
  for (const std::string& name : names) {
    // A shell delays a node in real time.
    std::string script = std::string(change == "slow_" + name ? "sleep 0.3; " : "") +
                         (name == "sleep" ? "exec sleep 600" : "exec " + (folder / name).string());
    const char* words[] = {"sh", "-c", script.c_str(), nullptr};
    pid_t child = 0;
    if (posix_spawnp(&child, "sh", nullptr, nullptr, const_cast<char**>(words), environ) != 0) return 1;
    waiters.emplace_back([child] { waitpid(child, nullptr, 0); });
  }
  for (std::thread& waiter : waiters) waiter.join();
  return 0;
}

}  // namespace

int main(int argc, char** argv) {
  std::filesystem::path self = argv[0];
  if (self.filename() == "ros2") return launch(self.parent_path() / "lib/simulated", {argv + 2, argv + argc});
  if (Untapped untapped; !begin_session(Process::of({argv[0]}))) return EXIT_FAILURE;
  Node node(self.filename());
  std::map<std::string, void (*)(Node&)>{{"doubler", doubler},   {"tripler", tripler}, {"summer", summer},
                                         {"server", server},     {"merger", merger},   {"burst", burst},
                                         {"listener", listener}, {"left", left},       {"right", right}}
      .at(self.filename())(node);
}
