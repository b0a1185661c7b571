package dev.reprise.engine.workspace.build;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.reprise.engine.base.ExitCode;
import dev.reprise.engine.base.RepriseException;
import dev.reprise.engine.testing.Bench;
import dev.reprise.engine.testing.Tools;
import dev.reprise.engine.workspace.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** No compiler runs here: a "program" is the first bytes of ELF, followed by its sources. */
class NodeBuildTest {
  private static final String COMPILE =
      "(printf '\\177ELF'; grep -hv // main.cpp ../../lib/limit.hpp) >program; chmod +x program";
  private static final String GIT = "git -c user.name=t -c user.email=t@example.org ";

  @TempDir Path root;
  private Bench bench;

  @BeforeEach
  void oneProgram() throws IOException {
    Tools.assumeInstalled("sh", "make", "git");
    bench =
        new Bench(root)
            .graph("")
            .write("nodes/a/main.cpp", "one\n")
            .write("lib/limit.hpp", "limit\n")
            .write(
                "nodes/a/Makefile", "program: main.cpp\n\t@" + COMPILE + "; echo >>../../builds\n")
            .write("nodes/a/node.yaml", "command: ./program\ndepends: ../../lib\n");
    shell("touch -d '1 hour ago' main.cpp ../../lib/limit.hpp");
  }

  @Test
  void aBuildSeesEveryEditWhateverTheFileTimesAndTheMakefileSay() throws IOException {
    withBuild("make");
    NodeCode first = build().code();
    assertThat(first.listed()).containsOnlyKeys("lib/limit.hpp");
    assertThat(build().code()).isEqualTo(first);
    assertThat(builds()).isOne();
    assertThat(bench.log).containsExactly("building node a");

    shell("echo two >main.cpp; touch -d '2 hours ago' main.cpp");
    build();
    assertThat(root.resolve("nodes/a/program")).content().endsWith("two\nlimit\n");

    shell("echo other >../../lib/limit.hpp");
    assertThat(build().code().listed()).isNotEqualTo(first.listed());
    assertThat(root.resolve("nodes/a/program")).content().endsWith("two\nother\n");
  }

  @Test
  void whatABuildMakesIsNeitherCodeNorWatched() throws IOException {
    withBuild("make; date +%N >>program; mkdir -p build; date +%N | tee main.o >build/notes.txt");
    assertThat(build().code()).isEqualTo(build().code());
    assertThat(NodeFiles.ofWorkspace(new Workspace(root)))
        .map(file -> root.relativize(file).toString())
        .containsExactly(
            "graphs/g.yaml",
            "lib/limit.hpp",
            "nodes/a/Makefile",
            "nodes/a/main.cpp",
            "nodes/a/node.yaml");
  }

  @Test
  void aFailedBuildFailsAgainAndGivesTheCompilersOutput() throws IOException {
    bench.write(
        "nodes/a/Makefile",
        "program: main.cpp\n\t@! grep -Hn broken ../../lib/limit.hpp\n\t@" + COMPILE);
    withBuild("[make, -s]");
    build();
    bench.write("lib/limit.hpp", "\n broken\n");
    for (int attempt = 0; attempt < 2; attempt++) {
      RepriseException failure = catchThrowableOfType(RepriseException.class, this::build);
      assertThat(failure.exitCode()).isEqualTo(ExitCode.NODE_FAILED);
      assertThat(failure.places())
          .containsExactly(
              new RepriseException.Place(root.resolve("lib/limit.hpp").toString(), 2, "broken"));
    }
  }

  @Test
  void aMakefileThatWritesAnotherProgramDoesNotLeaveTheOldOneToRun() throws IOException {
    shell(COMPILE);
    bench.write("nodes/a/Makefile", "other: main.cpp\n\ttouch other");
    withBuild("make");
    assertThatThrownBy(this::build).hasMessageContaining("its `build:` does not write");
  }

  @Test
  void aBuiltProgramStandsForSourcesThatAreNotKnown() throws IOException {
    shell(COMPILE + "; mv program ../../ready; rm main.cpp");
    bench.write("nodes/a/node.yaml", "command: ./program\nbuild: cp ../../ready program");
    assertThat(build().code().listed()).containsOnlyKeys("nodes/a/program");
  }

