package dev.reprise.engine.candidate.ros2.launch;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.reprise.engine.base.files.Json;
import dev.reprise.engine.base.files.ReplayOutput;
import dev.reprise.engine.recording.delivery.Entity;
import dev.reprise.engine.recording.delivery.ZeroTails;
import dev.reprise.engine.recording.trace.Reserved;
import dev.reprise.engine.recording.trace.TraceNames;
import dev.reprise.engine.recording.trace.TraceRecord;
import dev.reprise.engine.runtime.Losses;
import dev.reprise.engine.runtime.RunWriter;
import dev.reprise.engine.runtime.host.RunChannels;
import dev.reprise.engine.runtime.link.ChannelSpec;
import dev.reprise.engine.runtime.link.HostEvent;
import dev.reprise.mcap.container.Channel;
import dev.reprise.mcap.container.Frame;
import dev.reprise.mcap.container.FrameCursor;
import dev.reprise.mcap.container.FrameOrder;
import dev.reprise.mcap.container.Recording;
import dev.reprise.mcap.container.Schema;
import dev.reprise.mcap.container.mcap.Compression;
import dev.reprise.mcap.encoding.Decoding;
import dev.reprise.mcap.encoding.cdr.CdrDecoder;
import dev.reprise.mcap.schema.MsgText;
import dev.reprise.mcap.schema.SchemaException;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Writes a launch that has run as an ordinary replay-grade recording. */
final class LaunchWriter implements Journal.Reader {
  private final RunWriter writer;
  private final Map<Journal.Lane, Channel> channels = new HashMap<>();
  private final ZeroTails zeroTails;
  private final Channel trace;
  private final TraceNames.Rank names;
  private final long[] sequences;
  private final Steps steps;

  /** The frame that each input of each node took last, by their indexes. */
  private final Map<Integer, SortedMap<Integer, Integer>> latestByNode = new HashMap<>();

  private LaunchWriter(
      RunWriter writer,
      HostEvent.Started started,
      Journal journal,
      @Nullable FrameCursor baseline,
      TraceNames baselineNames) {
    this.writer = writer;
    List<Channel> all = started.channelList();
    journal.lanes().forEach(lane -> channels.put(lane, all.get(channels.size())));
    trace = all.getLast();
    IdentityHashMap<Channel, Decoding> decodings = new IdentityHashMap<>();
    zeroTails =
        new ZeroTails(channel -> decodings.computeIfAbsent(channel, LaunchWriter::decodingOf));
    sequences = new long[all.size()];
    names = TraceNames.of(started.manifest().wiring()).ranks().getFirst();
    steps =
        new Steps(
            baseline,
            baselineNames,
            boundary -> write(trace, boundary.clockNs(), boundary.encode()));
  }

  /** With steps of its own. */
  static void writeBaseline(LaunchRun run, Path file) throws IOException {
    write(run, file, null, TraceNames.read(run.plan().bag));
  }

  /** On the steps of the baseline that it was fed from. */
  static void writeReplay(LaunchRun run, Path file) throws IOException {
    writeReplay(run, run.plan().bag, file);
  }

  /** On the steps of a baseline that was made from the same bag. */
  static void writeReplay(LaunchRun run, Recording steps, Path file) throws IOException {
    try (FrameCursor baseline =
        steps.read(
            FrameOrder.FILE, channel -> Reserved.isTrace(channel) || Journal.isFromBag(channel))) {
      write(run, file, baseline, TraceNames.read(steps));
    }
  }

  private static void write(
      LaunchRun run, Path file, @Nullable FrameCursor baseline, TraceNames names)
      throws IOException {
    List<ChannelSpec> specs = new ArrayList<>();
    run.journal().lanes().forEach(lane -> specs.add(specOf(lane, run)));
    specs.add(RunChannels.traceSpec());
    HostEvent.Started started =
        new HostEvent.Started(LaunchGraph.manifest(run, baseline != null), specs, null);
    // The time of recording is the bag's, so that the same run gives the same file.
    RunWriter.Target target =
        new RunWriter.Target(
            file, Compression.ZSTD, false, Instant.EPOCH.plusNanos(run.plan().inputStartNs()));
    try (RunWriter writer = new RunWriter(target, started, _ -> true, null, null)) {
      writer.attach(LaunchRecord.ATTACHMENT, Json.tree(run.describe()));
      if (baseline != null) {
        writer.attach(ReplayOutput.ATTACHMENT, ReplayOutput.mark(file));
      }
      LaunchWriter frames = new LaunchWriter(writer, started, run.journal(), baseline, names);
      run.journal().readInto(frames);
      LaunchFailure failure = run.failure();
      if (failure == null) {
        frames.steps.finish();
      }
      writer.finish(
          failure == null ? null : failure.at(frames.steps.step()), new Losses(specs.size()));
    }
  }

