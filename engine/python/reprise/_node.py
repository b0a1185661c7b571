"""The class that a node extends, and what its methods are given."""

from __future__ import annotations

from abc import ABC, abstractmethod
from datetime import timedelta
from typing import Any

from reprise._message import M
from reprise._params import Params
from reprise._ports import Firing, Input, Output, nanoseconds
from reprise._random import RandomSource
from reprise._trigger import Trigger


class Node(ABC):
    """Declare ports, parameters and the trigger in `__init__(self, node: Setup)`."""

    @abstractmethod
    def tick(self, tick: Tick) -> None:
        """Runs once for each fire, and may publish any number of messages."""

    def save(self) -> object:
        """Override this and `restore` to let a capture resume the node. It must change nothing.

        Returns bytes, or what JSON holds: None, bool, int, float, str, list, and dict with str keys.
        """
        raise NotImplementedError("the node has restore() but no save()")

    def restore(self, state: Any) -> None:
        """Takes what `save` returned, after `__init__` and before the first tick."""
        raise NotImplementedError("the node has save() but no restore()")

    def close(self) -> None:  # noqa: B027 - overriding it is optional
        """Runs when the run finishes."""


class Tick:
    """One fire."""

    __slots__ = ("_capture_reason", "due_ns", "random", "step", "time_ns")

    def __init__(self, step: int, time_ns: int, due_ns: int, random: RandomSource) -> None:
        self.step = step
        self.time_ns = time_ns
        """The graph's clock, which is the only one that replays."""
        self.due_ns = due_ns
        """When this fire was due. It is before `time_ns` while a period catches up."""
        self.random = random
        self._capture_reason = ""

    def capture(self, reason: str) -> None:
        """Asks Flashback to write a capture when this step ends."""
        self._capture_reason = reason if reason.strip() else "no reason given"


class Setup:
    """What a node's `__init__` declares itself to."""

    def __init__(self, node_id: str, params: dict[str, object], random: RandomSource) -> None:
        self.id = node_id
        self.params = Params(params, self._require_constructing)
        self.random = random
        self._firing = Firing()
        self._inputs: list[Input[Any]] = []
        self._ports: dict[str, list[dict[str, object]]] = {"inputs": [], "outputs": []}
        self._trigger: Trigger | None = None
        self._constructing = True

    def input(
        self,
        name: str,
        message_class: type[M],
        *,
        depth: int = 10,
        block_when_full: bool = False,
        sample_every: timedelta = timedelta(0),
        optional: bool = False,
    ) -> Input[M]:
        """Declares an input.

        depth: how many messages may wait, 64 at most.
        block_when_full: the producer waits, instead of the oldest message being dropped.
        sample_every: accepts only messages at least this far apart.
        optional: the node may fire before the first message.
        """
        self._require_constructing()
        port = Input(name, message_class, self._firing)
        self._inputs.append(port)
        self._ports["inputs"].append(
            {
                "name": name,
                "type": message_class._type_name,
                "depth": depth,
                "block": block_when_full,
                "sample_ns": nanoseconds(sample_every),
                "optional": optional,
            }
        )
        return port

    def output(self, name: str, message_class: type[M]) -> Output[M]:
        self._require_constructing()
        outputs = self._ports["outputs"]
        port = Output(name, message_class, len(outputs), self._firing)
        outputs.append({"name": name, "type": message_class._type_name})
        return port

    def trigger(self, trigger: Trigger) -> None:
        self._require_constructing()
        if self._trigger is not None:
            raise RuntimeError("a node has one trigger, and this is its second")
        self._trigger = trigger

    def _finish(self) -> dict[str, object]:
        self._constructing = False
        if self._trigger is None:
            raise RuntimeError("__init__ set no trigger; call node.trigger(Trigger...) there")
        return {**self._ports, "trigger": self._trigger._declaration, "params": self.params._asked}

    def _require_constructing(self) -> None:
        if not self._constructing:
            raise RuntimeError("ports, parameters and the trigger belong in the node's __init__")
