"""Messages to and from the node protocol's layout. Offsets count from the start of a packet's body."""

from __future__ import annotations

import struct
from typing import Any, Callable

from reprise._message import FLAG, NO_LIMIT, TEXT, Field, Message, numbers

Reader = Callable[[bytes, int], tuple[Any, int]]
"""Takes a body and an offset, and returns a value and the offset after it."""
Writer = Callable[[bytearray, Any], None]

COUNT = struct.Struct("<I")
_ARRAY_ALIGNMENT = 8


class FieldError(ValueError):
    """A value that its field cannot hold."""

    def __init__(self, path: str, problem: str) -> None:
        super().__init__(f"field `{path.lstrip('.')}`: {problem}")
        self.path = path
        self.problem = problem


def _within(step: str, error: Exception) -> FieldError:
    if isinstance(error, FieldError):
        return FieldError(step + error.path, error.problem)
    return FieldError(step, str(error))


_BAD_VALUE = (ValueError, TypeError, OverflowError, struct.error)


def message_reader(message_class: type[Message]) -> Reader:
    fields = [(field.name, _field_reader(field)) for field in message_class._layout()]

    def read(body: bytes, offset: int) -> tuple[Message, int]:
        message = message_class.__new__(message_class)
        for name, read_field in fields:
            value, offset = read_field(body, offset)
            setattr(message, name, value)
        return message, offset

    return read


def message_writer(message_class: type[Message]) -> Writer:
    fields = [(field.name, _field_writer(field)) for field in message_class._layout()]

    def write(body: bytearray, message: object) -> None:
        if not isinstance(message, message_class):
            raise TypeError(f"a {message_class.__name__} is needed, not a {type(message).__name__}")
        for name, write_field in fields:
            try:
                write_field(body, getattr(message, name))
            except _BAD_VALUE as error:
                raise _within("." + name, error) from None

    return write


def write_text(body: bytearray, text: object) -> None:
    if not isinstance(text, str):
        raise TypeError(f"a str is needed, not a {type(text).__name__}")
    utf8 = text.encode()
    body += COUNT.pack(len(utf8))
    body += utf8


def _read_text(body: bytes, offset: int) -> tuple[str, int]:
    start = offset + COUNT.size
    end = start + COUNT.unpack_from(body, offset)[0]
    return body[start:end].decode(), end


def _element_reader(kind: str | type[Message]) -> Reader:
    if not isinstance(kind, str):
        return message_reader(kind)
    if kind == TEXT:
        return _read_text
    scalar = struct.Struct("<" + kind)
    unpack, size = scalar.unpack_from, scalar.size
    return lambda body, offset: (unpack(body, offset)[0], offset + size)


def _element_writer(kind: str | type[Message]) -> Writer:
    if not isinstance(kind, str):
        return message_writer(kind)
    if kind == TEXT:
        return write_text
    pack = struct.Struct("<" + kind).pack

    def write(body: bytearray, value: object) -> None:
        body += pack(value)

    return write


def _number_code(field: Field) -> str | None:
    return field.kind if isinstance(field.kind, str) and field.kind not in (TEXT, FLAG) else None


def _field_reader(field: Field) -> Reader:
    read_element = _element_reader(field.kind)
    if not field.is_array:
        return read_element
    code = _number_code(field)

    def read(body: bytes, offset: int) -> tuple[object, int]:
        (count,) = COUNT.unpack_from(body, offset)
        offset += COUNT.size
        if code:
            start = offset + -offset % _ARRAY_ALIGNMENT
            end = start + count * struct.calcsize(code)
            view: Any = memoryview(body)[start:end]
            return view.cast(code), end
        elements = []
        for _ in range(count):
            element, offset = read_element(body, offset)
            elements.append(element)
        return elements, offset

    return read


def _field_writer(field: Field) -> Writer:
    write_element = _element_writer(field.kind)
    if not field.is_array:
        return write_element
    code = _number_code(field)

    def write(body: bytearray, values: Any) -> None:
        if isinstance(values, str):
            raise TypeError("a list is needed, not a str")
        elements = numbers(field.name, code, values) if code else list(values)
        count = len(elements)
        if field.fixed_length not in (NO_LIMIT, count):
            raise ValueError(f"it has {count} items, but must have {field.fixed_length}")
        if NO_LIMIT < field.max_length < count:
            raise ValueError(f"it has {count} items, but holds at most {field.max_length}")
        body += COUNT.pack(count)
        if isinstance(elements, memoryview):
            body += bytes(-len(body) % _ARRAY_ALIGNMENT)
            body += elements
            return
        for index, element in enumerate(elements):
            try:
                write_element(body, element)
            except _BAD_VALUE as error:
                raise _within(f"[{index}]", error) from None

    return write
