#!/usr/bin/env python3
"""Measures Reprise against its speed targets, through the launcher. See docs/performance.md."""

import argparse
import shutil
import subprocess
import sys
from pathlib import Path

from cases import Case, cases
from timing import median_times
from workloads import ROOT, Workloads

LEAST_FIRES_A_SECOND = 1e6


def compared(work_s: float, reference_s: float, target: float | None) -> tuple[str, bool]:
    ratio = work_s / reference_s
    met = target is None or ratio <= target
    shown = f"{ratio:.2f} x" if met else f"**{ratio:.2f} x**"
    return f"{work_s:.2f} s / {reference_s:.2f} s = {shown}" + (f" ({target} x)" if target else ""), met


def report(case: Case, runs: int) -> tuple[str, bool]:
    command, reference_command = case.commands()
    work, reference = median_times(command, reference_command, runs)
    elapsed, elapsed_met = compared(work.elapsed, reference.elapsed, case.elapsed_target)
    processor, processor_met = compared(work.processor, reference.processor, case.processor_target)
    if case.fires:
        rate = case.fires / work.elapsed
        bold = "" if rate >= LEAST_FIRES_A_SECOND else "**"
        elapsed += f"; {bold}{rate / 1e6:.2f} million{bold} fires a second (1 million)"
        elapsed_met = elapsed_met and not bold
    row = f"| {case.title} | {elapsed} | {'' if command.times_itself else processor} |"
    return row, elapsed_met and processor_met


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cases", nargs="*", metavar="CASE", help="all by default")
    parser.add_argument("--folder", type=Path, default=ROOT / "benchmarks/recordings", help="needs 13 GB")
    parser.add_argument("--generator", type=Path, default=ROOT.parent / "shared/tools/generate_big.mjs")
    parser.add_argument("--reprise", type=Path, default=ROOT / "reprise", help="the launcher to measure")
    parser.add_argument("--python", type=Path, default=Path(sys.executable), help="one that has rosbags")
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
    paths = (options.folder, options.generator, options.reprise, Path(home, "bin/java"), options.python)
    known = cases(Workloads(*(path.absolute() for path in paths)))
    if unknown := set(options.cases) - set(known):
        parser.error(f"there is no case {min(unknown)}; the cases are {', '.join(known)}")
    chosen = [known[name] for name in options.cases or known]
    for case in chosen:
        case.commands()

    print("| Work | Elapsed time (target) | Processor time (target) |\n|---|---|---|")
    missed = 0
    for case in chosen:
        row, met = report(case, options.runs)
        print(row, flush=True)
        missed += not met
    print(f"\n{missed} of {len(chosen)} target(s) missed")
    return 1 if missed else 0


if __name__ == "__main__":
    sys.exit(main())
