package dev.reprise.mcap.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.github.luben.zstd.Zstd;
import dev.reprise.mcap.container.Frame;
import dev.reprise.mcap.container.FrameOrder;
import dev.reprise.mcap.container.Schema;
import dev.reprise.mcap.container.mcap.Compression;
import dev.reprise.mcap.container.open.Db3Files;
import dev.reprise.mcap.container.open.Reading;
import dev.reprise.mcap.container.open.Recordings;
import dev.reprise.mcap.container.open.Ros1Bags;
import dev.reprise.mcap.container.open.Sample;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Writes a target's first inputs, from builders and from the real recordings where present. */
public final class Seeds {
  private static final int MAX_SEED_BYTES = 64 << 10;
  private static final String DEFINITION =
      "int8 A=1\nstring<=4 s \"x\"\nfloat64[2] v [1, 2]\nB[] b\n===\nMSG: pkg/B\nbool on\n";

  private final List<byte[]> seeds = new ArrayList<>();
  private final List<Path> realFiles = new ArrayList<>();

  private Seeds() {}

  /** The arguments are the target's name, the corpus folder and the folder of outside data. */
  public static void main(String[] arguments) throws IOException, SQLException {
    Path corpus = Files.createDirectories(Path.of(arguments[1]));
    Seeds made = new Seeds();
    Path recordings = Path.of(arguments[2], "recordings");
    if (Files.isDirectory(recordings)) {
      try (Stream<Path> all = Files.walk(recordings)) {
        all.filter(Files::isRegularFile).sorted().forEach(made.realFiles::add);
      }
    }
    switch (arguments[0]) {
      case "Container" -> made.addContainers(corpus.resolveSibling("built"));
      case "Yaml" -> made.addYaml();
      case "Msg" -> made.addDefinitions();
      case "Decoder" -> made.addFrames();
      default ->
          throw new IllegalArgumentException(
              "fuzz.target is " + arguments[0] + "; use Container, Yaml, Msg or Decoder");
    }
    made.seeds.removeIf(seed -> seed.length > MAX_SEED_BYTES);
    for (int i = 0; i < made.seeds.size(); i++) {
      Files.write(corpus.resolve("seed-" + i), made.seeds.get(i));
    }
  }

  private void addContainers(Path scratch) throws IOException, SQLException {
    Files.deleteIfExists(scratch);
    for (Compression compression : Compression.values()) {
      Sample.write(scratch, compression, new Random(1), 6, 100);
      addAndDelete(scratch);
    }
    addAndDelete(Db3Files.write(scratch, Db3Files.messages(2, 700), Db3Files.messages(9, 20)));
    for (String compression : List.of("none", "bz2", "lz4")) {
      seeds.add(Ros1Bags.indexed(compression, new int[] {4, 1}, new int[] {2, 3}));
    }
    seeds.addAll(seeds.stream().map(Zstd::compress).toList());
    addReal(Recordings::looksLikeRecording);
  }

  private void addAndDelete(Path file) throws IOException {
    seeds.add(Files.readAllBytes(file));
    Files.delete(file);
  }

  private void addYaml() throws IOException {
    seeds.add(
        "a: &x [1, -2.5e3, ~, true]\nb:\n  - {c: *x, d: \"e\\n\"}\nf: |\n  g\n".getBytes(UTF_8));
    addReal(file -> file.toString().endsWith(".yaml"));
  }

  private void addDefinitions() {
    seeds.add(DEFINITION.getBytes(UTF_8));
    forEachFirstFrame(
        frame -> {
          if (frame.channel().schema().encoding().endsWith("msg")) {
            seeds.add(frame.channel().schema().data());
          }
        });
  }

  private void addFrames() {
    byte[] zeros = new byte[64];
    seeds.add(
        DecoderTarget.input(
            "cdr", new Schema("pkg/msg/A", "ros2msg", DEFINITION.getBytes(UTF_8)), zeros));
    seeds.add(
        DecoderTarget.input(
            "cdr",
            new Schema(
                "p::A", "omgidl", "module p { struct A { sequence<long> x; }; };".getBytes(UTF_8)),
            zeros));
    seeds.add(
        DecoderTarget.input(
            "ros1", new Schema("pkg/A", "ros1msg", "time t\nstring[] s".getBytes(UTF_8)), zeros));
    seeds.add(
        DecoderTarget.input(
            "json",
            new Schema("A", "jsonschema", "{}".getBytes(UTF_8)),
            "{\"a\": [1, 2.5, null]}".getBytes(UTF_8)));
    forEachFirstFrame(
        frame ->
            seeds.add(
                DecoderTarget.input(
                    frame.channel().messageEncoding(), frame.channel().schema(), frame.bytes())));
  }

  private void addReal(Predicate<Path> wanted) throws IOException {
    for (Path file : realFiles) {
      if (wanted.test(file) && Files.size(file) <= MAX_SEED_BYTES) {
        seeds.add(Files.readAllBytes(file));
      }
    }
  }

  /** One frame for each schema of the real recordings. */
  private void forEachFirstFrame(Consumer<Frame> action) {
    Set<Schema> seen = new HashSet<>();
    for (Path file : realFiles.stream().filter(Recordings::looksLikeRecording).toList()) {
      for (Frame frame : Reading.of(file, FrameOrder.FILE).frames()) {
        if (frame.channel().schema() != null && seen.add(frame.channel().schema())) {
          action.accept(frame);
        }
      }
    }
  }
}
