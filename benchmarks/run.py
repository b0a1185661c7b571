#!/usr/bin/env python3
"""Measures Reprise against its speed targets, through the launcher. See docs/performance.md."""

import argparse
import shutil
import subprocess
import sys
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from timing import Command, median_seconds
from workloads import ROOT, Workloads

SMALL_SECONDS = 1000
SMALL_FIRES = SMALL_SECONDS * 1000 * 4
LARGE_SECONDS = 5


@dataclass(frozen=True)
class Case:
    title: str
    at_most_times: float
    commands: Callable[[], tuple[Command, Command]]
    fires: int = 0


def cases(files: Workloads) -> dict[str, Case]:
    def reprise(*words: str | Path, code: int = 0, says: str = "", small_heap: bool = False) -> Command:
        return Command([files.reprise, *words], code, says, small_heap)

    def diff(compression: str = "none", megabytes: int = 1000, small_heap: bool = False) -> Command:
        pair = [files.generated(compression, megabytes, run) for run in "ab"]
        says = f"first at frame {600 * megabytes}:"
        return reprise("bag", "diff", *pair, code=1, says=says, small_heap=small_heap)

    def cmp() -> Command:
        big = files.generated("none", 1000, "a")
        return Command(["cmp", big, files.copy(big)])

    def zstd() -> Command:
        return Command(
            ["zstd", "-tq", *(files.zstd_frames(files.generated("zstd", 1000, run)) for run in "ab")]
        )

    def tolerant() -> Command:
        pair = [files.generated("none", 1000, "a"), files.noisy(files.generated("none", 1000, "b"))]
        rules = ROOT / "benchmarks/imu.tolerance.yaml"
        return reprise("bag", "diff", *pair, "--tolerance", rules, code=1, says="Topics passed: 3/4")

    def verify(source: str, graph: str, seconds: int, small_heap: bool = False) -> Command:
        workspace = files.workspace(source)
        recording = files.recorded(workspace, graph, seconds)
        return reprise(recording, "--verify", "--workspace", workspace, small_heap=small_heap)

    def resim(graph: str, seconds: int) -> tuple[Command, Command]:
        recording = files.recorded(files.workspace("benchmarks/workspace"), graph, seconds)
        return verify("benchmarks/workspace", graph, seconds), reprise(
            "bag", "diff", recording, files.copy(recording)
        )

    def info(megabytes: int) -> Command:
        return reprise("bag", "info", files.generated("none", megabytes, "a"), says="/speed")

    def obstacle() -> Command:
        return verify("examples/obstacle_avoidance", "obstacle_avoidance", 8)

    def small(seconds: int) -> Command:
        return verify("benchmarks/workspace", "small", seconds, small_heap=True)

    def ape(poses: int) -> Command:
        pair = [files.poses(poses, seed) for seed in (1, 2)]
        rules = ROOT / "benchmarks/pose.tolerance.yaml"
        return reprise("bag", "diff", *pair, "--tolerance", rules, says="over the run", small_heap=True)

    return {
        "diff": Case("`bag diff` of 1 GB, against `cmp`", 1.5, lambda: (diff(), cmp())),
        "zstd": Case("The same in zstd, against `zstd -t`", 1.25, lambda: (diff("zstd"), zstd())),
        "noise": Case(
            "With noise and max_abs in all of /imu, against the exact diff", 2, lambda: (tolerant(), diff())
        ),
        "small": Case(
            "Verify small frames, against `bag diff` with a copy",
            2,
            lambda: resim("small", SMALL_SECONDS),
            SMALL_FIRES,
        ),
        "large": Case(
            "Verify 200 KB frames, against `bag diff` with a copy", 2, lambda: resim("large", LARGE_SECONDS)
        ),
        "start": Case(
            "Verify the obstacle example, against `java -version`",
            25,
            lambda: (obstacle(), Command([files.java, "-version"])),
        ),
        "info": Case("`bag info` of 1 GB, against 1 MB", 1.2, lambda: (info(1000), info(1))),
        "scale": Case(
            "`bag diff` of 1 GB, against 100 MB, in a 256 MB heap",
            11,
            lambda: (diff(small_heap=True), diff(megabytes=100, small_heap=True)),
        ),
        "ape": Case(
            "`ape` over a million poses, against 100,000, in a 256 MB heap",
            11,
            lambda: (ape(1_000_000), ape(100_000)),
        ),
        "scale-verify": Case(
            "Verify 4 million fires, against 400,000, in 256 MB heaps",
            11,
            lambda: (small(SMALL_SECONDS), small(SMALL_SECONDS // 10)),
        ),
    }


def report(case: Case, runs: int) -> tuple[str, bool]:
    work_s, reference_s = median_seconds(*case.commands(), runs)
    ratio = work_s / reference_s
    result, target, met = f"{ratio:.2f} x", f"{case.at_most_times} x", ratio <= case.at_most_times
    if case.fires:
        result += f", {case.fires / work_s / 1e6:.2f} million fires a second"
        target += ", 1 million"
        met = met and case.fires / work_s >= 1e6
    result = result if met else f"**{result}**"
    return f"| {case.title} | {work_s:.3f} s | {reference_s:.3f} s | {result} | {target} |", met


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cases", nargs="*", metavar="CASE", help="all by default")
    parser.add_argument("--folder", type=Path, default=ROOT / "benchmarks/recordings", help="needs 12 GB")
    parser.add_argument("--generator", type=Path, default=ROOT.parent / "shared/tools/generate_big.mjs")
    parser.add_argument("--reprise", type=Path, default=ROOT / "reprise", help="the launcher to measure")
    parser.add_argument("--runs", type=int, default=9)
    options = parser.parse_args()
    for program in ("node", "npm", "cmp", "zstd"):
        if not shutil.which(program):
            parser.error(f"{program} is not on PATH")
    if not options.generator.exists():
        parser.error(f"{options.generator} does not exist; name the workload's generator with --generator")

    options.folder.mkdir(parents=True, exist_ok=True)
    home = subprocess.check_output([options.reprise, "--java-home"], text=True).strip()
    subprocess.run([options.reprise, "--version"], check=True)
    paths = (
        path.absolute()
        for path in (options.folder, options.generator, options.reprise, Path(home, "bin/java"))
    )
    known = cases(Workloads(*paths))
    if unknown := set(options.cases) - set(known):
        parser.error(f"there is no case {min(unknown)}; the cases are {', '.join(known)}")
    chosen = [known[name] for name in options.cases or known]
    for case in chosen:
        case.commands()

    print("| Work | Time | Reference | Ratio | Target |\n|---|---|---|---|---|")
    missed = 0
    for case in chosen:
        row, met = report(case, options.runs)
        print(row, flush=True)
        missed += not met
    print(f"\n{missed} of {len(chosen)} target(s) missed")
    return 1 if missed else 0


if __name__ == "__main__":
    sys.exit(main())
