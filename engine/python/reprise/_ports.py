"""Inputs and outputs as a node sees them."""

from __future__ import annotations

from datetime import timedelta
from threading import get_ident
from typing import Generic

from reprise._codec import COUNT, message_reader, message_writer
from reprise._message import M


def nanoseconds(duration: timedelta) -> int:
    if duration < timedelta(0):
        raise ValueError(f"a duration cannot be negative: {duration}")
    return duration // timedelta(microseconds=1) * 1000


class Firing:
    """What the ports of one node share: whether it is in a tick, and that tick's reply so far."""

    def __init__(self) -> None:
        self.thread: int | None = None
        self.reply = bytearray()
        self.published = 0

    def require_ticking(self) -> None:
        if self.thread != get_ident():
            raise RuntimeError("ports can be used only inside tick(), on its thread")


class Input(Generic[M]):
    """A message is decoded only if the node asks for it, and may be kept after the tick."""

    def __init__(self, name: str, message_class: type[M], firing: Firing) -> None:
        self.name = name
        self._read = message_reader(message_class)
        self._firing = firing
        self._body: bytes | None = None
        self._offset = 0
        self._time_ns = 0
        self._fresh = False
        self._decoded: M | None = None

    def get(self) -> M:
        """The message for this tick. Its arrays of numbers are read-only."""
        body = self._require_message()
        if self._decoded is not None:
            return self._decoded
        message: M = self._read(body, self._offset)[0]
        self._decoded = message
        return message

    @property
    def is_present(self) -> bool:
        """False while an optional input has had no message."""
        self._firing.require_ticking()
        return self._body is not None

    @property
    def is_fresh(self) -> bool:
        """Whether no earlier tick was given this message."""
        self._firing.require_ticking()
        return self._fresh

    @property
    def time_ns(self) -> int:
        """When the message was published, on the graph's clock."""
        self._require_message()
        return self._time_ns

    def _require_message(self) -> bytes:
        self._firing.require_ticking()
        if self._body is None:
            raise RuntimeError(f"input '{self.name}' has had no message yet; ask is_present first")
        return self._body


class Output(Generic[M]):
    def __init__(self, name: str, message_class: type[M], index: int, firing: Firing) -> None:
        self.name = name
        self._write = message_writer(message_class)
        self._index = COUNT.pack(index)
        self._firing = firing

    def publish(self, message: M) -> None:
        """Takes the message's values now, so a bad one raises here and later changes do not count."""
        firing = self._firing
        firing.require_ticking()
        start = len(firing.reply)
        try:
            firing.reply += self._index
            self._write(firing.reply, message)
        except BaseException as error:
            del firing.reply[start:]
            if isinstance(error, ValueError):
                raise ValueError(f"output '{self.name}', {error}") from None
            raise
        firing.published += 1
        if len(firing.reply) > _MAX_REPLY_BYTES:
            raise RuntimeError("one tick published over 1 GiB. Is publish() in an endless loop?")


_MAX_REPLY_BYTES = 1 << 30
