package dev.reprise.app;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.reprise.engine.base.files.OutputFiles;
import dev.reprise.mcap.container.Schema;
import dev.reprise.mcap.container.mcap.Compression;
import dev.reprise.mcap.container.mcap.write.McapWriter;
import dev.reprise.mcap.container.mcap.write.WriterOptions;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A workspace in a subfolder of its repository, with one Python node that reads a plain bag. */
class RevisionsIT {
  @TempDir Path top;
  private Cli cli;

  private void git(String... arguments) throws Exception {
    List<String> command =
        new ArrayList<>(
            List.of(
                "git",
                "-c",
                "user.name=test",
                "-c",
                "user.email=test@example.com",
                "-c",
                "commit.gpgsign=false"));
    command.addAll(List.of(arguments));
    cli.run(new ProcessBuilder(command)).expect(0);
  }

  private void write(String file, String text) throws IOException {
    OutputFiles.replace(cli.folder().resolve(file), text.getBytes(UTF_8));
  }

  @BeforeEach
  void makeWorkspace() throws Exception {
    cli = new Cli(Files.createDirectory(top.resolve("robot")));
    write(
        "nodes/n/n.py",
        """
        from reprise import Node, Trigger
        from reprise.msg.std_msgs import Float64

        class N(Node):
            def __init__(self, node):
                self.a = node.input("a", Float64)
                self.out = node.output("out", Float64)
                self.gain = sum(each.number("k") for each in node.params.group("pid").groups("gains"))
                node.trigger(Trigger.on(self.a))

            def tick(self, tick):
                self.out.publish(Float64(data=self.gain * self.a.get().data))
        """);
    write(
        "graphs/g.yaml",
        """
        encoding: cdr
        nodes:
        - id: n
          type: n
          params: {pid: {gains: [{k: 1}, {k: 2}]}}
          inputs: [{name: a, source: /a}]
          outputs: [{name: out, schema: std_msgs/Float64}]
        """);
    Schema type = new Schema("std_msgs/msg/Float64", "ros2msg", "float64 data".getBytes(UTF_8));
    Path bag = Files.createDirectory(cli.folder().resolve("bags")).resolve("drive.mcap");
    try (McapWriter writer =
        McapWriter.create(bag, new WriterOptions("", "test", Compression.NONE, 512))) {
      List<Integer> channels =
          Stream.of("/a", "/b")
              .map(topic -> writer.addChannel(topic, "cdr", type, Map.of()))
              .toList();
      for (int i = 0; i < 10; i++) {
        byte[] data =
            ByteBuffer.allocate(12)
                .order(ByteOrder.LITTLE_ENDIAN)
                .putInt(0x100)
                .putDouble(i)
                .array();
        writer.write(channels.get(i % 2), i, 1000L + i, 1000L + i, MemorySegment.ofArray(data));
      }
      writer.finish();
    }
    write(".gitignore", ".reprise/\n*.mcap\n");
    git("init", "--quiet", "--initial-branch=main", top.toString());
    git("add", "--all");
    git("commit", "--quiet", "--message=start");
  }

  @Test
  void aNodeMayStartReadingAnotherTopicOfThePlainBag() throws Exception {
    cli.edit("graphs/g.yaml", "source: /a}", "source: /a}, {name: b, source: /b}");
    cli.edit(
        "nodes/n/n.py",
        "self.out = ",
        "self.b = node.input('b', Float64, optional=True); self.out = ");
    cli.run("graph", "diff", "g", "--input", "bags/drive.mcap", "--base", "main").expect(0);

    cli.edit(
        "nodes/n/n.py",
        "self.gain * ",
        "(self.b.get().data if self.a.get().data > 5 else self.gain) * ");
    assertThat(
            cli.run("suite", "bags", "--base", "main", "--report", "r.json", "--record-out", "out")
                .expect(1)
                .err())
        .contains("bags/drive.mcap", "the baseline is what main (")
        .doesNotContain("bag accept", "reprise-base-");
    assertThat(cli.json("r.json").findValue("reproduce").asText())
        .startsWith("reprise graph diff g --input bags/drive.mcap --base ");
    assertThat(cli.folder().resolve("out/drive.base.mcap")).exists();
  }

  @Test
  void theBaseOfASuiteIsBuiltOnce() throws Exception {
    Path builds = top.resolve("builds.log");
    write(
        "nodes/n/node.yaml",
        "build: test -z \"$REPRISE_WORKING_TREE\" || echo node >>'" + builds + "'\n");
    git("add", "--all");
    git("commit", "--quiet", "--message=build");
    Files.copy(cli.folder().resolve("bags/drive.mcap"), cli.folder().resolve("bags/park.mcap"));

    assertThat(
            cli.run("suite", "bags", "--base", "main", "--build", "echo tree >>'" + builds + "'")
                .expect(0)
                .err())
        .contains("2 of 2", "compared with itself");
    assertThat(Files.readAllLines(builds)).containsExactly("tree", "tree", "node");
  }

  @Test
  void aBuildThatInstallsBothRevisionsToOnePlaceIsNoPass(@TempDir Path installed) throws Exception {
    write("lib/offset.py", "VALUE = 0\n");
    write("nodes/n/node.yaml", "python_path: '" + installed + "'\n");
    cli.edit("nodes/n/n.py", "class N", "import offset\nclass N");
    cli.edit("nodes/n/n.py", "self.gain * ", "offset.VALUE + self.gain * ");
    git("add", "--all");
    git("commit", "--quiet", "--message=library");
    write("lib/offset.py", "VALUE = 1\n");
    String install = "sleep 0.1; cp -p lib/offset.py '" + installed + "'";
    assertThat(cli.run("suite", "bags", "--base", "main", "--build", install).expect(2).err())
        .contains("offset.py, which today's --build wrote");
    assertThat(installed.resolve("offset.py")).hasContent("VALUE = 1");
  }

  @Test
  void bisectNamesTheCommitAndItsVerdict() throws Exception {
    cli.run("graph", "run", "g", "--input", "bags/drive.mcap", "--record", "base.mcap").expect(0);
    cli.edit("graphs/g.yaml", "k: 2", "k: 3");
    git("commit", "--quiet", "--all", "--message=Raise the gain");

    assertThat(cli.run("bisect", "bags/drive.mcap").expect(2).err()).contains("is a plain bag");
    assertThat(cli.run("bisect", "base.mcap").expect(0).out())
        .startsWith(Files.readString(top.resolve(".git/refs/heads/main")))
        .contains("Raise the gain", "parameter pid.gains.1.k: 2 -> 3");
  }
}
