// The first argument names a way to use rclcpp. SCENARIO_CHANGE stands for an edit to the code, since
// each real one would take a rebuild. scenarios.py is the same in Python.
#include <atomic>
#include <condition_variable>
#include <cstdlib>
#include <deque>
#include <map>
#include <random>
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

void add(AddTwoInts::Request::SharedPtr request, AddTwoInts::Response::SharedPtr response) {
  response->sum = request->a + request->b;
}

int64_t call(rclcpp::Client<AddTwoInts>& client) {
  auto request = std::make_shared<AddTwoInts::Request>();
  request->a = ++counter;
  request->b = 100;
  auto response = client.async_send_request(request);
  return response.wait_for(20s) == std::future_status::ready ? response.get()->sum : -1;
}

void blocking_call() {
  auto caller = std::make_shared<Probe>("caller");
  auto adder = std::make_shared<Probe>("adder");
  auto service = adder->create_service<AddTwoInts>("add", add);
  auto client = adder->create_client<AddTwoInts>("add");
  client->wait_for_service();
  caller->on("odom", [&] { caller->say(call(*client)); });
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
  for (; rclcpp::ok(); std::this_thread::sleep_for(is_changed("rate") ? 20ms : 10ms)) executor.spin_some();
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
  auto first = std::make_shared<Probe>("first", true);
  auto second = std::make_shared<Probe>("intra_process", true);
  first->on("odom", [&] { first->say(++counter); });
  auto heard = second->create_subscription<Int64>("first/out", 10,
                                                  [&](Int64::UniquePtr in) { second->say(-in->data); });
  SingleThreadedExecutor executor;
  executor.add_node(first);
  executor.add_node(second);
  executor.spin();
}

// One callback blocks until another, in the same executor, has answered it.
void pooled_call() {
  auto node = std::make_shared<Probe>("pooled_call");
  auto group = node->create_callback_group(rclcpp::CallbackGroupType::Reentrant);
  auto service = node->create_service<AddTwoInts>("add", add, rmw_qos_profile_services_default, group);
  auto client = node->create_client<AddTwoInts>("add", rmw_qos_profile_services_default, group);
  client->wait_for_service();
  node->on("odom", [&] { node->say(call(*client)); });
  rclcpp::executors::MultiThreadedExecutor executor(rclcpp::ExecutorOptions(), 3);
  executor.add_node(node);
  executor.spin();
}

void rate() {
  auto node = std::make_shared<Probe>("rate");
  node->on("odom", [] { counter++; });
  std::thread loop([&] {
    std::mt19937 random{std::random_device()()};
    for (rclcpp::WallRate pace(is_changed("rate") ? 25 : 50); rclcpp::ok(); pace.sleep())
      node->say(counter * 1000 + random() % 1000);
  });
  rclcpp::spin(node);
  loop.join();
}

// Says 1 while the odometry has been silent for half a second.
void steady_watchdog() {
  auto node = std::make_shared<Probe>("steady_watchdog");
  auto heard_at = std::chrono::steady_clock::now();
  node->on("odom", [&] { heard_at = std::chrono::steady_clock::now(); });
  node->every(50ms, [&] {
    node->say(!is_changed("disabled") && std::chrono::steady_clock::now() - heard_at > 500ms);
  });
  rclcpp::spin(node);
}

// As with a transform listener, another thread takes from the bag while the node is still starting.
void slow_start() {
  auto listener = std::make_shared<Probe>("listener");
  listener->on("tf", [] {});
  std::thread other([&] { rclcpp::spin(listener); });
  std::this_thread::sleep_for(8s);
  auto node = std::make_shared<Probe>("slow_start");
  node->on("odom", [&] { node->say(++counter); });
  rclcpp::spin(node);
  other.join();
}

void sensor() {
  auto node = std::make_shared<Probe>("sensor");
  rclcpp::QoS qos = rclcpp::SensorDataQoS();
  if (is_changed("reliable")) qos.reliable();
  if (is_changed("latched")) qos.transient_local();
  auto odometry =
      node->create_subscription<Odometry>("odom", qos, [&](const Odometry&) { node->say(++counter); });
  rclcpp::spin(node);
}

}  // namespace

int main(int argc, char** argv) {
  const std::map<std::string, Callback> scenarios = {
      {"two_executors", two_executors},
      {"two_nodes", two_nodes<SingleThreadedExecutor>},
      {"multi_threaded", two_nodes<rclcpp::executors::MultiThreadedExecutor>},
      {"pooled_call", pooled_call},
      {"rate", rate},
      {"steady_watchdog", steady_watchdog},
      {"slow_start", slow_start},
      {"sensor", sensor},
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
