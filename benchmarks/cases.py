"""What the benchmark measures, each case with its reference and its target."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from timing import Command
from workloads import ROOT, Workloads

OBSTACLE = "examples/obstacle_avoidance"
PRINTED_BYTES = 1_000_000_000
SMALL_SECONDS = 1000
SMALL_FIRES = SMALL_SECONDS * 1000 * 4
LARGE_SECONDS = 5


@dataclass(frozen=True)
class Case:
    """The targets are the most times that the work may take of its reference."""

    title: str
    elapsed_target: float | None
    commands: Callable[[], tuple[Command, Command]]
    processor_target: float | None = None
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
        return reprise("bag", "diff", *pair, "--tolerance", rules, code=1, says="3/4 topic(s)")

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

    def obstacle() -> tuple[Path, Path]:
        workspace = files.workspace(OBSTACLE)
        return files.recorded(workspace, "obstacle_avoidance", 8), workspace

    def play_obstacle() -> Command:
        recording, workspace = obstacle()
        return reprise("bag", "play", recording, "--resim", "all", "--verify", "--workspace", workspace)

    def suite() -> Command:
        recording, workspace = obstacle()
        return reprise("suite", files.copies(recording, 100), "--workspace", workspace, says="[100/100]")

    def watch() -> tuple[Command, Command]:
        recording, workspace = obstacle()
        source = workspace / "nodes/safety_controller/SafetyController.java"
        program = files.with_launcher_options(
            ROOT / "app/src/test/java/dev/reprise/app/session/WatchLatency.java"
        )
        return Command([*program, recording, workspace, source], times_itself=True), Command(
            [files.reprise, recording, "--verify", "--workspace", workspace],
            says="building node",
            prepare=lambda: source.write_text(f"{source.read_text()}// {time.time_ns()}\n"),
        )

    def through_a_pipe(*words: str | Path) -> Command:
        """As a CI job's log is taken. The reader checks that all of it came."""
        script = f'set -o pipefail; n=$("$@" 2>&1 | wc -c) && ((n >= {PRINTED_BYTES}))'
        return Command(["bash", "-c", script, "bash", *words])

    def printing() -> tuple[Command, Command]:
        workspace = files.workspace("benchmarks/workspace")
        recording = files.recorded(workspace, "printing", 1)
        return through_a_pipe(files.reprise, recording, "--verify", "--workspace", workspace), through_a_pipe(
            "cat", files.text(PRINTED_BYTES)
        )

    def boxes(topics: int, count: int) -> Command:
        pair = [files.boxes(topics, count, seed) for seed in (1, 2)]
        rules = files.box_rules(topics)
        return reprise("bag", "diff", *pair, "--tolerance", rules, says=f"{topics}/{topics} topic(s)")

    def script() -> Command:
        pair = [files.generated("none", 1000, run) for run in "ab"]
        return Command([files.python, ROOT / "benchmarks/compare_payloads.py", *pair], 1, ": 1 differ")

    def small(seconds: int) -> Command:
        return verify("benchmarks/workspace", "small", seconds, small_heap=True)

    def ape(poses: int) -> Command:
        pair = [files.poses(poses, seed) for seed in (1, 2)]
        rules = ROOT / "benchmarks/pose.tolerance.yaml"
        return reprise("bag", "diff", *pair, "--tolerance", rules, says="over the run", small_heap=True)

    return {
        "diff": Case("`bag diff` of 1 GB, against `cmp`", 1.8, lambda: (diff(), cmp()), 3),
        "rosbags": Case("The same, against a Python script over rosbags", None, lambda: (diff(), script())),
        "zstd": Case("The same in zstd, against `zstd -t`", 1.25, lambda: (diff("zstd"), zstd())),
        "noise": Case(
            "With noise and max_abs in all of /imu, against the exact diff", 2, lambda: (tolerant(), diff())
        ),
        "small": Case(
            "Verify small frames, against `bag diff` with a copy",
            2,
            lambda: resim("small", SMALL_SECONDS),
            fires=SMALL_FIRES,
        ),
        "large": Case(
            "Verify 200 KB frames, against `bag diff` with a copy", 2, lambda: resim("large", LARGE_SECONDS)
        ),
        "start": Case(
            "Verify the obstacle example, against `java -version`",
            22,
            lambda: (play_obstacle(), Command([files.java, "-version"])),
        ),
        "suite": Case("A suite of 100 of those, against one", None, lambda: (suite(), play_obstacle()), 15),
        "watch": Case("Watch, from saving a node to its verdict, against `--verify`", 0.4, watch),
        "print": Case("A node that prints 1 GB, against `cat`", None, printing, 10),
        "topics": Case(
            "5,000 topics with a rule each, against 500", 6, lambda: (boxes(5000, 2), boxes(500, 2))
        ),
        "boxes": Case("1,000 boxes a frame, against 100", 8, lambda: (boxes(1, 1000), boxes(1, 100))),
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
