"""Times whole processes side by side."""

import os
import resource
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

HEAP = {"JAVA_TOOL_OPTIONS": "-Xmx256m"}


@dataclass(frozen=True)
class Times:
    """In seconds. The processor time includes that of child processes."""

    elapsed: float
    processor: float


def processor_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


@dataclass(frozen=True)
class Command:
    """A run counts only if it exits with `code` and prints `says`, so a quick failure is no result."""

    words: Sequence[str | Path]
    code: int = 0
    says: str = ""
    small_heap: bool = False
    prepare: Callable[[], object] = lambda: None
    # The program measures the elapsed time itself, and prints it last.
    times_itself: bool = False

    def run(self) -> Times:
        self.prepare()
        environment = os.environ | HEAP if self.small_heap else None
        start, processor_start = time.perf_counter(), processor_seconds()
        done = subprocess.run(
            self.words,
            env=environment,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            check=False,
        )
        elapsed, processor = time.perf_counter() - start, processor_seconds() - processor_start
        if done.returncode != self.code or self.says not in done.stdout:
            sys.exit(
                f"{' '.join(map(str, self.words))} should exit with {self.code} and say {self.says!r}. "
                f"It exited with {done.returncode}:\n{done.stdout[-2000:]}"
            )
        return Times(float(done.stdout.split()[-1]) if self.times_itself else elapsed, processor)


def median(runs: Sequence[Times]) -> Times:
    return Times(statistics.median(r.elapsed for r in runs), statistics.median(r.processor for r in runs))


def median_times(work: Command, reference: Command, runs: int) -> tuple[Times, Times]:
    """The two take turns, so a busy moment slows both. A first turn fills the page cache."""
    turns = [(work.run(), reference.run()) for _ in range(runs + 1)][1:]
    return median([turn[0] for turn in turns]), median([turn[1] for turn in turns])
