#include <cmath>
#include <geometry.hpp>
#include <reprise/node.hpp>
#include <sensor_msgs/msg/laser_scan.hpp>
#include <wall_msgs/msg/wall.hpp>

using sensor_msgs::msg::LaserScan;
using wall_msgs::msg::Wall;

/// Fits a line to the returns that lie around the nearest one.
class WallFinder : public reprise::Node {
 public:
  explicit WallFinder(reprise::Setup& node)
      : scan_(node.input<LaserScan>("scan")),
        wall_(node.output<Wall>("wall")),
        reach_m_(node.params.number("reach_m", 0.3)) {
    node.trigger(reprise::Trigger::on(scan_));
  }

  void tick(reprise::Tick&) override {
    const std::vector<geometry::Point> points = around_nearest(scan_.get());
    Wall wall;
    wall.header = scan_->header;
    wall.points = static_cast<std::uint32_t>(points.size());
    if (const auto line = geometry::fit_line(points)) {
      wall.found = true;
      wall.distance_m = line->distance_m;
      wall.bearing_rad = line->bearing_rad;
    }
    wall_.publish(wall);
  }

  // Saving nothing says that the node has no state, so that a replay can start anywhere.
  void save(reprise::StateWriter&) const override {}
  void restore(reprise::StateReader&) override {}

 private:
  std::vector<geometry::Point> around_nearest(const LaserScan& scan) const {
    std::vector<geometry::Point> returns;
    geometry::Point nearest{INFINITY, INFINITY};
    for (std::size_t i = 0; i < scan.ranges.size(); i++) {
      const double range_m = scan.ranges[i];
      if (!(range_m >= scan.range_min && range_m <= scan.range_max)) continue;
      const double angle_rad = scan.angle_min + scan.angle_increment * static_cast<double>(i);
      returns.push_back({range_m * std::cos(angle_rad), range_m * std::sin(angle_rad)});
      if (range_m < std::hypot(nearest.x_m, nearest.y_m)) nearest = returns.back();
    }
    std::vector<geometry::Point> around;
    for (const geometry::Point& point : returns) {
      if (std::hypot(point.x_m - nearest.x_m, point.y_m - nearest.y_m) <= reach_m_) around.push_back(point);
    }
    return around;
  }

  reprise::Input<LaserScan> scan_;
  reprise::Output<Wall> wall_;
  double reach_m_;
};

REPRISE_NODE(WallFinder)
