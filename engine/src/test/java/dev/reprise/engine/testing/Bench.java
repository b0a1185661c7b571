package dev.reprise.engine.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.reprise.engine.base.RunControl;
import dev.reprise.engine.base.files.OutputFiles;
import dev.reprise.engine.candidate.graph.Resim;
import dev.reprise.engine.candidate.graph.ResimRequest;
import dev.reprise.engine.compare.verdict.Verdict;
import dev.reprise.engine.inspect.FramePrinter;
import dev.reprise.engine.runtime.GraphRun;
import dev.reprise.engine.runtime.link.RunPlan;
import dev.reprise.engine.workspace.Workspace;
import dev.reprise.mcap.container.Attachment;
import dev.reprise.mcap.container.Frame;
import dev.reprise.mcap.container.FrameCursor;
import dev.reprise.mcap.container.FrameOrder;
import dev.reprise.mcap.container.Recording;
import dev.reprise.mcap.container.mcap.Compression;
import dev.reprise.mcap.container.mcap.write.McapWriter;
import dev.reprise.mcap.container.mcap.write.WriterOptions;
import dev.reprise.mcap.container.open.Recordings;
import dev.reprise.mcap.encoding.Decoders;
import dev.reprise.mcap.schema.TypeCatalog;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.BiFunction;
import java.util.function.Predicate;

/** A workspace built inside a test, with one graph called {@code g}. */
public final class Bench {
  public final Path root;
  public final List<String> log = Collections.synchronizedList(new ArrayList<>());

  public Bench(Path root) {
    this.root = root;
  }

  public Bench write(String file, String text) throws IOException {
    OutputFiles.replace(root.resolve(file), text.getBytes(UTF_8));
    return this;
  }

  public Bench graph(String yaml) throws IOException {
    return write("graphs/g.yaml", yaml);
  }

  /** A node whose constructor sees {@code node} and whose tick sees {@code tick}. */
  public Bench node(String type, String fields, String constructor, String tick)
      throws IOException {
    return write("nodes/" + type + "/N.java", source(fields, constructor, tick));
  }

  public static String source(String fields, String constructor, String tick) {
    return """
    import dev.reprise.node.*;
    import std_msgs.msg.Float64;
    public class N implements Node {
      %s
      public N(Setup node) throws Exception { %s }
      public void tick(Tick tick) throws Exception { %s }
    }
    """
        .formatted(fields, constructor, tick);
  }

  /** Publishes the expression on {@code out} every 10 ms. */
  public Bench source(String type, String expression) throws IOException {
    return node(
        type,
        "Output<Float64> out;",
        "out = node.output(\"out\", Float64.class); node.trigger(Trigger.everyMillis(10));",
        "out.publish(Float64.builder().data(" + expression + "));");
  }

  /**
   * Runs the statements, which see the input's value as {@code x}, for each message on {@code in}.
   */
  public Bench filter(String type, String statements) throws IOException {
    return node(
        type,
        "Input<Float64> in; Output<Float64> out; double kept; void send(double x) {"
            + " out.publish(Float64.builder().data(x)); }",
        "in = node.input(\"in\", Float64.class); out = node.output(\"out\", Float64.class);"
            + " node.trigger(Trigger.on(in));",
        "double x = in.get().data(); " + statements);
  }

  /**
   * A graph entry with the output {@code out}, and the input {@code in} unless the source is empty.
   */
  public static String entry(String id, String source) {
    return "- {id: %s, type: %s, outputs: [{name: out, schema: std_msgs/Float64}]%s}\n"
        .formatted(
            id, id, source.isEmpty() ? "" : ", inputs: [{name: in, source: " + source + "}]");
  }

  public Path baseline() {
    return root.resolve("base.mcap");
  }

  public RunControl control() {
    return new RunControl(log::add, _ -> {});
  }

  /** Records 100 ms on the virtual clock. */
  public GraphRun.Result record() {
    return run(true, null, TimeUnit.MILLISECONDS.toNanos(100));
  }

  public GraphRun.Result run(boolean fast, Path input, long durationNs) {
    return new GraphRun(
            new Workspace(root),
            "g",
            fast,
            input,
            baseline(),
            Compression.NONE,
            7,
            durationNs,
            RunPlan.DEFAULT_NODE_TIMEOUT_NS)
        .run(control());
  }

  public Verdict verify(String... nodes) {
    return Resim.verify(
        new ResimRequest(
            baseline(),
            root,
            List.of(nodes),
            RunPlan.UNLIMITED,
            RunPlan.DEFAULT_NODE_TIMEOUT_NS,
            null),
        control());
  }

  /** A topic of the baseline, a line for each frame, as {@code bag cat} prints it. */
  public List<String> cat(String topic) throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    try (Recording recording = Recordings.open(baseline());
        FrameCursor frames =
            recording.read(FrameOrder.LOG_TIME, channel -> channel.topic().equals(topic));
        FramePrinter printer =
            new FramePrinter(
                out,
                Decoders.of(recording, TypeCatalog.builtIn()),
                FramePrinter.Style.TEXT,
                log::add)) {
      for (Frame frame = frames.next(); frame != null; frame = frames.next()) {
        printer.print(frame);
      }
    }
    return out.toString(UTF_8).lines().map(line -> line.replace("  " + topic + "  ", " ")).toList();
  }

  /**
   * Replaces the baseline with a valid file that keeps only some frames and has changed
   * attachments.
   */
  public void rewrite(Predicate<Frame> kept, BiFunction<String, String, String> attachmentText)
      throws IOException {
    Path edited = root.resolve("edited.mcap");
    try (Recording recording = Recordings.open(baseline());
        FrameCursor frames = recording.readAll(FrameOrder.FILE);
        McapWriter writer =
            McapWriter.create(edited, new WriterOptions("", "test", Compression.ZSTD, 512))) {
      recording
          .info()
          .channels()
          .forEach(
              channel ->
                  writer.addChannel(
                      channel.topic(),
                      channel.messageEncoding(),
                      channel.schema(),
                      channel.metadata()));
      for (Frame frame = frames.next(); frame != null; frame = frames.next()) {
        if (kept.test(frame)) {
          writer.write(
              frame.channel().index(),
              frame.sequence(),
              frame.logTimeNs(),
              frame.publishTimeNs(),
              frame.data());
        }
      }
      for (Attachment attachment : recording.info().attachments()) {
        String text = new String(recording.attachment(attachment.name()).orElseThrow(), UTF_8);
        writer.attach(
            attachment.name(),
            attachment.mediaType(),
            0,
            attachmentText.apply(attachment.name(), text).getBytes(UTF_8));
      }
      writer.finish();
    }
    Files.move(edited, baseline(), StandardCopyOption.REPLACE_EXISTING);
  }
}
