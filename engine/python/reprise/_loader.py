"""Finds and imports the node class in a node's folder."""

from __future__ import annotations

import ast
import importlib
import importlib.machinery as machinery
import importlib.util
import os
import sys
from pathlib import Path

from reprise._node import Node


class BuildError(Exception):
    """The message says what is wrong with the folder's sources, and where."""


def check(folder: Path, sources: list[str], named: str) -> str:
    """Compiles the sources, and returns the node class as `module.Class`."""
    classes: dict[str, tuple[str, set[str]]] = {}
    for source in sources:
        tree = _parse(folder / source)
        stem = Path(source).stem
        if stem.startswith("test_") or stem.endswith("_test"):
            continue
        module = source.removesuffix(".py").removesuffix("/__init__").replace("/", ".")
        for statement in tree.body:
            if isinstance(statement, ast.ClassDef):
                bases = {ast.unparse(base).split("[")[0].rsplit(".")[-1] for base in statement.bases}
                classes[f"{module}.{statement.name}"] = (statement.name, bases)
    return named or _only_node(classes)


def _parse(file: Path) -> ast.Module:
    try:
        tree = ast.parse(file.read_bytes(), str(file))
        compile(tree, str(file), "exec", dont_inherit=True)
        return tree
    except SyntaxError as error:
        quoted = f"\n    {error.text.strip()}" if error.text else ""
        raise BuildError(f"{file}:{error.lineno or 1}: error: {error.msg}{quoted}") from None
    except ValueError as error:
        raise BuildError(f"{file}:1: error: {error}") from None


def _only_node(classes: dict[str, tuple[str, set[str]]]) -> str:
    """Reads the sources rather than importing them, since a folder may also hold scripts."""
    node_names = {"Node"}
    for _ in classes:
        node_names |= {name for name, bases in classes.values() if bases & node_names}
    extended = {base for name, bases in classes.values() for base in bases - {name}}
    nodes = [path for path, (name, bases) in classes.items() if bases & node_names and name not in extended]
    if len(nodes) != 1:
        found = f"{', '.join(nodes)} all extend" if nodes else "no class in it extends"
        raise BuildError(f"{found} reprise.Node. Name the node in node.yaml, as `class: module.Class`")
    return nodes[0]


def load(folder: Path, named: str) -> type[Node]:
    def own_finder(path: str) -> machinery.FileFinder:
        """Passes over a .pyc whose source was removed."""
        if not (os.path.isdir(path) and Path(path).is_relative_to(folder)):
            raise ImportError("not in the node's folder")
        return machinery.FileFinder(
            path,
            (machinery.ExtensionFileLoader, machinery.EXTENSION_SUFFIXES),
            (machinery.SourceFileLoader, machinery.SOURCE_SUFFIXES),
        )

    sys.path_hooks.insert(0, own_finder)
    sys.path.insert(1, str(folder))
    module_name, _, class_name = named.rpartition(".")
    file = folder / f"{module_name}.py"
    if module_name in sys.modules and file.is_file():
        # A node may well be called `select` or `random`.
        alias = module_name + "_node"
        loader = machinery.SourceFileLoader(alias, str(file))
        spec = importlib.util.spec_from_loader(alias, loader)
        assert spec is not None
        module = sys.modules[alias] = importlib.util.module_from_spec(spec)
        loader.exec_module(module)
    else:
        module = importlib.import_module(module_name or named)
    found = getattr(module, class_name, None)
    if not (isinstance(found, type) and issubclass(found, Node)):
        raise TypeError(f"{named} is not a class that extends reprise.Node")
    return found
