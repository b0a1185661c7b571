"""The process of a Python node: `check FOLDER CLASS SOURCE...` or `run FOLDER CLASS`."""

from __future__ import annotations

import faulthandler
import os
import signal
import sys
import threading
import traceback
from pathlib import Path
from typing import Any, NoReturn

from reprise import _debug, _imports, _loader, _missing, _session

_OURS = (os.path.dirname(__file__) + os.sep, "<frozen importlib", sys.argv[0])
_MAX_FRAMES = 40


def main() -> None:
    action, folder, named, *sources = sys.argv[1:]
    del sys.argv[1:]
    if action == "check":
        try:
            print(_loader.check(Path(folder), sources, named))
        except _loader.BuildError as error:
            sys.exit(str(error))
    else:
        _run(Path(folder), named)


def _run(folder: Path, named: str) -> None:
    # A terminal may send Ctrl+C to every process of the run, and Reprise decides what it means.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    report = os.open(os.environ["REPRISE_FAILURE_FILE"], os.O_WRONLY | os.O_CREAT | os.O_APPEND, 0o600)
    faulthandler.enable(report, all_threads=False)
    faulthandler.register(signal.SIGUSR1, report)

    def fail(error: BaseException, where: str = "") -> NoReturn:
        try:
            os.write(report, _describe(error, where).encode(errors="backslashreplace"))
        finally:
            os._exit(1)

    def fail_thread(uncaught: Any) -> None:
        if uncaught.exc_type is not SystemExit:
            fail(uncaught.exc_value, f" (on its thread '{threading.current_thread().name}')")

    threading.excepthook = fail_thread
    _imports.watch(os.environ["REPRISE_LOADED_FILE"], {"pydevd": _debug.watch_pydevd})
    debugger = _debug.Debugger()
    if not os.environ.get("PYTHONBREAKPOINT"):
        sys.breakpointhook = debugger.on_breakpoint
    try:
        _session.serve(lambda: _loader.load(folder, named), debugger)
    except BaseException as error:
        fail(error)
    if any(not thread.daemon for thread in threading.enumerate() if thread is not threading.current_thread()):
        # The interpreter would wait for them.
        os._exit(0)


def _describe(error: BaseException, where: str) -> str:
    """The reason on one line, then the traceback with the node's frames and without ours."""
    if missing := _missing.explain(error):
        return missing
    if isinstance(error, SystemExit):
        reason = f"called sys.exit({error.code!r})"
    else:
        reason = type(error).__name__ + (": " + " ".join(str(error).splitlines()) if str(error) else "")
    whole = traceback.TracebackException.from_exception(error)
    link: traceback.TracebackException | None = whole
    while link is not None:
        link.stack[:] = [frame for frame in link.stack if not frame.filename.startswith(_OURS)][-_MAX_FRAMES:]
        link = link.__cause__ or link.__context__
    has_more = whole.stack or whole.__cause__ or isinstance(error, SyntaxError)
    return reason + where + "\n" + ("".join(whole.format()) if has_more else "")
