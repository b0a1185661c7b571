package dev.reprise.app.startup;

import dev.reprise.app.cli.RepriseCommand;
import dev.reprise.app.demo.Demo;
import dev.reprise.engine.base.ExitCode;
import dev.reprise.engine.base.RunControl;
import dev.reprise.engine.candidate.graph.Resim;
import dev.reprise.engine.candidate.graph.ResimRequest;
import dev.reprise.engine.compare.verdict.Verdict;
import dev.reprise.mcap.container.mcap.Compression;
import dev.reprise.mcap.container.mcap.write.McapWriter;
import dev.reprise.mcap.container.mcap.write.WriterOptions;
import dev.reprise.mcap.encoding.cdr.CdrEncoder;
import dev.reprise.mcap.encoding.value.Encoder;
import dev.reprise.mcap.schema.TypeCatalog;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/**
 * The work that the caches are made from. Every class in a cache is loaded at every start, so it is
 * only what the gate and the edit-and-replay loop do.
 */
final class Training {
  private static final RunControl QUIET = new RunControl(_ -> {}, _ -> {});
  private static final int SAMPLES = 6_000;

  private Training() {}

  /** Returns a folder for the caller to remove. */
  static Path prepare() throws IOException {
    Path folder = Demo.recordedAndChanged(QUIET).workspace();
    replay(folder);
    Files.move(Demo.inScratchFolder().workspace(), folder.resolve("unbuilt"));
    write(folder.resolve("plain.mcap"), Compression.NONE, 0);
    write(folder.resolve("packed.mcap"), Compression.ZSTD, 0);
    write(folder.resolve("noisy.mcap"), Compression.NONE, 1e-9);
    Files.writeString(
        folder.resolve("tolerance.yaml"),
        "topics:\n  /pose:\n    fields:\n      point: {kind: max_abs, threshold: 0.001}\n");
    return folder;
  }

  static void replay(Path folder) {
    Verdict _ = Resim.verify(ResimRequest.whole(new Demo(folder).recording(), folder, null), QUIET);
  }

  /** Returns an exit code, which is 0 if every command gave the one that it should. */
  static int run(Path folder) {
    String base = new Demo(folder).recording().toString();
    String plain = folder.resolve("plain.mcap").toString();
    String noisy = folder.resolve("noisy.mcap").toString();
    List<Integer> codes =
        List.of(
            RepriseCommand.execute(
                "node", "build", "--workspace", folder.resolve("unbuilt").toString()),
            RepriseCommand.execute("bag", "info", plain),
            RepriseCommand.execute("bag", "info", base, "--json"),
            RepriseCommand.execute("bag", "diff", plain, plain),
            RepriseCommand.execute("bag", "diff", plain, folder.resolve("packed.mcap").toString()),
            RepriseCommand.execute(
                "bag",
                "diff",
                plain,
                noisy,
                "--tolerance",
                folder.resolve("tolerance.yaml").toString()),
            RepriseCommand.execute("bag", "diff", base, base),
            RepriseCommand.execute(base, "--verify", "--workspace", folder.toString()) - 1,
            RepriseCommand.execute(
                "bag", "diff", base, base, "--report", folder.resolve("r.json").toString()));
    return codes.stream().allMatch(code -> code == 0) ? 0 : ExitCode.INTERNAL_ERROR.code();
  }

  private static void write(Path file, Compression compression, double noise) {
    Encoder pose = new CdrEncoder(TypeCatalog.builtIn().resolve("geometry_msgs/PointStamped"));
    Encoder text = new CdrEncoder(TypeCatalog.builtIn().resolve("std_msgs/String"));
    try (McapWriter writer =
        McapWriter.create(file, new WriterOptions("ros2", "reprise", compression, 128 << 10))) {
      writer.addChannel("/pose", pose.messageEncoding(), pose.schema(), Map.of());
      writer.addChannel("/text", text.messageEncoding(), text.schema(), Map.of());
      for (int i = 0; i < SAMPLES; i++) {
        Object[] header = {new Object[] {i, 0L}, "map"};
        writer.write(
            0,
            i,
            2L * i,
            2L * i,
            MemorySegment.ofArray(
                pose.encode(
                    new Object[] {header, new Object[] {i + noise, noise - i, 1.0}}, 0, 0)));
        writer.write(
            1,
            i,
            2L * i + 1,
            2L * i + 1,
            MemorySegment.ofArray(
                text.encode(new Object[] {"x".repeat(i % 500 == 0 ? 20_000 : i % 200)}, 0, 0)));
      }
      writer.finish();
    }
  }
}
