// A node's random numbers. Every recording depends on each line here staying as it is.
#pragma once

#include <cmath>
#include <cstdint>
#include <stdexcept>
#include <string>

namespace reprise {
namespace detail {
class Session;
}

/// SplitMix64, seeded by the run's seed and the node's id as it is for a Java node. Checkpoints hold it.
/// It also serves as the generator of std::shuffle and of the distributions in <random>.
class RandomSource {
 public:
  using result_type = std::uint64_t;

  explicit RandomSource(std::uint64_t state) : state_(state) {}
  /// A copy would repeat the numbers, and would be in no checkpoint. Keep a reference.
  RandomSource(const RandomSource&) = delete;
  RandomSource& operator=(const RandomSource&) = delete;

  static constexpr result_type min() { return 0; }
  static constexpr result_type max() { return ~result_type{0}; }

  result_type operator()() {
    std::uint64_t mixed = state_ += 0x9e3779b97f4a7c15;
    mixed = (mixed ^ (mixed >> 30)) * 0xbf58476d1ce4e5b9;
    mixed = (mixed ^ (mixed >> 27)) * 0x94d049bb133111eb;
    return mixed ^ (mixed >> 31);
  }

  std::int64_t next_long() { return static_cast<std::int64_t>((*this)()); }

  /// From 0 up to, but not including, the bound.
  int next_int(int bound) {
    if (bound <= 0) throw std::invalid_argument("the bound must be positive, not " + std::to_string(bound));
    // The upper half of the 128-bit product.
    const std::uint64_t bits = (*this)();
    const auto factor = static_cast<std::uint64_t>(bound);
    return static_cast<int>(((bits >> 32) * factor + ((bits & 0xffffffff) * factor >> 32)) >> 32);
  }

  /// Evenly spread from low up to high.
  double next_double(double low = 0, double high = 1) {
    return low + (high - low) * (static_cast<double>((*this)() >> 11) * 0x1p-53);
  }

  /// Normally distributed around 0, with deviation 1. Its last bit depends on the C library.
  double next_gaussian() {
    const double radius = std::sqrt(-2 * std::log(1 - next_double()));
    return radius * std::cos(2 * 3.141592653589793 * next_double());
  }

  bool next_boolean() { return next_long() < 0; }

 private:
  friend class detail::Session;
  std::uint64_t state_;
};

}  // namespace reprise