  @Test
  void theJobsOfASuiteShareOneBuildAndLaterRunsBuildAgain() throws IOException {
    withBuild("make -B");
    try (SharedBuilds _ = SharedBuilds.open()) {
      IntStream.range(0, 4).parallel().forEach(_ -> build());
      assertThat(builds()).isOne();
      bench.write("lib/limit.hpp", "other\n");
      build();
      assertThat(builds()).isEqualTo(2);
    }
    build();
    assertThat(builds()).isEqualTo(3);
  }

  @Test
  void withoutABuildContentsDecideOnceTheProgramHasRun() throws IOException {
    shell(COMPILE + "; touch -d '2 hours ago' program");
    assertStale(root, Map.of(), "lib/limit.hpp, ", "main.cpp changed after it was built");
    shell("touch -d '1 minute ago' program");
    build();
    bench.write("nodes/a/node.yaml", "command: ./program\ndepends: [../../lib, ../../more.hpp]");
    shell("touch -d '1 hour ago' ../../more.hpp");
    build();
    shell("touch main.cpp");
    build();
    shell("echo two >main.cpp; touch -d '2 hours ago' main.cpp");
    assertStale(root, Map.of(), "main.cpp changed");
    shell("printf 'one\\n// a comment\\n' >main.cpp");
    assertStale(root, Map.of(), "main.cpp changed");
    shell(COMPILE);
    build();
  }

  @Test
  void inAFreshCloneGitOrTheRecordingDecides(@TempDir Path clones) throws IOException {
    shell(COMPILE);
    Map<String, NodeCode> recorded = Map.of("a", build().code());
    Tools.shell(root, "git init -q; git add -A; " + GIT + "commit -qm built");
    Tools.shell(
        clones, "git clone -q " + root + " sound; touch -d '1 day ago' sound/nodes/a/program");
    assertThat(build(clones.resolve("sound"), Map.of()).code()).isEqualTo(recorded.get("a"));

    Tools.shell(root, "echo two >lib/limit.hpp; " + GIT + "commit -qam edited");
    Tools.shell(
        clones,
        "git clone -q %1$s whole; git clone -q --depth 1 file://%1$s shallow; touch -d tomorrow */nodes/a/program"
            .formatted(root));
    assertStale(clones.resolve("whole"), Map.of(), "limit.hpp changed");
    assertStale(clones.resolve("shallow"), recorded, "limit.hpp changed");
  }

  @Test
  void anInterpreterIsNotTakenForAStaleProgram() throws IOException {
    bench.write("nodes/a/node.yaml", "command: [sh, run.sh]").write("nodes/a/run.sh", "");
    shell("touch -d tomorrow main.cpp");
    assertThat(build().code().compiledFrom()).isEmpty();
    shell(COMPILE);
    assertStale(root, Map.of(), "main.cpp changed");
  }

  @Test
  void dependsTakesPatternsAndRefusesOneThatMatchesNothing() throws IOException {
    bench.write("lib/deep/er/more.hpp", "").write("lib/README.md", "");
    bench.write("nodes/a/node.yaml", "command: [sh, x]\ndepends: ['../../lib/**/*.hpp']");
    assertThat(build().code().listed())
        .containsOnlyKeys("lib/deep/er/more.hpp", "lib/limit.hpp", "sh on PATH");
    bench.write("nodes/a/node.yaml", "command: [sh, x]\ndepends: [lib]");
    assertThatThrownBy(this::build).hasMessageContaining("node.yaml:2:11: no file matches `lib`");
  }

  private void assertStale(Path workspace, Map<String, NodeCode> recorded, String... why) {
    RepriseException refusal =
        catchThrowableOfType(RepriseException.class, () -> build(workspace, recorded));
    assertThat(refusal).hasMessageContainingAll(why).hasMessageContaining("`build: make`");
    assertThat(refusal.exitCode()).isEqualTo(ExitCode.REFUSED);
  }

  private void withBuild(String command) throws IOException {
    bench.write("nodes/a/node.yaml", "command: ./program\ndepends: ../../lib\nbuild: " + command);
  }

  private int builds() throws IOException {
    return Files.readAllLines(root.resolve("builds")).size();
  }

  private NodeBuild build() {
    return build(root, Map.of());
  }

  private NodeBuild build(Path workspace, Map<String, NodeCode> recorded) {
    return new NodeBuilder(new Workspace(workspace), bench.log::add)
        .build(List.of("a"), recorded)
        .get("a");
  }

  private void shell(String script) throws IOException {
    Tools.shell(root.resolve("nodes/a"), script);
  }
}
