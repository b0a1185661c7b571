"""Runs inside an rclpy process at its breakpoint, and stops pdb in the node's own code."""

from __future__ import annotations

import os
import socket
import sys
from types import FrameType

from debug_stop import FOLDER, Stop, is_own
from socket_pdb import SocketPdb

_server = socket.socket(socket.AF_UNIX)


def listen() -> None:
    _server.bind(os.path.join(FOLDER, "pdb"))
    _server.listen()


def stop(where: int) -> None:
    debugger = SocketPdb(_server.accept()[0], ["rclpy.*"], lambda: None)

    def stop_in(frame: FrameType) -> None:
        debugger.set_trace(frame)
        debugger.set_next(frame)

    def on_event(frame: FrameType, event: str, _: object) -> None:
        if event == "call" and is_own(frame.f_code.co_filename):
            sys.setprofile(None)
            stop_in(frame)

    caller: FrameType | None = sys._getframe()
    while caller is not None and not is_own(caller.f_code.co_filename):
        caller = caller.f_back
    if where == Stop.CALLBACK or caller is None:
        sys.setprofile(on_event)
    else:
        stop_in(caller)
