package dev.reprise.engine.runtime;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.reprise.engine.runtime.link.RunPlan;
import dev.reprise.engine.testing.Bench;
import dev.reprise.mcap.container.Schema;
import dev.reprise.mcap.container.mcap.Compression;
import dev.reprise.mcap.container.mcap.write.McapWriter;
import dev.reprise.mcap.container.mcap.write.WriterOptions;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Feeding a graph from a bag that stores the names of its types, and no definitions. */
class InputTypesTest {
  private static final String ONE_AND_A_HALF = "000000000000f83f";

  @TempDir Path root;

  private void feed(Bench bench, String type, List<String> bodies) throws IOException {
    Path input = root.resolve("input.mcap");
    Files.deleteIfExists(input);
    try (McapWriter writer =
        McapWriter.create(input, new WriterOptions("", "test", Compression.NONE, 1 << 16))) {
      int channel = writer.addChannel("/in", "cdr", new Schema(type, "", new byte[0]), Map.of());
      for (String body : bodies) {
        byte[] frame = HexFormat.of().parseHex("00010000" + body);
        writer.write(channel, 0, 1_000_000_000, 0, MemorySegment.ofArray(frame));
      }
      writer.finish();
    }
    bench.graph("nodes:\n" + Bench.entry("b", "/in")).run(false, input, RunPlan.UNLIMITED);
  }

  @Test
  void aNodeReadsHumblesFormOfAStandardType() throws IOException {
    Bench bench =
        new Bench(root)
            .node(
                "b",
                "Input<sensor_msgs.msg.Range> in; Output<Float64> out;",
                """
                in = node.input("in", sensor_msgs.msg.Range.class);
                out = node.output("out", Float64.class);
                node.trigger(Trigger.on(in));
                """,
                "out.publish(Float64.builder().data(in.get().range() +"
                    + " in.get().variance()).build());");
    feed(
        bench,
        "sensor_msgs/msg/Range",
        List.of("00".repeat(8) + "01" + "00".repeat(19) + "0000a03f"));
    assertThat(bench.cat("/g/b/out")).containsExactly("1.000000000 {data: 1.25}");
    assertThat(bench.verify().passed()).isTrue();
  }

  @Test
  void aMissingTypeIsAskedForAndThenKeptInTheBaseline() throws IOException {
    Bench bench = new Bench(root).filter("b", "send(x);");
    assertThatThrownBy(() -> feed(bench, "demo/msg/Level", List.of(ONE_AND_A_HALF)))
        .hasMessageContaining("put it at schemas/demo/msg/Level.msg");
    bench.write("schemas/demo/msg/Level.msg", "float64 data");
    feed(bench, "demo/msg/Level", List.of(ONE_AND_A_HALF));
    Files.delete(root.resolve("schemas/demo/msg/Level.msg"));
    assertThat(bench.cat("/in")).containsExactly("1.000000000 {data: 1.5}");
    assertThat(bench.verify().passed()).isTrue();
  }

  @Test
  void aLateFrameThatDoesNotFitIsRefusedThoughNoNodeReadsIt() throws IOException {
    List<String> bodies = new ArrayList<>(Collections.nCopies(10_100, ONE_AND_A_HALF));
    bodies.set(10_050, ONE_AND_A_HALF + "00000000");
    Bench bench = new Bench(root).filter("b", "send(x);");
    assertThatThrownBy(() -> feed(bench, "std_msgs/msg/Float64", bodies))
        .hasMessageContaining("does not fit the known one");
    assertThat(bench.baseline()).doesNotExist();
  }
}
