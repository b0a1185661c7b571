"""When a node fires."""

from __future__ import annotations

import copy
from collections.abc import Sequence
from datetime import timedelta
from typing import Any, Callable

from reprise._ports import Input, nanoseconds

SignalSource = Callable[[Callable[[], None]], None]


class Trigger:
    """When a node fires. Make one with a static method."""

    def __init__(
        self,
        policy: str,
        interval: timedelta | None = None,
        inputs: Sequence[Input[Any]] = (),
        source: SignalSource | None = None,
    ) -> None:
        self._declaration: dict[str, object] = {"policy": policy, "inputs": [port.name for port in inputs]}
        if interval is not None:
            self._declaration["interval_ns"] = nanoseconds(interval)
        self._source = source

    @staticmethod
    def every(period: timedelta) -> Trigger:
        """Once for each period, the first time one period after the start. Missed fires catch up."""
        return Trigger("period", period)

    @staticmethod
    def every_millis(period_ms: float) -> Trigger:
        return Trigger.every(timedelta(milliseconds=period_ms))

    @staticmethod
    def on(port: Input[Any]) -> Trigger:
        """Once for each message on this input, oldest first."""
        return Trigger("data", inputs=[port])

    @staticmethod
    def synced(*ports: Input[Any], window: timedelta | None = None) -> Trigger:
        """Once for each set of one message from every input, all published within the window."""
        return Trigger("sync", window, ports)

    @staticmethod
    def external(source: SignalSource) -> Trigger:
        """When the source, on its own thread, calls the function that it is given."""
        return Trigger("external", source=source)

    def throttled(self, least_gap: timedelta) -> Trigger:
        """The same trigger, with fires put off until this long after the previous one."""
        throttled = copy.copy(self)
        throttled._declaration = {**self._declaration, "throttle_ns": nanoseconds(least_gap)}
        return throttled
