package dev.reprise.app;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FirstStepsIT {
  @TempDir Path scratch;

  @Test
  void theDemoRunsThroughASymlinkFromAnyFolderWithNoDisplay() throws Exception {
    Path link =
        Files.createSymbolicLink(
            scratch.resolve("linked reprise"),
            scratch.toRealPath().relativize(Cli.ROOT.toRealPath().resolve("reprise")));
    ProcessBuilder demo = new ProcessBuilder(link.toString(), "demo");
    demo.environment().remove("DISPLAY");
    demo.environment().put("JAVA_TOOL_OPTIONS", "-Djava.io.tmpdir=" + scratch);
    assertThat(new Cli(scratch).run(demo).expect(0).err())
        .containsSubsequence("replay PASS", "frame 99 differs at byte 32", "There is no display");
  }

  @Test
  void aNewWorkspaceRecordsAndVerifiesAndTakesNewNodes() throws Exception {
    Files.createDirectory(scratch.resolve("my robot"));
    Files.writeString(scratch.resolve("my robot/.gitignore"), "build/");
    new Cli(scratch).run("init", "my robot").expect(0);
    Cli cli = new Cli(scratch.resolve("my robot/nodes"));
    assertThat(
            Files.readAllLines(scratch.resolve("my robot/.gitignore")).stream()
                .filter(line -> !line.startsWith("#")))
        .containsExactly("build/", ".reprise/", "flashback/");

    String entry = cli.run("node", "new", "speed_limiter").expect(0).err().split("\n", 2)[1];
    Files.writeString(
        scratch.resolve("my robot/graphs/main.yaml"), entry, StandardOpenOption.APPEND);
    cli.run("node", "new", "speed_limiter").expect(2);
    cli.run("node", "build").expect(0);
    assertThat(cli.run("graph", "validate", "main").expect(0).out())
        .contains("level 0  speed_limiter, every 100 ms");
    cli.run("graph", "run", "main", "--fast", "--duration", "1", "--record", "base.mcap").expect(0);
    assertThat(cli.run("bag", "info", "base.mcap").expect(0).out())
        .containsPattern("/value .* cdr");
    assertThat(cli.run("base.mcap", "--verify").expect(0).err())
        .contains("2/2")
        .doesNotContain("building");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "dmeo | did you mean `demo`",
        "bag | needs one of",
        "--verify | needs a recording",
        "bag play x.mcap --resim all --report r.json | --report needs --verify",
        "bag play x.mcap --resim all --duration -1 | is negative",
        "bag info x.mcap | x.mcap",
        "graph run main | no workspace"
      })
  void likelyMistakesAreExplained(String command, String explanation) throws Exception {
    assertThat(new Cli(scratch).run(command.split(" ", 0)).expect(2).err())
        .startsWith("Error: ")
        .contains(explanation);
  }
}
