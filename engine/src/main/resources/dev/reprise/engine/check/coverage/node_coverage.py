"""Drives coverage.py for Python nodes: `version`, `run FOLDER LAUNCHER ARGUMENT...` or `report REQUEST`."""

from __future__ import annotations

# ruff: noqa: E402
import sys

# A node's process gets an empty folder for bytecode, in which coverage.py would be compiled on each run.
sys.pycache_prefix = None

import ast
import atexit
import importlib
import json
import os
import re
import runpy
from pathlib import Path
from typing import Any, NoReturn

coverage: Any = importlib.import_module("coverage")

_TEST = re.compile(r"test_.*|.*_test|conftest")
_NOT_THE_USERS = {"site-packages", "dist-packages", ".reprise"}


def version() -> None:
    if coverage.version_info < (6,):
        sys.exit(f"it has {coverage.__version__}")
    print(sys.hexversion)


def run(folder: str, launcher: str, *arguments: str) -> None:
    client = os.path.dirname(launcher)
    measuring = coverage.Coverage(
        data_file=os.path.join(folder, "counts"),
        data_suffix=True,
        branch=True,
        config_file=False,
        omit=[f"*/{name}/*" for name in _NOT_THE_USERS],
    )
    exit_at_once = os._exit

    def save_and_exit(status: int) -> NoReturn:
        """The client ends like this if the node has left a thread running."""
        try:
            measuring.save()
        finally:
            exit_at_once(status)

    setattr(os, "_exit", save_and_exit)  # noqa: B010
    atexit.register(measuring.save)
    sys.path[0] = client
    sys.argv[:] = [launcher, *arguments]
    measuring.start()
    runpy.run_path(launcher, run_name="__main__")


def report(request_file: str) -> None:
    """Names files from the top of the repository, as CI services do."""
    request = json.loads(Path(request_file).read_bytes())
    top = Path(request["top"])
    os.chdir(top)
    sources = {Path(name) for name in request["sources"]}

    def is_users(file: Path) -> bool:
        inside = Path(os.path.relpath(file))
        return (
            (file in sources or file.is_relative_to(top))
            and file.is_file()
            and _NOT_THE_USERS.isdisjoint(inside.parts)
        )

    arcs: dict[str, set[tuple[int, int]]] = {
        os.path.relpath(file): set() for file in sources if is_users(file) and not _TEST.fullmatch(file.stem)
    }
    for counts in Path(request["counts"]).iterdir():
        part = coverage.CoverageData(str(counts))
        part.read()
        for name in part.measured_files():
            if is_users(Path(name)):
                arcs.setdefault(os.path.relpath(name), set()).update(part.arcs(name) or ())
    # The `coverage` command expects absolute paths unless it is configured otherwise.
    _write(request["data"], {os.path.abspath(name): found for name, found in arcs.items()})
    relative = os.path.join(request["counts"], "total")
    _write(relative, arcs)

    reports = coverage.Coverage(data_file=relative, branch=True, config_file=False, source=["."])
    reports.set_option("run:relative_files", True)
    reports.load()
    missed = {}
    for name in arcs:
        try:
            missed[name] = _whole_statements(Path(name), reports.analysis2(name)[3])
        except coverage.CoverageException:
            # A file under `depends:` need not be valid Python.
            continue
    if missed:
        reports.xml_report(list(missed), outfile=request["xml"])
        reports.html_report(list(missed), directory=request["html"], title="Python nodes")
    Path(request["answer"]).write_text(json.dumps(missed))


def _write(data_file: str, arcs: dict[str, set[tuple[int, int]]]) -> None:
    data = coverage.CoverageData(data_file)
    data.add_arcs({name: found for name, found in arcs.items() if found})
    data.touch_files(list(arcs))
    data.write()


def _whole_statements(file: Path, first_lines: list[int]) -> list[int]:
    """coverage.py names only the first line of a statement, and an edit may be in any."""
    missed = set(first_lines)
    lines = set(first_lines)
    for statement in ast.walk(ast.parse(file.read_bytes())):
        if isinstance(statement, ast.stmt) and statement.lineno in missed:
            is_block = hasattr(statement, "body") or hasattr(statement, "cases")
            parts = ast.iter_child_nodes(statement) if is_block else [statement]
            for part in parts:
                if part is statement or isinstance(part, ast.expr):
                    lines.update(range(statement.lineno, (getattr(part, "end_lineno", 0) or 0) + 1))
    return sorted(lines)


if __name__ == "__main__":
    actions: dict[str, Any] = {"version": version, "run": run, "report": report}
    actions[sys.argv[1]](*sys.argv[2:])
