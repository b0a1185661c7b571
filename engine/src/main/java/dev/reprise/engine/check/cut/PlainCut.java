package dev.reprise.engine.check.cut;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.reprise.engine.base.RepriseException;
import dev.reprise.engine.base.RunControl;
import dev.reprise.engine.base.files.PartialFile;
import dev.reprise.engine.check.CheckOptions;
import dev.reprise.engine.recording.LatchedFrames;
import dev.reprise.engine.recording.WatchedFrames;
import dev.reprise.engine.recording.trace.ReplayGrade;
import dev.reprise.engine.recording.trace.Reserved;
import dev.reprise.engine.recording.trace.TopicPattern;
import dev.reprise.engine.runtime.RecordingCopy;
import dev.reprise.engine.workspace.graph.GraphReader;
import dev.reprise.mcap.container.Channel;
import dev.reprise.mcap.container.Frame;
import dev.reprise.mcap.container.FrameCursor;
import dev.reprise.mcap.container.Recording;
import dev.reprise.mcap.container.RecordingInfo;
import dev.reprise.mcap.encoding.Decoders;
import dev.reprise.mcap.encoding.Decoding;
import dev.reprise.mcap.encoding.cerulion.SchemasAttachment;
import dev.reprise.mcap.schema.SchemaException;
import dev.reprise.mcap.schema.TypeCatalog;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;

/** Cuts a recording's frames alone. What was latched before the range is logged at its start. */
final class PlainCut {
  private final Cut cut;
  private final Recording recording;
  private final TimeRange range;
  private final RunControl control;
  private final Decoders decoders;
  private final List<String> notes = new ArrayList<>();

  /** By the index of the source's channel. */
  private final Map<Integer, PlainChannel> kept = new LinkedHashMap<>();

  private final boolean forRos2;

  PlainCut(
      Cut cut, Recording recording, TimeRange range, CheckOptions options, RunControl control) {
    this.cut = cut;
    this.recording = recording;
    this.range = range;
    this.control = control;
    TypeCatalog types = options.types();
    decoders = Decoders.of(recording, types);
    Set<String> names = TopicPattern.select(cut.topics(), recording);
    List<Channel> chosen =
        recording.info().channels().stream()
            .filter(channel -> names.contains(channel.topic()) && !Reserved.isReserved(channel))
            .toList();
    // Topics of which none is ROS's are not meant for ros2 bag play, and stay as they are.
    forRos2 =
        cut.plain() || (!cut.topics().isEmpty() && chosen.stream().anyMatch(PlainChannel::isRos));
    for (Channel channel : chosen) {
      try {
        Decoding decoding = decoders.forChannel(channel);
        kept.put(
            channel.index(),
            forRos2
                ? PlainChannel.forRos2(recording, channel, decoding, types)
                : PlainChannel.asStored(recording, channel, decoding));
      } catch (SchemaException noRos2Form) {
        notes.add("left out " + channel.topic() + ": " + noRos2Form.getMessage());
      }
    }
    if (cut.plain()) {
      giveRosNames();
    }
  }

  /** A graph's node may have an id such as front-brake, which no ROS 2 topic can hold. */
  private void giveRosNames() {
    Set<String> taken = new HashSet<>();
    kept.values().forEach(channel -> taken.add(channel.written().topic()));
    Map<String, String> names = new HashMap<>();
    for (String topic : new TreeSet<>(taken)) {
      String valid = GraphReader.rosName(topic);
      if (!valid.equals(topic)) {
        while (!taken.add(valid)) {
          valid += "_";
        }
        names.put(topic, valid);
        notes.add(topic + " is not a valid ROS 2 name, and is now " + valid);
      }
    }
    kept.replaceAll(
        (_, channel) ->
            channel.renamed(
                names.getOrDefault(channel.written().topic(), channel.written().topic())));
  }

  /**
   * @param losses what the recorder lost
   */
  Cut.Result write(List<String> losses) {
    if (kept.isEmpty() && !notes.isEmpty()) {
      throw RepriseException.refused(
          "no topic of %s can be made a ROS 2 topic. Without --plain they keep their encoding.\n%s"
              .formatted(cut.source(), String.join("\n", notes)));
    }
    RecordingInfo info = recording.info();
    List<Channel> channels = kept.values().stream().map(PlainChannel::written).toList();
    try (PartialFile partial = new PartialFile(cut.target());
        RecordingCopy copy =
            new RecordingCopy(info, partial.path(), forRos2 ? "ros2" : info.profile(), "reprise")) {
      channels.forEach(copy::declare);
      copyFrames(copy);
      boolean traced = ReplayGrade.hasTrace(info);
      copyAttachments(
          recording,
          copy,
          name ->
              name.equals(SchemasAttachment.NAME)
                  ? !forRos2
                  : !traced && !Reserved.isReserved(name));
      copy.finish();
      partial.finish();
      return new Cut.Result(
          false,
          copy.frames(channels),
          copy.spanNs(),
          notes,
          losses.stream().map(loss -> "the cut may lack frames: " + loss).toList());
    }
  }

  /** Of several with one name, the last is the one that counts. */
  static void copyAttachments(Recording recording, RecordingCopy copy, Predicate<String> wanted) {
    Map<String, String> mediaTypes = new LinkedHashMap<>();
    recording.info().attachments().stream()
        .filter(attachment -> wanted.test(attachment.name()))
        .forEach(attachment -> mediaTypes.put(attachment.name(), attachment.mediaType()));
    mediaTypes.forEach(
        (name, type) -> copy.attach(name, type, recording.attachment(name).orElseThrow()));
  }

  private void copyFrames(RecordingCopy copy) {
    boolean any = false;
    Map<Channel, LatchedFrames> latched = new LinkedHashMap<>();
    try (FrameCursor frames = new WatchedFrames(recording, control, true)) {
      for (Frame frame = frames.next(); frame != null; frame = frames.next()) {
        PlainChannel channel = kept.get(frame.channel().index());
        if (channel == null) {
          continue;
        }
        if (range.endsBy(frame.logTimeNs())) {
          break;
        }
        if (!range.startsAfter(frame.logTimeNs())) {
          if (!any) {
            latched.forEach((source, latch) -> writeLatched(copy, source, latch));
          }
          any = true;
          copy.write(channel.convert(frame));
        } else if (channel.latched()) {
          latched
              .computeIfAbsent(
                  frame.channel(), source -> new LatchedFrames(source, decoders.forChannel(source)))
              .keep(frame.logTimeNs(), frame.bytes());
        }
      }
    }
    if (!any && latched.isEmpty()) {
      throw range.isEmptyIn(recording);
    }
    if (!any) {
      latched.forEach((source, latch) -> writeLatched(copy, source, latch));
    }
    if (!latched.isEmpty()) {
      notes.add(
          "latched before the cut, and logged at its start: "
              + latched.keySet().stream().map(Channel::topic).distinct().collect(joining(", ")));
    }
  }

  private void writeLatched(RecordingCopy copy, Channel source, LatchedFrames latch) {
    for (LatchedFrames.Kept frame : latch.frames()) {
      MemorySegment data = MemorySegment.ofArray(frame.payload());
      copy.write(
          requireNonNull(kept.get(source.index()))
              .convert(new Frame(source, 0, range.startNs(), frame.logTimeNs(), data)));
    }
  }
}
