// The first argument names a way to use rclcpp. SCENARIO_CHANGE stands for an edit to the code, since
// each real one would take a rebuild. scenarios.py is the same in Python.
#include <atomic>
#include <condition_variable>
#include <cstdlib>
#include <deque>
#include <map>
#include <thread>

#include "example_interfaces/msg/int64.hpp"
#include "example_interfaces/srv/add_two_ints.hpp"
#include "nav_msgs/msg/odometry.hpp"
#include "rclcpp/rclcpp.hpp"

namespace {

using namespace std::chrono_literals;
using example_interfaces::msg::Int64;
using example_interfaces::srv::AddTwoInts;
using nav_msgs::msg::Odometry;
using rclcpp::executors::SingleThreadedExecutor;
using Callback = std::function<void()>;

bool is_changed(const std::string& change) {
  const char* wanted = std::getenv("SCENARIO_CHANGE");
  return wanted != nullptr && change == wanted;
}

class Probe : public rclcpp::Node {
 public:
  explicit Probe(const std::string& name, bool is_intra_process = false)
      : Node(name, rclcpp::NodeOptions().use_intra_process_comms(is_intra_process)),
        out_(create_publisher<Int64>("~/out", 10)) {}

  void say(int64_t value) { out_->publish(Int64().set__data(value)); }

  void on(const std::string& topic, Callback callback) {
    kept_.push_back(create_subscription<Odometry>(topic, 100, [callback](const Odometry&) { callback(); }));
  }

  rclcpp::TimerBase::SharedPtr every(std::chrono::milliseconds period, Callback callback) {
    rclcpp::TimerBase::SharedPtr timer = create_wall_timer(period, std::move(callback));
    kept_.push_back(timer);
    return timer;
  }

 private:
  rclcpp::Publisher<Int64>::SharedPtr out_;
  std::vector<std::shared_ptr<void>> kept_;
};

std::atomic<int64_t> counter{0};

// What it publishes depends on the order of all callbacks in the process.
std::shared_ptr<Probe> counting(const std::string& name, std::chrono::milliseconds period) {
  auto node = std::make_shared<Probe>(name);
  Callback count = [probe = node.get()] { probe->say(++counter); };
  node->on("odom", count);
  node->every(period, count);
  return node;
}

void spin_apart(const std::shared_ptr<Probe>& first, const std::shared_ptr<Probe>& second) {
  std::thread other([&] { rclcpp::spin(second); });
  rclcpp::spin(first);
  other.join();
}

void two_executors() {
  auto left = counting("left", 30ms);
  spin_apart(left, counting("right", 70ms));
}

template <typename Executor>
void two_nodes() {
  auto left = counting("left", 30ms);
  auto right = counting("right", 70ms);
  Executor executor;
  executor.add_node(left);
  executor.add_node(right);
  executor.spin();
}

void blocking_call() {
  auto caller = std::make_shared<Probe>("caller");
  auto adder = std::make_shared<Probe>("adder");
  auto service = adder->create_service<AddTwoInts>(
      "add", [](AddTwoInts::Request::SharedPtr request, AddTwoInts::Response::SharedPtr response) {
        response->sum = request->a + request->b;
      });
  auto client = adder->create_client<AddTwoInts>("add");
  client->wait_for_service();
  caller->on("odom", [&] {
    auto request = std::make_shared<AddTwoInts::Request>();
    request->a = ++counter;
    request->b = 100;
    auto response = client->async_send_request(request);
    if (response.wait_for(20s) == std::future_status::ready) caller->say(response.get()->sum);
  });
  spin_apart(caller, adder);
}

void worker() {
  auto node = std::make_shared<Probe>("worker");
  std::mutex mutex;
  std::condition_variable changed;
  std::deque<int64_t> jobs;
  auto add_job = [&](int64_t job) {
    std::lock_guard lock(mutex);
    jobs.push_back(job);
    changed.notify_one();
  };
  node->on("odom", [&] { add_job(++counter); });
  std::thread thread([&] {
    for (std::unique_lock lock(mutex);; jobs.pop_front()) {
      changed.wait(lock, [&] { return !jobs.empty(); });
      if (jobs.front() == 0) return;
      node->say(jobs.front() * jobs.front());
    }
  });
  rclcpp::spin(node);
  add_job(0);
  thread.join();
}

void polling() {
  auto node = std::make_shared<Probe>("polling");
  node->on("odom", [&] { node->say(counter); });
  SingleThreadedExecutor executor;
  executor.add_node(node);
  for (; rclcpp::ok(); counter++) executor.spin_once(15ms);
}

void spin_some() {
  auto node = counting("spin_some", 30ms);
  SingleThreadedExecutor executor;
  executor.add_node(node);
  for (; rclcpp::ok(); std::this_thread::sleep_for(10ms)) executor.spin_some();
}

void watchdog() {
  auto node = std::make_shared<Probe>("watchdog");
  auto timer = node->every(is_changed("period") ? 100ms : 200ms, [&] { node->say(-1); });
  node->on("odom", [&] {
    if (is_changed("chatter")) RCLCPP_INFO(node->get_logger(), "at %f", node->now().seconds());
    if (!is_changed("no_reset")) timer->reset();
    if (++counter == 5 && is_changed("crash")) std::abort();
    if (counter == 5 && is_changed("hang")) std::this_thread::sleep_for(1h);
    node->say(node->now().nanoseconds());
  });
  if (is_changed("subscription")) node->on("other", [] {});
  rclcpp::spin(node);
}

void intra_process() {
  auto node = std::make_shared<Probe>("intra_process", true);
  node->on("odom", [&] { node->say(++counter); });
  rclcpp::spin(node);
}

}  // namespace

int main(int argc, char** argv) {
  const std::map<std::string, Callback> scenarios = {
      {"two_executors", two_executors},
      {"two_nodes", two_nodes<SingleThreadedExecutor>},
      {"multi_threaded", two_nodes<rclcpp::executors::MultiThreadedExecutor>},
      {"blocking_call", blocking_call},
      {"worker", worker},
      {"polling", polling},
      {"spin_some", spin_some},
      {"watchdog", watchdog},
      {"intra_process", intra_process},
  };
  scenarios.at(rclcpp::init_and_remove_ros_arguments(argc, argv).at(1))();
  rclcpp::shutdown();
}
