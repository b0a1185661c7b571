"""Explains the error that comes from naming a message type which does not exist."""

from __future__ import annotations

import difflib
import pkgutil
import re
import sys
import traceback

# Python's own errors hold the missing name only in their text.
_IN_PACKAGE = (
    re.compile(r"cannot import name '(?P<type>\w+)' from 'reprise\.msg\.(?P<package>\w+)'"),
    re.compile(r"module 'reprise\.msg\.(?P<package>\w+)' has no attribute '(?P<type>\w+)'"),
)
_PACKAGE = re.compile(
    r"(?:No module named 'reprise\.msg\.|cannot import name '(?=\w+' from 'reprise\.msg'))(\w+)"
)
_ROS_MODULE = re.compile(r"from (\w+)\.msg import (\w+)")


def explain(error: BaseException) -> str:
    """The reason and the line that names the type, or nothing for any other error."""
    frames = traceback.extract_tb(error.__traceback__)
    frames[:] = [frame for frame in frames if not frame.filename.startswith("<frozen")]
    if not isinstance(error, (ImportError, AttributeError)) or not frames:
        return ""
    reason = _reason(error, frames[-1].line or "")
    return reason and reason + "\n" + "".join(traceback.format_list(frames[-1:]))


def _reason(error: Exception, line: str) -> str:
    for pattern in _IN_PACKAGE:
        if found := pattern.match(str(error)):
            known = [name for name in vars(sys.modules["reprise.msg." + found["package"]]) if name[0] != "_"]
            return _advice(found["package"], found["type"], _closest(found["type"], known))
    if found := _PACKAGE.match(str(error)):
        packages = [module.name for module in pkgutil.iter_modules(sys.modules["reprise.msg"].__path__)]
        named = re.search(rf"\.{found[1]} import \(?(\w+)", line)
        return _advice(found[1], named[1] if named else "*", _closest(found[1], packages))
    if isinstance(error, ImportError) and (found := _ROS_MODULE.match(line)) and error.name == found[1]:
        return (
            f"there is no module {found[1]}. A node imports message types as in"
            f" `from reprise.msg.{found[1]} import {found[2]}`, and your own are defined in schemas/"
        )
    return ""


def _closest(name: str, known: list[str]) -> str:
    return "".join(f" (did you mean `{near}`?)" for near in difflib.get_close_matches(name, known, 1, 0.85))


def _advice(package: str, name: str, suggestion: str) -> str:
    return (
        f"there is no message type {package}/{name}{suggestion}. Define it in"
        f" schemas/{package}/msg/{name}.msg, or source a ROS 2 install that has it"
    )
