#pragma once

#include <optional>
#include <vector>

namespace geometry {

constexpr double kPi = 3.141592653589793;

struct Point {
  double x_m;
  double y_m;
};

/// A line, given by its nearest point to the origin.
struct Line {
  double distance_m;
  double bearing_rad;
};

/// The same direction, from -pi to pi.
double wrapped(double angle_rad);

/// The line with the least squared distance to the points. It needs three of them.
std::optional<Line> fit_line(const std::vector<Point>& points);

}  // namespace geometry