  @Override
  public void input(long timeNs, Journal.Lane lane, byte[] message) {
    steps.place(timeNs, Steps.INPUT);
    write(requireNonNull(channels.get(lane)), timeNs, message);
  }

  @Override
  public void fire(long timeNs, LaunchedNode node, @Nullable Endpoint taker, int frameIndex) {
    steps.place(timeNs, node.id());
    int index = names.nodeIds().indexOf(node.id());
    SortedMap<Integer, Integer> latest = latestByNode.computeIfAbsent(index, _ -> new TreeMap<>());
    if (taker == null) {
      // A timer or a worker computes from what the node's callbacks have kept.
      latest.forEach((input, frame) -> read(timeNs, index, input, frame, TraceRecord.Read.HELD));
    } else {
      int input = requireNonNull(names.inputs().get(node.id())).indexOf(taker.input.topic());
      latest.put(input, frameIndex);
      read(timeNs, index, input, frameIndex, TraceRecord.Read.SERVED);
    }
    write(
        trace, timeNs, new TraceRecord.Fire(steps.step(), timeNs, 0, index, 0, 0, false).encode());
  }

  @Override
  public void output(long timeNs, Journal.Lane lane, byte[] message) {
    // Middlewares differ in how many zeros they leave after a message.
    Channel channel = requireNonNull(channels.get(lane));
    byte[] trimmed = zeroTails.trimmed(channel, message);
    write(channel, timeNs, Arrays.copyOf(trimmed, (trimmed.length + 3) & ~3));
  }

  private void read(long timeNs, int node, int input, int frameIndex, int outcome) {
    int popped = outcome == TraceRecord.Read.SERVED ? 1 : 0;
    write(
        trace,
        timeNs,
        new TraceRecord.Read(
                steps.step(),
                frameIndex,
                popped,
                0,
                node,
                input,
                TraceRecord.Read.ROLE_DRAIN,
                outcome,
                0)
            .encode());
  }

  private void write(Channel channel, long timeNs, byte[] data) {
    writer.write(
        new Frame(
            channel,
            sequences[channel.index()]++ & 0xFFFF_FFFFL,
            timeNs,
            timeNs,
            MemorySegment.ofArray(data),
            Frame.NOT_STORED));
  }

  private static Decoding decodingOf(Channel output) {
    Schema schema = requireNonNull(output.schema());
    try {
      return Decoding.by(
          new CdrDecoder(MsgText.parse(schema.name(), new String(schema.data(), UTF_8))));
    } catch (SchemaException comparedAsBytes) {
      return Decoding.NO_SCHEMA;
    }
  }

  /** A bag may lack definitions, or be of ROS 1, so an input gets that of a node which took it. */
  private static ChannelSpec specOf(Journal.Lane lane, LaunchRun run) {
    LaunchedNode writer = lane.writer();
    Stream<Endpoint.Flow> flows =
        writer == null
            ? run.endpoints(Entity.Role.SUBSCRIPTION).map(endpoint -> endpoint.input)
            : writer.endpoints.stream().map(endpoint -> endpoint.output);
    Schema schema =
        writer == null && run.plan().baseline != null
            ? run.plan().bag.info().channels().stream()
                .filter(
                    channel -> Journal.isFromBag(channel) && channel.topic().equals(lane.topic()))
                .findFirst()
                .orElseThrow()
                .schema()
            : flows
                .filter(flow -> flow.topic().equals(lane.topic()))
                .findFirst()
                .map(Endpoint.Flow::schema)
                .orElse(null);
    return ChannelSpec.of(
        new Channel(
            0,
            lane.topic(),
            CdrDecoder.MESSAGE_ENCODING,
            schema,
            writer == null ? Map.of() : Map.of(Journal.NODE_KEY, writer.id())),
        null);
  }
}
