#include <geometry.hpp>
#include <geometry_msgs/msg/twist.hpp>
#include <reprise/node.hpp>
#include <wall_msgs/msg/wall.hpp>

using geometry_msgs::msg::Twist;
using wall_msgs::msg::Wall;

/// Keeps the wall on the robot's right, at a set distance. It stops when no wall is in sight.
class Steering : public reprise::Node {
 public:
  explicit Steering(reprise::Setup& node)
      : wall_(node.input<Wall>("wall")),
        command_(node.output<Twist>("command")),
        distance_m_(node.params.number("distance_m")),
        speed_m_per_s_(node.params.number("speed_m_per_s")),
        distance_gain_(node.params.number("gains.distance")),
        heading_gain_(node.params.number("gains.heading")) {
    node.trigger(reprise::Trigger::on(wall_));
  }

  void tick(reprise::Tick&) override {
    Twist command;
    if (wall_->found) {
      const double heading_error_rad = geometry::wrapped(wall_->bearing_rad + geometry::kPi / 2);
      const double wanted =
          heading_gain_ * heading_error_rad + distance_gain_ * (distance_m_ - wall_->distance_m);
      turn_rad_per_s_ += kSmoothing * (wanted - turn_rad_per_s_);
      command.linear.x = speed_m_per_s_;
      command.angular.z = turn_rad_per_s_;
    }
    command_.publish(command);
  }

  void save(reprise::StateWriter& out) const override { out.write(turn_rad_per_s_); }
  void restore(reprise::StateReader& in) override { in.read(turn_rad_per_s_); }

 private:
  static constexpr double kSmoothing = 0.5;

  reprise::Input<Wall> wall_;
  reprise::Output<Twist> command_;
  double distance_m_;
  double speed_m_per_s_;
  double distance_gain_;
  double heading_gain_;
  double turn_rad_per_s_ = 0;
};

REPRISE_NODE(Steering)
