"""Makes imports run today's sources, and tells Reprise which files they came from."""

from __future__ import annotations

import base64
import functools
import hashlib
import importlib.machinery as machinery
import os
import re
from collections.abc import Callable
from pathlib import Path
from types import CodeType
from typing import Any

_STANDARD_LIBRARY = os.path.dirname(os.__file__) + os.sep
_CLIENT = os.path.dirname(__file__) + os.sep
_SYSTEM = "/usr/lib"
_PACKAGES = re.compile(r".*/(site|dist)-packages/")


def watch(list_file: str, on_import: dict[str, Callable[[], None]]) -> None:
    """Changes the loaders' classes, so that it holds however a module is found.

    Python takes a .pyc as current if the source's size and second match, which can hide a changed constant.
    """
    loaded = os.open(list_file, os.O_WRONLY | os.O_CREAT | os.O_APPEND, 0o600)
    from_bytecode_or_source = machinery.SourceFileLoader.get_code
    from_bytecode = machinery.SourcelessFileLoader.get_code
    from_library = machinery.ExtensionFileLoader.create_module

    def note(path: str, content: bytes) -> bytes:
        digest = hashlib.sha256(content).digest()
        os.write(loaded, digest.hex().encode() + b"  " + os.fsencode(os.path.abspath(path)) + b"\n")
        return digest

    def source_code(loader: Any, fullname: str) -> CodeType | None:
        if fullname in on_import:
            on_import.pop(fullname)()
        path = loader.path
        if not _is_given(path):
            source = loader.get_data(path)
            if not _is_as_installed(path, note(path, source)):
                code: CodeType = loader.source_to_code(source, path)
                return code
        return from_bytecode_or_source(loader, fullname)

    def sourceless_code(loader: Any, fullname: str) -> CodeType | None:
        if not _is_given(loader.path):
            note(loader.path, loader.get_data(loader.path))
        return from_bytecode(loader, fullname)

    def extension(loader: Any, spec: machinery.ModuleSpec) -> Any:
        # An installed one can be hundreds of megabytes, and its package's modules stand for it.
        if not (_is_given(loader.path) or _PACKAGES.match(loader.path)):
            note(loader.path, Path(loader.path).read_bytes())
        return from_library(loader, spec)

    for loader_class, method, replacement in (
        (machinery.SourceFileLoader, "get_code", source_code),
        (machinery.SourcelessFileLoader, "get_code", sourceless_code),
        (machinery.ExtensionFileLoader, "create_module", extension),
    ):
        setattr(loader_class, method, replacement)


def _is_given(path: str) -> bool:
    """Whether the file is part of Python or of Reprise."""
    return path.startswith(_CLIENT) or (path.startswith(_STANDARD_LIBRARY) and not _PACKAGES.match(path))


def _is_as_installed(path: str, digest: bytes) -> bool:
    """Whether an installer wrote this very source, and so its .pyc. Large packages compile too slowly."""
    packages = _PACKAGES.match(path)
    if packages is None:
        return False
    return path.startswith(_SYSTEM) or base64.urlsafe_b64encode(digest)[:-1] in _installed_hashes(packages[0])


@functools.cache
def _installed_hashes(packages: str) -> set[bytes]:
    hashes: set[bytes] = set()
    for record in Path(packages).glob("*.dist-info/RECORD"):
        if os.access(record, os.R_OK):
            hashes.update(re.findall(rb"\.py,sha256=([\w-]+)", record.read_bytes()))
    return hashes
