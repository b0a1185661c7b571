"""pdb on a connection, and as a script the terminal at its other end.

It imports nothing of Reprise's, so a ROS 2 process can load it too.
"""

from __future__ import annotations

import contextlib
import os
import pdb
import select
import socket
import sys
from collections.abc import Callable


class _Terminal:
    """A peer that has gone reads as the end of input, and is no error in the node."""

    def __init__(self, connection: socket.socket) -> None:
        self._connection = connection
        self._lines = connection.makefile("r", encoding="utf-8", errors="replace")

    def readline(self) -> str:
        with contextlib.suppress(OSError):
            return self._lines.readline()
        return ""

    def write(self, text: str) -> None:
        with contextlib.suppress(OSError):
            self._connection.sendall(text.encode(errors="backslashreplace"))

    def flush(self) -> None:
        pass

    def close(self) -> None:
        with contextlib.suppress(OSError):
            self._connection.shutdown(socket.SHUT_RDWR)


class SocketPdb(pdb.Pdb):
    """Quitting detaches, and the node goes on."""

    def __init__(self, connection: socket.socket, skip: list[str], on_detach: Callable[[], None]) -> None:
        self._terminal = _Terminal(connection)
        self._on_detach = on_detach
        super().__init__(stdin=self._terminal, stdout=self._terminal, skip=skip, nosigint=True)  # type: ignore[arg-type]

    def do_quit(self, arg: str) -> bool:
        self.clear_all_breaks()
        self.set_continue()
        self._terminal.close()
        self._on_detach()
        return True

    do_q = do_exit = do_EOF = do_quit


def _connect(address: str) -> None:
    """Joins this terminal to a SocketPdb at HOST:PORT, or at the path of a Unix socket."""
    host, _, port = address.rpartition(":")
    is_path = "/" in address
    with socket.socket(socket.AF_UNIX if is_path else socket.AF_INET) as connection:
        connection.connect(address if is_path else (host, int(port)))
        sources = [connection.fileno(), 0]
        while True:
            for source in select.select(sources, [], [])[0]:
                data = os.read(source, 1 << 16)
                if source == 0 and not data:
                    sources.remove(0)
                    connection.shutdown(socket.SHUT_WR)
                elif not data:
                    return
                else:
                    os.write(connection.fileno() if source == 0 else 1, data)


if __name__ == "__main__":
    try:
        _connect(sys.argv[1])
    except OSError as error:
        sys.exit(f"No node waits at {sys.argv[1]}: {error.strerror}")
    except KeyboardInterrupt:
        sys.exit(130)
