// Ten times a second, commands the speed that the odometry last showed, held to a limit.
#include <algorithm>
#include <chrono>
#include <memory>

#include "geometry_msgs/msg/twist_stamped.hpp"
#include "nav_msgs/msg/odometry.hpp"
#include "rclcpp/rclcpp.hpp"

using geometry_msgs::msg::TwistStamped;
using nav_msgs::msg::Odometry;

class Governor : public rclcpp::Node {
 public:
  Governor() : Node("governor"), max_speed_mps_(declare_parameter("max_speed_mps", 0.2)) {
    commands_ = create_publisher<TwistStamped>("cmd_vel", 10);
    odometry_ = create_subscription<Odometry>(
        "odom", 10, [this](const Odometry& odometry) { measured_ = odometry.twist.twist; });
    timer_ = rclcpp::create_timer(this, get_clock(), std::chrono::milliseconds(100), [this] { command(); });
  }

 private:
  void command() {
    TwistStamped command;
    command.header.stamp = now();
    command.header.frame_id = "base_link";
    command.twist.linear.x = std::min(measured_.linear.x, max_speed_mps_);
    command.twist.angular.z = measured_.angular.z;
    commands_->publish(command);
  }

  double max_speed_mps_;
  geometry_msgs::msg::Twist measured_;
  rclcpp::Publisher<TwistStamped>::SharedPtr commands_;
  rclcpp::Subscription<Odometry>::SharedPtr odometry_;
  rclcpp::TimerBase::SharedPtr timer_;
};

int main(int argc, char** argv) {
  rclcpp::init(argc, argv);
  rclcpp::spin(std::make_shared<Governor>());
  rclcpp::shutdown();
}
