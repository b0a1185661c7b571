#include "geometry.hpp"

#include <cmath>

namespace geometry {

double wrapped(double angle_rad) { return std::remainder(angle_rad, 2 * kPi); }

std::optional<Line> fit_line(const std::vector<Point>& points) {
  if (points.size() < 3) return std::nullopt;
  Point mean{0, 0};
  for (const Point& point : points) {
    mean.x_m += point.x_m / static_cast<double>(points.size());
    mean.y_m += point.y_m / static_cast<double>(points.size());
  }
  double xx = 0, yy = 0, xy = 0;
  for (const Point& point : points) {
    const double dx = point.x_m - mean.x_m;
    const double dy = point.y_m - mean.y_m;
    xx += dx * dx;
    yy += dy * dy;
    xy += dx * dy;
  }
  const double normal_rad = std::atan2(-2 * xy, yy - xx) / 2;
  const double offset_m = mean.x_m * std::cos(normal_rad) + mean.y_m * std::sin(normal_rad);
  return Line{std::abs(offset_m), offset_m < 0 ? wrapped(normal_rad + kPi) : normal_rad};
}

}  // namespace geometry
