"""Times whole processes side by side."""

import os
import statistics
import subprocess
import sys
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

HEAP = {"JAVA_TOOL_OPTIONS": "-Xmx256m"}


@dataclass(frozen=True)
class Command:
    """A run counts only if it exits with `code` and prints `says`, so a quick failure is no result."""

    words: Sequence[str | Path]
    code: int = 0
    says: str = ""
    small_heap: bool = False

    def seconds(self) -> float:
        environment = os.environ | HEAP if self.small_heap else None
        start = time.perf_counter()
        done = subprocess.run(
            self.words,
            env=environment,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            check=False,
        )
        elapsed = time.perf_counter() - start
        if done.returncode != self.code or self.says not in done.stdout:
            sys.exit(
                f"{' '.join(map(str, self.words))} should exit with {self.code} and say {self.says!r}. "
                f"It exited with {done.returncode}:\n{done.stdout}"
            )
        return elapsed


def median_seconds(work: Command, reference: Command, runs: int) -> tuple[float, float]:
    """The two take turns, so a busy moment slows both. A first turn fills the page cache."""
    turns = [(work.seconds(), reference.seconds()) for _ in range(runs + 1)][1:]
    return statistics.median(turn[0] for turn in turns), statistics.median(turn[1] for turn in turns)
