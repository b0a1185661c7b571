// A process that uses the tap's core as the ROS hooks do, over a middleware of its own. Two executors on
// two threads share a counter, so what they publish depends on the order of all their callbacks.
// Its argument stands for an edit to the code.
#include <random>
#include <thread>

#include "../src/core/bytes.hpp"
#include "../src/core/direct_write.hpp"
#include "../src/core/start.hpp"
#include "../src/threads/scheduler.hpp"

namespace {

using namespace reprise;
using namespace std::chrono_literals;

constexpr int kMessagesPerTopic = 20;

// As in a hook, the session is called with the C library untapped.
struct Call {
  Untapped untapped;
  Session* operator->() const { return current_session; }
};

std::string change;
std::atomic<int64_t> counter{0};

int64_t steady_ns() { return real_ns(CLOCK_MONOTONIC); }

int64_t read_clock(Id timer = kNone) { return Call()->answer(Question::SteadyTime, timer, "", steady_ns()); }

std::string cdr_of(int64_t value) {
  std::string cdr("\0\1\0\0", 4);
  put(cdr, value);
  return cdr;
}

Id declare(Role role, const std::string& node, const std::string& topic, int64_t measure = 0) {
  Stream stream{topic, "std_msgs/msg/Int64", "int64 data\n"};
  return Call()->declare({role, node, topic, "", role == Role::Subscription ? stream : Stream{},
                          role == Role::Publisher ? stream : Stream{}, measure});
}

// A node with a subscription, a timer and a publisher. Live, its messages come at random times.
class Executor final : public WaitSet {
 public:
  Executor(const std::string& node, std::chrono::nanoseconds period) : period_ns_(period.count()) {
    Call()->add_node(node);
    publisher_ = declare(Role::Publisher, node, node + "/out");
    subscription_ = declare(Role::Subscription, node, node + "/in");
    timer_ = declare(Role::Timer, "", "steady", period_ns_);
    due_ns_ = read_clock(timer_) + period_ns_;
    attached = {subscription_, timer_};
    timers = {{timer_, Question::SteadyTime, this}};
    if (change == "subscription") attached.push_back(declare(Role::Subscription, node, "/other"));
  }

  void spin() {
    while (taken_ < kMessagesPerTopic) {
      Wake wake = Call()->wait(*this);
      if (has(wake.ready, timer_)) on_timer();
      if (has(wake.ready, subscription_)) on_message();
    }
  }

  Wake block() override {
    std::this_thread::sleep_for(1ns * (std::min(arrival_ns_, due_ns_) - steady_ns()));
    return steady_ns() < arrival_ns_ ? Wake{} : Wake{{subscription_}, {}, 0};
  }

  int64_t live_now_ns(const Timer&) override { return steady_ns(); }
  std::optional<int64_t> until_due_ns(const Timer&, int64_t now_ns) override { return due_ns_ - now_ns; }

 private:
  void on_timer() {
    int64_t now_ns = Call()->fire(timer_, Question::SteadyTime, steady_ns);
    if (change != "timer_not_rearmed") due_ns_ = now_ns + period_ns_;
    publish(++counter + read_clock() / 1000 * 1000);
  }

  void on_message() {
    std::string arrived = cdr_of(random_());
    std::optional<Delivery> message = Call()->take(subscription_, [&] { return Delivery{arrived, {}, ""}; });
    if (!message) return;
    arrival_ns_ = steady_ns() + random_() % 4'000'000;
    taken_++;
    if (change == "clock_read") read_clock();
    if (change == "crash" && taken_ == 5) std::abort();
    if (change == "hang" && taken_ == 5) std::this_thread::sleep_for(1h);

    int64_t value = ByteReader(message->payload.substr(4)).get<int64_t>();
    publish(value * 1000 + ++counter + (change == "value" && taken_ == 5 ? 1 : 0));
  }

  void publish(int64_t value) {
    Call()->output(publisher_, {cdr_of(value ^ salt_), {}, ""}, [] {
      if (Call()->is_isolated()) std::abort();
      return 0;
    });
  }

  std::mt19937 random_{std::random_device()()};
  // It goes into every output, so a replay must draw the same.
  const int64_t salt_ = std::random_device()();
  int64_t period_ns_;
  Id publisher_, subscription_, timer_;
  int64_t due_ns_;
  int64_t arrival_ns_ = 0;
  int taken_ = 0;
};

// It knows nothing of ROS but its publisher.
void beat(Id publisher) {
  for (int i = 0; i < 4; i++) {
    std::this_thread::sleep_for(change == "rate" ? 12ms : 10ms);
    std::string stamp =
        cdr_of(std::chrono::system_clock::now().time_since_epoch() / 1ns + std::random_device()());
    Call()->output(publisher, {stamp, {}, ""}, [] { return 0; });
  }
}

// Pictures of many sizes, which a live recording writes past the page cache. Each counts up from its size.
void send_pictures() {
  Stream stream{"/picture", "test_msgs/msg/Picture", "uint8[] data\n"};
  Id camera = Call()->declare({Role::Publisher, "/left", stream.topic, "", {}, stream});
  for (uint32_t size_bytes : {600'001, 100, (1 << 20) - 8, 70'000, 3'000'000, 600'001}) {
    std::string cdr("\0\1\0\0", 4);
    put(cdr, size_bytes);
    for (uint32_t i = 0; i < size_bytes; i++) cdr += static_cast<char>((size_bytes + i) % 251);
    size_t capacity_bytes = cdr.size();
    std::shared_ptr<char> memory(static_cast<char*>(allocate_payload(capacity_bytes)), std::free);
    Call()->output(camera, {{memory.get(), cdr.copy(memory.get(), cdr.size())}, {}, "", memory},
                   [] { return 0; });
  }
}

}  // namespace

int main(int argc, char** argv) {
  change = argc > 1 ? argv[1] : "";
  if (Untapped untapped; !begin_session(Process::of({argv[0]}))) return EXIT_FAILURE;

  Executor left("/left", 3ms);
  Executor right("/right", 7ms);
  Id heart = declare(Role::Publisher, "/left", "/beat");
  if (change == "alone" || change == "pictures") {
    change == "alone" ? beat(heart) : send_pictures();
    Call()->shut_down();
    return 0;
  }
  std::thread worker(beat, heart);
  std::thread other([&] { right.spin(); });
  left.spin();
  other.join();
  worker.join();
  Call()->shut_down();
}
