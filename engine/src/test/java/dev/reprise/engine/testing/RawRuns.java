package dev.reprise.engine.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.reprise.engine.base.RepriseException;
import dev.reprise.engine.candidate.recording.DiffRequest;
import dev.reprise.engine.compare.verdict.Verdict;
import dev.reprise.mcap.container.Schema;
import dev.reprise.mcap.container.mcap.Compression;
import dev.reprise.mcap.container.mcap.write.McapWriter;
import dev.reprise.mcap.container.mcap.write.WriterOptions;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;

/** Two recordings of one topic, {@code /t}, in any encoding and with frames given as bytes. */
public final class RawRuns {
  public record Run(
      String encoding, Schema schema, Map<String, String> metadata, List<byte[]> frames) {
    public Run with(String key, String value) {
      return new Run(encoding, schema, Map.of(key, value), frames);
    }
  }

  public final DiffRequest request;

  public RawRuns(Path root, Run recorded, Run replayed) throws IOException {
    Path folder = Files.createTempDirectory(root, "runs");
    request = DiffRequest.plain(folder.resolve("a.mcap"), folder.resolve("b.mcap"));
    write(request.baseline(), recorded);
    write(request.candidate(), replayed);
  }

  public static Run json(String... frames) {
    return new Run(
        "json", null, Map.of(), Arrays.stream(frames).map(text -> text.getBytes(UTF_8)).toList());
  }

  public static Run hex(String encoding, Schema schema, String... frames) {
    return new Run(
        encoding,
        schema,
        Map.of(),
        Arrays.stream(frames).map(text -> HexFormat.of().parseHex(text.replace(" ", ""))).toList());
  }

  /** One little-endian frame, without its header. A semicolon ends a line of the definition. */
  public static Run ros2(String name, String definition, String payload) {
    return hex(
        "cdr",
        new Schema(name, "ros2msg", definition.replace(';', '\n').getBytes(UTF_8)),
        "00010000" + payload);
  }

  public Verdict judge(String toleranceYaml) throws IOException {
    Path file = Files.writeString(request.baseline().resolveSibling("t.yaml"), toleranceYaml);
    return TwoRuns.diff(request, file);
  }

  /** As the command line would exit. */
  public int exit(String toleranceYaml) throws IOException {
    try {
      return judge(toleranceYaml).exitCode().code();
    } catch (RepriseException refused) {
      return refused.exitCode().code();
    }
  }

  private static void write(Path file, Run run) {
    try (McapWriter writer =
        McapWriter.create(file, new WriterOptions("", "", Compression.NONE, 1024))) {
      int channel = writer.addChannel("/t", run.encoding(), run.schema(), run.metadata());
      for (int i = 0; i < run.frames().size(); i++) {
        writer.write(channel, 0, i, i, MemorySegment.ofArray(run.frames().get(i)));
      }
      writer.finish();
    }
  }
}
