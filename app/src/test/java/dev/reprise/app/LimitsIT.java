package dev.reprise.app;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reprise.mcap.container.Schema;
import dev.reprise.mcap.container.mcap.Compression;
import dev.reprise.mcap.container.mcap.write.McapWriter;
import dev.reprise.mcap.container.mcap.write.WriterOptions;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Small files that unpack to much, read in the 256 MB heap that {@link Cli} allows. */
class LimitsIT {
  private static final int MIB = 1 << 20;

  @TempDir Path folder;

  @Test
  void hugeChunksThatOverlapAreMergedInTimeOrder() throws Exception {
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment blank = arena.allocate(45 * MIB);
      write(
          writer -> {
            for (long timeNs : new long[] {1, 4, 2, 5, 3, 6}) {
              writer.write(0, 0, timeNs, timeNs, blank);
            }
          },
          90 * MIB);
    }
    assertThat(
            run("bag", "cat", "a.mcap")
                .expect(0)
                .out()
                .lines()
                .map(line -> line.replaceAll("^[ 0.]*(\\d).*", "$1")))
        .containsExactly("1", "2", "3", "4", "5", "6");
  }

  @Test
  void whatCannotFitIsRefusedWithTheRemedyAndOpensWithALargerHeap() throws Exception {
    write(
        writer -> {
          for (int i = 0; i < 3; i++) {
            writer.addSchema(new Schema("s" + i, "", new byte[6 * MIB]));
          }
        },
        MIB);
    assertThat(run("bag", "info", "a.mcap").expect(2).err())
        .contains("over the limit", "-Xmx")
        .doesNotContain("recover");
    Cli cli = new Cli(folder);
    ProcessBuilder larger = cli.command("bag", "info", "a.mcap");
    larger.command().replaceAll(word -> word.replace("-Xmx256m", "-Xmx1g"));
    cli.run(larger).expect(0);
  }

  @Test
  void aChunkOfTooManyMessagesIsRefused() throws Exception {
    MemorySegment empty = MemorySegment.ofArray(new byte[0]);
    write(
        writer -> {
          for (int i = 0; i < 2_200_000; i++) {
            writer.write(0, 0, 1, 1, empty);
          }
        },
        100 * MIB);
    assertThat(run("bag", "cat", "a.mcap").expect(2).err()).contains("messages, over the limit");
  }

  private Cli.Result run(String... arguments) throws IOException, InterruptedException {
    return new Cli(folder).run(arguments);
  }

  private void write(Consumer<McapWriter> content, int chunkBytes) {
    try (McapWriter writer =
        McapWriter.create(
            folder.resolve("a.mcap"), new WriterOptions("", "", Compression.ZSTD, chunkBytes))) {
      writer.addChannel("/t", "raw", null, Map.of());
      content.accept(writer);
      writer.finish();
    }
  }
}
