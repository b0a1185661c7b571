"""The node's side of the node protocol."""

from __future__ import annotations

import json
import os
import socket
import struct
import sys
import threading
from collections.abc import Callable
from enum import IntEnum
from typing import Any

from reprise import _state
from reprise._codec import COUNT, write_text
from reprise._debug import Debugger
from reprise._node import Node, Setup, Tick
from reprise._params import Refusal
from reprise._random import RandomSource

PROTOCOL = 1

_HEADER = struct.Struct("<II")
_FIRE = struct.Struct("<qqq")
_MESSAGE = struct.Struct("<qI")
_STATE = struct.Struct("<Q?")
_MESSAGE_FOLLOWS = 1
_FRESH = 2
_MAX_STATE_BYTES = 64 << 20
_LARGE_BODY_BYTES = 1 << 16


class _Kind(IntEnum):
    START = 1
    FIRE = 2
    SAVE = 3
    RESTORE = 4
    SIGNALS = 5
    CLOSE = 6
    DEBUG = 7


def _connect() -> socket.socket:
    connection = socket.socket(socket.AF_UNIX)
    connection.connect(os.environ["REPRISE_SOCKET"])
    return connection


class _Host:
    def __init__(self) -> None:
        self._socket = _connect()
        self._read = self._socket.makefile("rb").read

    def receive(self) -> tuple[int, bytes]:
        """Each body is an object of its own, so arrays that point into it stay valid."""
        header = self._read(_HEADER.size)
        if len(header) < _HEADER.size:
            os._exit(1)
        kind, length = _HEADER.unpack(header)
        return kind, self._read(length)

    def reply(self, kind: int, body: bytes | bytearray) -> None:
        header = _HEADER.pack(kind, len(body))
        if len(body) < _LARGE_BODY_BYTES:
            self._socket.sendall(header + body)
        else:
            self._socket.sendall(header)
            self._socket.sendall(body)


def serve(load: Callable[[], Callable[[Setup], Node]], debugger: Debugger) -> None:
    """Returns when the node has been closed. What the node raises passes through."""
    host = _Host()
    start = json.loads(host.receive()[1])
    seed = int(start["random_state"], 16)
    _state.seed_global_generators(seed)
    setup = Setup(start["id"], start["params"], RandomSource(seed))
    try:
        node = load()(setup)
    except Refusal as refusal:
        host.reply(_Kind.START, json.dumps({"protocol": PROTOCOL, "refusal": str(refusal)}).encode())
        host.receive()
        return
    session = _Session(node, setup, debugger)
    declaration = {"protocol": PROTOCOL, "stateful": session.stateful, **setup._finish()}
    host.reply(_Kind.START, json.dumps(declaration).encode())
    answers: dict[int, Callable[[bytes], bytes | bytearray]] = {
        _Kind.FIRE: session.fire,
        _Kind.SAVE: session.save,
        _Kind.RESTORE: session.restore,
        _Kind.SIGNALS: session.start_signals,
        _Kind.DEBUG: session.debug,
    }
    while True:
        kind, body = host.receive()
        if kind not in answers:
            node.close()
            return
        host.reply(kind, answers[kind](body))


class _Session:
    """A constructed node. Each public method takes a request's body and returns the reply's."""

    def __init__(self, node: Node, setup: Setup, debugger: Debugger) -> None:
        self._node = node
        self._setup = setup
        self._debugger = debugger
        self._stops = False
        self._warned_of_saving = False
        self.stateful = type(node).save is not Node.save
        if self.stateful != (type(node).restore is not Node.restore):
            raise TypeError("a node needs both save() and restore(), or neither")

    def fire(self, body: bytes) -> bytearray:
        setup = self._setup
        step, time_ns, due_ns = _FIRE.unpack_from(body)
        offset = _FIRE.size
        for port in setup._inputs:
            flags = body[offset]
            offset += 1
            port._fresh = bool(flags & _FRESH)
            # What a tick did to a held message is in no checkpoint, so the next must not see it.
            port._decoded = None
            if flags & _MESSAGE_FOLLOWS:
                port._time_ns, length = _MESSAGE.unpack_from(body, offset)
                port._body = body
                port._offset = offset + _MESSAGE.size
                offset = port._offset + length
        firing = setup._firing
        reply = firing.reply = bytearray(COUNT.size)
        firing.published = 0
        firing.thread = threading.get_ident()
        tick = Tick(step, time_ns, due_ns, setup.random)
        tick_method: Callable[[Tick], object] = self._node.tick
        if self._stops:
            self._stops = False
            self._debugger.stop_in_next_call()
        if tick_method(tick) is not None:
            raise TypeError(
                "tick() must return None. Publish results, and do not make it async or a generator"
            )
        firing.thread = None
        COUNT.pack_into(reply, 0, firing.published)
        write_text(reply, tick._capture_reason)
        return reply

    def save(self, _: bytes) -> bytes:
        random_state = self._setup.random._state
        if self.stateful:
            try:
                state = _state.dump(self._node.save())
                if len(state) > _MAX_STATE_BYTES:
                    raise ValueError("it is over 64 MiB")
                return _STATE.pack(random_state, True) + state
            except Exception as error:
                if not self._warned_of_saving:
                    self._warned_of_saving = True
                    problem = f"{type(error).__name__}: {error}"
                    print(
                        f"WARNING: the state of node '{self._setup.id}' is not saved: {problem}",
                        file=sys.stderr,
                    )
        return _STATE.pack(random_state, False) + _state.dump(None)

    def restore(self, body: bytes) -> bytes:
        self._setup.random._state, saved = _STATE.unpack_from(body)
        if len(body) > _STATE.size:
            own = _state.load(body[_STATE.size :])
            if saved and self.stateful:
                self._node.restore(own)
        return b""

    def debug(self, body: bytes) -> bytes:
        self._stops = True
        return struct.pack("<II", *self._debugger.listen(*COUNT.unpack(body)))

    def start_signals(self, _: bytes) -> bytes:
        trigger: Any = self._setup._trigger
        signals = _connect()
        threading.Thread(
            target=trigger._source, args=[lambda: signals.sendall(b"\1")], name="signals", daemon=True
        ).start()
        return b""
