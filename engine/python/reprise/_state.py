"""A node's state as bytes, with that of the global generators. Loading it runs no code, as pickle would."""

from __future__ import annotations

import importlib
import json
import random
import sys
from collections.abc import Sequence
from importlib.abc import MetaPathFinder
from importlib.machinery import ModuleSpec, PathFinder
from types import ModuleType
from typing import Any

_NUMPY_RANDOM = "numpy.random"


class _NumpySeeder(MetaPathFinder):
    """Seeds numpy's global generator the moment that it is imported, which may be never."""

    def __init__(self, seed: int) -> None:
        self._words = [seed & 0xFFFFFFFF, seed >> 32]

    def find_spec(
        self, fullname: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        spec = PathFinder.find_spec(fullname, path) if fullname == _NUMPY_RANDOM else None
        if spec is not None:
            loader: Any = spec.loader
            execute = loader.exec_module

            def execute_and_seed(module: ModuleType) -> None:
                execute(module)
                module.seed(self._words)

            loader.exec_module = execute_and_seed
        return spec

    def install(self) -> None:
        sys.meta_path.insert(0, self)
        if _NUMPY_RANDOM in sys.modules:
            sys.modules[_NUMPY_RANDOM].seed(self._words)


def seed_global_generators(seed: int) -> None:
    random.seed(seed)
    _NumpySeeder(seed).install()


def dump(own: object) -> bytes:
    """A line of JSON, then the node's own state if that is bytes."""
    head: dict[str, object] = {"random": random.getstate()}
    if _NUMPY_RANDOM in sys.modules:
        head["numpy"] = sys.modules[_NUMPY_RANDOM].get_state(legacy=False)
    raw = b""
    if isinstance(own, (bytes, bytearray)):
        raw = bytes(own)
    else:
        _require_plain(own)
        head["own"] = own
    return (
        json.dumps(head, separators=(",", ":"), default=lambda array: array.tolist()).encode() + b"\n" + raw
    )


def load(state: bytes) -> Any:
    """Restores the global generators, and returns the node's own state."""
    line, _, raw = state.partition(b"\n")
    try:
        head = json.loads(line)
        version, words, next_gaussian = head["random"]
    except (ValueError, KeyError, TypeError):
        raise ValueError("the recorded state is not that of a Python node") from None
    random.setstate((version, tuple(words), next_gaussian))
    if "numpy" in head:
        importlib.import_module(_NUMPY_RANDOM).set_state(head["numpy"])
    return head.get("own", raw)


def _require_plain(value: object) -> None:
    """JSON would quietly turn a tuple into a list, and a number as a key into text."""
    if type(value) is dict:
        for key, element in value.items():
            if not isinstance(key, str):
                raise TypeError(f"save() returned a dict with the key {key!r}, and keys must be str")
            _require_plain(element)
    elif type(value) is list:
        for element in value:
            _require_plain(element)
    elif value is not None and not isinstance(value, (bool, int, float, str)):
        raise TypeError(f"save() returned a {type(value).__name__}, which would not come back as one")
