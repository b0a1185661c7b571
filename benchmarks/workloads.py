"""Makes the benchmark's recordings, each once, in one folder."""

import shutil
import struct
import subprocess
import sys
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
GENERATOR_NEEDS = [
    "@mcap/core@2.2.2",
    "@mcap/nodejs@1.0.2",
    "@foxglove/rosmsg@5.0.5",
    "@foxglove/rosmsg2-serialization@3.1.0",
    "@foxglove/wasm-zstd",
]
MCAP_MAGIC_BYTES = 8
MCAP_FOOTER = 0x02
MCAP_CHUNK = 0x06
ZSTD_CHUNK_HEADER = struct.Struct("<QQQI I4s Q")


@dataclass(frozen=True)
class Workloads:
    folder: Path
    generator: Path
    reprise: Path
    java: Path
    python: Path

    def generated(self, compression: str, megabytes: int, run: str) -> Path:
        """Run "a" is the baseline; "b" has other times and chunks, and one changed value."""

        def make(file: Path) -> None:
            if not (self.folder / "node_modules").exists():
                self._call("npm", "install", "--prefix", ".", "--silent", *GENERATOR_NEEDS)
            candidate = ["candidate"] if run == "b" else []
            self._call("node", self.generator, file, compression, str(megabytes), *candidate)

        return self._once(f"{compression}-{megabytes}-{run}.mcap", make)

    def copy(self, original: Path) -> Path:
        return self._once(f"copy-{original.name}", lambda file: shutil.copyfile(original, file))

    def copies(self, original: Path, count: int) -> Path:
        folder = self.folder / f"{count}-of-{original.stem}"
        folder.mkdir(exist_ok=True)
        for number in range(count):
            shutil.copyfile(original, folder / f"{number}.mcap")
        return folder

    def text(self, size: int) -> Path:
        def make(file: Path) -> None:
            with file.open("wb") as lines:
                for _ in range(size // 1_000_000):
                    lines.write((b"x" * 99 + b"\n") * 10_000)

        return self._once(f"text-{size}.txt", make)

    def boxes(self, topics: int, count: int, seed: int) -> Path:
        return self._once(
            f"boxes-{topics}-{count}-{seed}.mcap",
            lambda file: self._java("BoxRun", file, str(topics), str(count), str(seed)),
        )

    def box_rules(self, topics: int) -> Path:
        rule = "{fields: {data: {kind: bbox_iou, min_iou: 0.5}}}"
        text = "topics:\n" + "".join(f"  /t{topic}: {rule}\n" for topic in range(topics))
        return self._once(f"boxes-{topics}.yaml", lambda file: file.write_text(text))

    def with_launcher_options(self, program: Path) -> list[str | Path]:
        """Runs a Java source file in a JVM like Reprise's own."""
        options = [f"@{file}" for file in sorted((ROOT / "packaging/launch").glob("*.options"))]
        return [self.java, *options, "-cp", ROOT / "app/target/reprise.jar", program]

    def noisy(self, original: Path) -> Path:
        return self._once(f"noisy-{original.name}", lambda file: self._java("NoisyCopy", original, file))

    def poses(self, count: int, seed: int) -> Path:
        return self._once(
            f"poses-{count}-{seed}.mcap", lambda file: self._java("PoseRun", file, str(count), str(seed))
        )

    def zstd_frames(self, recording: Path) -> Path:
        def make(file: Path) -> None:
            with recording.open("rb") as source, file.open("wb") as frames:
                source.seek(MCAP_MAGIC_BYTES)
                opcode = 0
                while opcode != MCAP_FOOTER:
                    opcode, length = struct.unpack("<BQ", source.read(9))
                    content = source.read(length)
                    if opcode == MCAP_CHUNK:
                        frames.write(content[ZSTD_CHUNK_HEADER.size :])

        return self._once(f"{recording.stem}.zst", make)

    def workspace(self, source: str) -> Path:
        target = self.folder / source.replace("/", "-")
        shutil.copytree(ROOT / source, target, dirs_exist_ok=True, ignore=shutil.ignore_patterns(".reprise"))
        return target

    def recorded(self, workspace: Path, graph: str, seconds: int) -> Path:
        def make(file: Path) -> None:
            run = ["graph", "run", graph, "--fast", "--duration", str(seconds), "--compression", "none"]
            self._call(self.reprise, *run, "--workspace", workspace, "--record", file)

        return self._once(f"{graph}-{seconds}s.mcap", make)

    def _once(self, name: str, make: Callable[[Path], object]) -> Path:
        file = self.folder / name
        if not file.exists():
            print(f"making {name}", flush=True)
            partial = self.folder / f"partial-{name}"
            partial.unlink(missing_ok=True)
            make(partial)
            partial.rename(file)
        return file

    def _java(self, name: str, *arguments: str | Path) -> None:
        program = ROOT / f"benchmarks/src/main/java/dev/reprise/benchmarks/{name}.java"
        jars = ROOT / "app/target/reprise.jar"
        self._call(self.java, "--enable-native-access=ALL-UNNAMED", "-cp", jars, program, *arguments)

    def _call(self, *command: str | Path) -> None:
        with tempfile.TemporaryFile() as log:
            if subprocess.run(command, cwd=self.folder, check=False, stdout=log, stderr=log).returncode:
                log.seek(0)
                sys.exit(f"{' '.join(map(str, command))} failed:\n{log.read(10_000).decode()}")
