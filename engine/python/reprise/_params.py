"""A node's parameters."""

from __future__ import annotations

import copy
import json
import math
from typing import Any, Callable


class Refusal(BaseException):
    """The graph does not fit the node. `except Exception` must not be able to hide that."""


def _is_number(value: object) -> bool:
    return isinstance(value, (int, float)) and not isinstance(value, bool)


def _is_text(value: object) -> bool:
    return isinstance(value, str)


def _with_nan(value: object) -> object:
    """JSON has no NaN, so the protocol sends null."""
    if isinstance(value, list):
        return [_with_nan(element) for element in value]
    return math.nan if value is None else value


class Params:
    """A node's `params` from the graph, to be read in its `__init__`.

    A value of the wrong kind, a missing one that has no default, and one that the node never asks
    for each stop the run.

    A nested parameter is named with dots, as in `number("pid.kp")`, or read from a `group`.
    """

    def __init__(self, given: dict[str, object], require_constructing: Callable[[], None]) -> None:
        self._given = {name: _with_nan(value) for name, value in given.items()}
        self._require_constructing = require_constructing
        self._asked: list[str] = []
        self._prefix = ""

    def has(self, name: str) -> bool:
        self._require_constructing()
        self._asked.append(self._prefix + name)
        return self._prefix + name in self._given or bool(self.group(name).names())

    def group(self, name: str) -> Params:
        """The parameters nested under this name. It is empty if the graph gives none."""
        nested = copy.copy(self)
        nested._prefix = f"{self._prefix}{name}."
        return nested

    def groups(self, name: str) -> list[Params]:
        """A list of mappings that the graph must give, with a group for each."""
        items = self.group(name)
        positions = [str(position) for position in range(len(items.names()))]
        if not positions or set(positions) != set(items.names()):
            self._value(name, None, "a list of mappings", lambda it: it == [])
        return [items.group(position) for position in positions]

    def names(self) -> list[str]:
        """The keys at this level, in the graph's order."""
        self._require_constructing()
        below = (name[len(self._prefix) :] for name in self._given if name.startswith(self._prefix))
        return list(dict.fromkeys(name.split(".")[0] for name in below))

    def number(self, name: str, default: float | None = None) -> float:
        return float(self._value(name, default, "a number", _is_number))

    def integer(self, name: str, default: int | None = None) -> int:
        return int(self._value(name, default, "a whole number", lambda it: _is_number(it) and it % 1 == 0))

    def flag(self, name: str, default: bool | None = None) -> bool:
        return bool(self._value(name, default, "true or false", lambda it: isinstance(it, bool)))

    def text(self, name: str, default: str | None = None) -> str:
        return str(self._value(name, default, "text, in quotes", _is_text))

    def numbers(self, name: str) -> list[float]:
        return [float(element) for element in self._list(name, "a list of numbers", _is_number)]

    def texts(self, name: str) -> list[str]:
        return self._list(name, "a list of texts", _is_text)

    def _list(self, name: str, wanted: str, fits: Callable[[Any], bool]) -> list[Any]:
        return list(self._value(name, None, wanted, lambda it: isinstance(it, list) and all(map(fits, it))))

    def _value(self, name: str, default: object, wanted: str, fits: Callable[[Any], bool]) -> Any:
        given = self.has(name)
        name = self._prefix + name
        if not given:
            if default is not None:
                return default
            others = ", which has: " + ", ".join(sorted(self._given)) if self._given else ""
            raise Refusal(
                f"needs the parameter `{name}`. Add it under that node's params in the graph{others}"
            )
        if name not in self._given:
            raise Refusal(f"needs `{name}` to be {wanted}, but is given nested parameters")
        value = self._given[name]
        if not fits(value):
            shown = f"the text `{value}`" if _is_text(value) else f"`{json.dumps(value)}`"
            raise Refusal(f"needs `{name}` to be {wanted}, but is given {shown}")
        return value
