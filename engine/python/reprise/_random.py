"""A node's random numbers. Every recording depends on each line here staying as it is."""

from __future__ import annotations

import math

_MASK = (1 << 64) - 1


class RandomSource:
    """SplitMix64, seeded by the run's seed and the node's id as it is for a Java node."""

    def __init__(self, state: int) -> None:
        self._state = state

    def next_long(self) -> int:
        """A signed 64-bit number."""
        bits = self._next_bits()
        return bits - (bits >> 63 << 64)

    def next_int(self, bound: int) -> int:
        """From 0 up to, but not including, the bound."""
        if bound <= 0:
            raise ValueError(f"the bound must be positive, not {bound}")
        return self._next_bits() * bound >> 64

    def next_double(self, low: float = 0.0, high: float = 1.0) -> float:
        """Evenly spread from low up to high."""
        return low + (high - low) * ((self._next_bits() >> 11) * 2.0**-53)

    def next_gaussian(self) -> float:
        """Normally distributed around 0, with deviation 1. Its last bit depends on the C library."""
        radius = math.sqrt(-2 * math.log(1 - self.next_double()))
        return radius * math.cos(2 * math.pi * self.next_double())

    def next_boolean(self) -> bool:
        return self.next_long() < 0

    def _next_bits(self) -> int:
        mixed = self._state = (self._state + 0x9E3779B97F4A7C15) & _MASK
        mixed = ((mixed ^ mixed >> 30) * 0xBF58476D1CE4E5B9) & _MASK
        mixed = ((mixed ^ mixed >> 27) * 0x94D049BB133111EB) & _MASK
        return mixed ^ mixed >> 31
