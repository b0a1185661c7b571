// Two components: the first scales the odometry's speed, and the second, a lifecycle node, adds those up.
#include <cstdlib>

#include "example_interfaces/msg/float64.hpp"
#include "nav_msgs/msg/odometry.hpp"
#include "rclcpp/rclcpp.hpp"
#include "rclcpp_components/register_node_macro.hpp"
#include "rclcpp_lifecycle/lifecycle_node.hpp"

namespace scenarios {

using example_interfaces::msg::Float64;
using nav_msgs::msg::Odometry;

class Scaler : public rclcpp::Node {
 public:
  explicit Scaler(const rclcpp::NodeOptions& options) : Node("scaler", options) {
    double gain = declare_parameter("gain", 1.0);
    out_ = create_publisher<Float64>("scaled", 10);
    in_ = create_subscription<Odometry>("odom", 100, [this, gain](const Odometry& odometry) {
      out_->publish(Float64().set__data(gain * odometry.twist.twist.linear.x));
    });
  }

 private:
  rclcpp::Publisher<Float64>::SharedPtr out_;
  rclcpp::Subscription<Odometry>::SharedPtr in_;
};

class Summer : public rclcpp_lifecycle::LifecycleNode {
 public:
  explicit Summer(const rclcpp::NodeOptions& options) : LifecycleNode("summer", options) {
    if (declare_parameter("autostart", false)) {
      configure();
      activate();
    }
  }

  CallbackReturn on_configure(const rclcpp_lifecycle::State&) override {
    // SCENARIO_CHANGE stands for an edit to the code.
    double sign = std::getenv("SCENARIO_CHANGE") == nullptr ? 1 : -1;
    out_ = create_publisher<Float64>("sum", 10);
    in_ = create_subscription<Float64>("scaled", 100, [this, sign](const Float64& scaled) {
      out_->publish(Float64().set__data(sum_ += sign * scaled.data));
    });
    return CallbackReturn::SUCCESS;
  }

 private:
  double sum_ = 0;
  rclcpp_lifecycle::LifecyclePublisher<Float64>::SharedPtr out_;
  rclcpp::Subscription<Float64>::SharedPtr in_;
};

}  // namespace scenarios

RCLCPP_COMPONENTS_REGISTER_NODE(scenarios::Scaler)
RCLCPP_COMPONENTS_REGISTER_NODE(scenarios::Summer)
