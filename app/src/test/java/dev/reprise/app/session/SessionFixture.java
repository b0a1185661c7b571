package dev.reprise.app.session;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.reprise.engine.candidate.recording.DiffRequest;
import dev.reprise.mcap.container.mcap.Compression;
import dev.reprise.mcap.container.mcap.write.McapWriter;
import dev.reprise.mcap.container.mcap.write.WriterOptions;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.io.TempDir;

/** The view models without a window. The test's thread is the UI thread. */
abstract class SessionFixture {
  static final String DIVERGED = "DATA DIVERGED · exit 1";
  static final String PASS = "PASS · exit 0";

  @TempDir Path folder;
  private final BlockingQueue<Runnable> uiTasks = new LinkedBlockingQueue<>();
  private final Services services = new Services();
  final Session session = Session.create(services, uiTasks::add);

  @AfterEach
  void close() {
    session.close();
    services.close();
  }

  /** Runs the UI thread's tasks until all work is done. */
  void settle() throws InterruptedException {
    runUiUntil(
        () ->
            !session.checks().busyProperty().getValue()
                && !session.tolerances().busyProperty().get()
                && !session.tolerances().loading().getValue());
  }

  void runUiUntil(BooleanSupplier done) throws InterruptedException {
    while (!done.getAsBoolean()) {
      requireNonNull(uiTasks.poll(1, TimeUnit.MINUTES), "the work never ended").run();
    }
  }

  String badge() {
    return session.status().bannerProperty().get().badge();
  }

  String notice() {
    return session.status().noticeProperty().get();
  }

  /** Two recordings whose /a differs by 0.5 in x. */
  DiffRequest differingPair() throws IOException {
    return DiffRequest.plain(recording("baseline.mcap", 1.25), recording("candidate.mcap", 1.75));
  }

  Path recording(String name, double x) throws IOException {
    return recording(name, "{\"x\":" + x + "}");
  }

  Path recording(String name, String json) throws IOException {
    Path file = folder.resolve(name);
    try (McapWriter writer =
        McapWriter.create(file, new WriterOptions("", "test", Compression.NONE, 4096))) {
      writer.write(
          writer.addChannel("/a", "json", null, Map.of()),
          0,
          1,
          1,
          MemorySegment.ofArray(json.getBytes(UTF_8)));
      writer.finish();
    }
    return file;
  }

  static String rules(double threshold) {
    return "topics: {/a: {fields: {x: {kind: max_abs, threshold: " + threshold + "}}}}\n";
  }

  Path workspace() throws IOException {
    Files.createDirectories(folder.resolve("workspace/graphs"));
    Files.createDirectories(folder.resolve("workspace/nodes"));
    return folder.resolve("workspace");
  }
}
