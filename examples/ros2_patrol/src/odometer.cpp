// Adds up /speed to a trip distance. An action waits for a distance on a thread of its own, and a service
// resets the trip.
#include <atomic>
#include <cmath>
#include <memory>
#include <optional>
#include <string>
#include <thread>

#include "rclcpp/rclcpp.hpp"
#include "rclcpp_action/rclcpp_action.hpp"
#include "ros2_patrol/action/measure_leg.hpp"
#include "std_msgs/msg/float64.hpp"
#include "std_srvs/srv/trigger.hpp"

namespace {

using ros2_patrol::action::MeasureLeg;
using std_msgs::msg::Float64;
using std_srvs::srv::Trigger;
using Goal = rclcpp_action::ServerGoalHandle<MeasureLeg>;

class Odometer : public rclcpp::Node {
 public:
  Odometer() : Node("odometer"), wheel_scale_(declare_parameter("wheel_scale", 1.0)) {
    trips_ = create_publisher<Float64>("trip", 10);
    speeds_ = create_subscription<Float64>("speed", 10, [this](const Float64& speed) { drive(speed.data); });
    reset_ = create_service<Trigger>(
        "reset_trip", [this](Trigger::Request::SharedPtr, Trigger::Response::SharedPtr response) {
          response->success = true;
          response->message = std::to_string(trip_m_.exchange(0));
        });
    legs_ = rclcpp_action::create_server<MeasureLeg>(
        this, "measure_leg", [](auto, auto) { return rclcpp_action::GoalResponse::ACCEPT_AND_EXECUTE; },
        [](auto) { return rclcpp_action::CancelResponse::REJECT; },
        [this](std::shared_ptr<Goal> goal) { std::thread([this, goal] { measure(*goal); }).detach(); });
  }

 private:
  void drive(double speed_mps) {
    rclcpp::Time time = now();
    Float64 trip;
    trip.data = trip_m_ + wheel_scale_ * std::abs(speed_mps) * (time - latest_.value_or(time)).seconds();
    trip_m_ = trip.data;
    latest_ = time;
    trips_->publish(trip);
  }

  void measure(Goal& goal) {
    rclcpp::Time start = now();
    auto feedback = std::make_shared<MeasureLeg::Feedback>();
    for (rclcpp::WallRate rate(5); (feedback->remaining_m = goal.get_goal()->length_m - trip_m_) > 0;
         rate.sleep()) {
      if (!rclcpp::ok()) return;
      goal.publish_feedback(feedback);
    }
    auto result = std::make_shared<MeasureLeg::Result>();
    result->duration_s = (now() - start).seconds();
    goal.succeed(result);
  }

  const double wheel_scale_;
  std::atomic<double> trip_m_{0};
  std::optional<rclcpp::Time> latest_;
  rclcpp::Publisher<Float64>::SharedPtr trips_;
  rclcpp::Subscription<Float64>::SharedPtr speeds_;
  rclcpp::Service<Trigger>::SharedPtr reset_;
  rclcpp_action::Server<MeasureLeg>::SharedPtr legs_;
};

}  // namespace

int main(int argc, char** argv) {
  rclcpp::init(argc, argv);
  rclcpp::spin(std::make_shared<Odometer>());
  rclcpp::shutdown();
}
