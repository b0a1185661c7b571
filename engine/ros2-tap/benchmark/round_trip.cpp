// `round_trip echo` sends back what it gets. `round_trip ping` prints, for each case, its name and the median
// microseconds from publishing a message to the callback that gets it back.
#include <algorithm>
#include <cstdio>
#include <thread>

#include "example_interfaces/msg/string.hpp"
#include "rclcpp/rclcpp.hpp"

namespace {

using namespace std::chrono_literals;
using example_interfaces::msg::String;
using Clock = std::chrono::steady_clock;

constexpr int kWarmUpTrips = 20;

struct Case {
  const char* name;
  int size_bytes;
  int trips;
  // With none, each message follows the answer to the last.
  Clock::duration period;
};

constexpr Case kCases[] = {{"64B", 64, 20000, {}},
                           {"64KiB", 64 << 10, 1000, {}},
                           {"1MiB_at_30Hz", 1 << 20, 50, 33ms},
                           {"1MiB", 1 << 20, 200, {}}};

void echo() {
  auto node = rclcpp::Node::make_shared("echo");
  auto pongs = node->create_publisher<String>("pong", 1);
  auto pings =
      node->create_subscription<String>("ping", 1, [&](const String& ping) { pongs->publish(ping); });
  rclcpp::spin(node);
}

void ping() {
  auto node = rclcpp::Node::make_shared("ping");
  Clock::time_point answered_at;
  auto pings = node->create_publisher<String>("ping", 1);
  auto pongs =
      node->create_subscription<String>("pong", 1, [&](const String&) { answered_at = Clock::now(); });
  rclcpp::executors::SingleThreadedExecutor executor;
  executor.add_node(node);

  for (auto [name, size_bytes, trips, period] : kCases) {
    String message;
    message.data.assign(size_bytes, 'x');
    std::vector<double> trips_us;
    while (rclcpp::ok() && static_cast<int>(trips_us.size()) < kWarmUpTrips + trips) {
      Clock::time_point sent_at = Clock::now();
      pings->publish(message);
      // Until the two have found each other, a ping is lost.
      while (rclcpp::ok() && answered_at < sent_at && Clock::now() - sent_at < 1s) executor.spin_once(1s);
      if (answered_at > sent_at) trips_us.push_back((answered_at - sent_at) / 1.0us);
      std::this_thread::sleep_until(sent_at + period);
    }
    if (!rclcpp::ok()) return;
    std::sort(trips_us.begin() + kWarmUpTrips, trips_us.end());
    std::printf("%s %.1f\n", name, trips_us[kWarmUpTrips + trips / 2]);
  }
}

}  // namespace

int main(int argc, char** argv) {
  rclcpp::init_and_remove_ros_arguments(argc, argv).at(1) == "echo" ? echo() : ping();
  rclcpp::shutdown();
}
