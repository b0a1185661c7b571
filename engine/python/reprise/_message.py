"""What the generated message classes are made of."""

from __future__ import annotations

import array
from collections.abc import Iterable
from typing import Any, ClassVar, NamedTuple, TypeVar

M = TypeVar("M", bound="Message")

TEXT = "s"
FLAG = "?"
NO_LIMIT = -1


class Field(NamedTuple):
    name: str
    kind: str | type[Message]
    """A `struct` code, TEXT, or a message class; of the elements, if this is an array."""
    is_array: bool = False
    fixed_length: int = NO_LIMIT
    max_length: int = NO_LIMIT


class Message:
    """A message with named fields. An array of numbers is a `memoryview`, and any other a list."""

    __slots__: tuple[str, ...] = ()
    _type_name: ClassVar[str]

    @staticmethod
    def _layout() -> tuple[Field, ...]:
        raise TypeError("this is not a generated message class. Define the type in the workspace's schemas/")

    def copy(self: M) -> M:
        """A copy that shares nothing with this message, and whose arrays can be written to."""
        return type(self)(**{field.name: _copied(getattr(self, field.name)) for field in self._layout()})

    def __deepcopy__(self: M, memo: object) -> M:
        return self.copy()

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Message) and (self._type_name, self._plain()) == (
            other._type_name,
            other._plain(),
        )

    def __repr__(self) -> str:
        fields = ", ".join(f"{name}={value!r}" for name, value in self._plain().items())
        return f"{type(self).__name__}({fields})"

    def _plain(self) -> dict[str, object]:
        values = {field.name: getattr(self, field.name) for field in self._layout()}
        return {name: it.tolist() if isinstance(it, memoryview) else it for name, it in values.items()}


def _copied(value: object) -> object:
    if isinstance(value, Message):
        return value.copy()
    if isinstance(value, memoryview):
        view: Any = memoryview(bytearray(value))
        return view.cast(value.format)
    if isinstance(value, list):
        return [_copied(element) for element in value]
    return value.copy() if hasattr(value, "copy") else value


def numbers(name: str, code: str, values: Iterable[object]) -> memoryview[Any]:
    """The values as a flat array of one `struct` code. What is that already is not copied."""
    try:
        if hasattr(values, "dtype"):
            return _from_numpy(code, values)
        if isinstance(values, (bytes, bytearray, memoryview, array.array)):
            view = memoryview(values)
            if view.format == code and view.ndim == 1 and view.c_contiguous:
                return view
        elements: list[Any] = list(values)
        return memoryview(array.array(code, elements))
    except (TypeError, OverflowError, NotImplementedError) as problem:
        raise ValueError(f"field `{name}` cannot hold these values: {problem}") from None


def _from_numpy(code: str, values: Any) -> memoryview[Any]:
    if values.size == 0:
        return memoryview(array.array(code))
    is_float = code in "fd"
    if values.dtype.kind not in ("biuf" if is_float else "biu"):
        raise TypeError(f"they are {values.dtype}; convert them with astype()")
    converted = values.astype(code, order="C", copy=False)
    if not is_float and converted is not values and (converted != values).any():
        raise OverflowError(f"some are outside the range of {converted.dtype}")
    view: Any = memoryview(converted).cast("B")
    flat: memoryview[Any] = view.cast(code)
    return flat
