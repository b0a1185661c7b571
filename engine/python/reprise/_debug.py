"""Stops the node for pdb or debugpy, whichever attaches first. Both listen on the loopback address only."""

from __future__ import annotations

import importlib
import importlib.util
import os
import select
import shlex
import socket
import sys
import threading
import time
from pathlib import Path
from types import FrameType
from typing import Any

_HOST = "127.0.0.1"
_POLL_S = 0.1
_TERMINAL = str(Path(__file__).with_name("_socket_pdb.py"))


def _lift_timeout() -> None:
    Path(os.environ["REPRISE_DEBUGGED_FILE"]).touch()


def watch_pydevd() -> None:
    """Lifts the timeout once an IDE is attached to pydevd, the core of debugpy and of PyCharm's debugger."""

    def watch() -> None:
        while True:
            find = getattr(sys.modules.get("pydevd"), "get_global_debugger", None)
            debugger = find and find()
            # PyCharm's has no is_attached, and exists only once it is.
            if debugger and getattr(debugger, "is_attached", lambda: True)():
                return _lift_timeout()
            time.sleep(_POLL_S)

    thread: Any = threading.Thread(target=watch, name="debugger watch", daemon=True)
    thread.pydev_do_not_trace = thread.is_pydev_daemon_thread = True
    thread.start()


class Debugger:
    def __init__(self) -> None:
        self._server: socket.socket | None = None
        self._debugpy: Any = None
        self._debugpy_port = 0
        self._pdb: Any = None

    def listen(self, port: int) -> tuple[int, int]:
        """Returns the ports of pdb and of debugpy. The given one is debugpy's, if that is installed."""
        if self._server is None:
            # The node may have started debugpy itself.
            if "pydevd" not in sys.modules and importlib.util.find_spec("debugpy"):
                os.environ["PYDEVD_DISABLE_FILE_VALIDATION"] = "1"
                self._debugpy = importlib.import_module("debugpy")
                self._debugpy.configure(subProcess=False)
                self._debugpy_port = self._debugpy.listen((_HOST, port))[1]
            self._server = socket.create_server((_HOST, 0 if self._debugpy else port))
        return self._server.getsockname()[1], self._debugpy_port

    def stop_in_next_call(self) -> None:
        """Waits for a debugger, which then stops on the first line of the next function that is called."""
        self._await_client()
        if self._pdb:
            self._pdb.reset()
            sys.settrace(self._pdb.trace_dispatch)
            return

        def on_event(frame: FrameType, event: str, _: object) -> None:
            if event == "call":
                sys.setprofile(None)
                _stop_pydevd(frame)

        sys.setprofile(on_event)

    def on_breakpoint(self, *_: object, **__: object) -> None:
        """Stands for `breakpoint()`, since the node has no standard input for pdb to read."""
        frame = sys._getframe(1)
        if self._pdb is None and not self._has_ide():
            if os.environ.get("REPRISE_ATTENDED"):
                _lift_timeout()
            pdb_port, debugpy_port = self.listen(0)
            print(
                f"breakpoint() at {frame.f_code.co_filename}:{frame.f_lineno} waits for a debugger:"
                f" run `python3 -I {shlex.quote(_TERMINAL)} {_HOST}:{pdb_port}` for pdb"
                + (f", or attach debugpy to {_HOST}:{debugpy_port}" if debugpy_port else ""),
                file=sys.stderr,
            )
            self._await_client()
        if self._pdb:
            self._pdb.set_trace(frame)
        else:
            _stop_pydevd(frame)

    def _has_ide(self) -> bool:
        return bool(self._debugpy and self._debugpy.is_client_connected())

    def _await_client(self) -> None:
        assert self._server is not None
        while self._pdb is None and not self._has_ide():
            if select.select([self._server], [], [], _POLL_S)[0]:
                self._pdb = self._pdb_on(self._server.accept()[0])
        _lift_timeout()
        if self._pdb is None:
            self._debugpy.wait_for_client()

    def _pdb_on(self, connection: socket.socket) -> Any:
        from reprise._socket_pdb import SocketPdb

        return SocketPdb(connection, ["reprise.*"], lambda: setattr(self, "_pdb", None))


def _stop_pydevd(frame: FrameType) -> None:
    sys.modules["pydevd"].settrace(
        trace_only_current_thread=True, patch_multiprocessing=False, stop_at_frame=frame
    )
