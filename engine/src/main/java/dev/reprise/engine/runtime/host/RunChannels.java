package dev.reprise.engine.runtime.host;

import static java.util.Objects.requireNonNull;

import dev.reprise.engine.base.RepriseException;
import dev.reprise.engine.recording.trace.Reserved;
import dev.reprise.engine.recording.trace.TraceRecord;
import dev.reprise.engine.runtime.link.ChannelSpec;
import dev.reprise.engine.runtime.scheduler.HostedNode;
import dev.reprise.engine.workspace.Workspace;
import dev.reprise.engine.workspace.graph.Declaration;
import dev.reprise.engine.workspace.graph.Graph;
import dev.reprise.engine.workspace.graph.Wiring;
import dev.reprise.mcap.container.Channel;
import dev.reprise.mcap.container.Frame;
import dev.reprise.mcap.container.Recording;
import dev.reprise.mcap.container.Schema;
import dev.reprise.mcap.encoding.Decoders;
import dev.reprise.mcap.encoding.Decoding;
import dev.reprise.mcap.encoding.cdr.CdrEncoder;
import dev.reprise.mcap.encoding.cerulion.CerulionEncoder;
import dev.reprise.mcap.encoding.cerulion.Descriptor;
import dev.reprise.mcap.encoding.value.DecodeException;
import dev.reprise.mcap.encoding.value.Decoder;
import dev.reprise.mcap.encoding.value.Encoder;
import dev.reprise.mcap.schema.MessageType;
import dev.reprise.mcap.schema.MsgText;
import dev.reprise.mcap.schema.RecordedTypes;
import dev.reprise.mcap.schema.TypeCatalog;
import java.lang.foreign.MemorySegment;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.SortedSet;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * The channels of a run, in the order that a recording lists them, connected to the nodes' ports.
 */
public final class RunChannels {
  private record ReservedChannel(String topic, String schemaName, int recordBytes) {
    Schema schema() {
      return new Schema(schemaName, Graph.CERULION, Descriptor.of(0, recordBytes).encode());
    }
  }

  private static final ReservedChannel TRACE =
      new ReservedChannel(Reserved.TRACE, "cerulion.SchedulerTrace", TraceRecord.BYTES);

  private static final List<ReservedChannel> ALWAYS_DECLARED =
      List.of(
          new ReservedChannel("__cerulion/frame_producers", "cerulion.FrameProducers", 28),
          new ReservedChannel("__cerulion/nondeterminism", "cerulion.NonDeterminism", 0),
          TRACE,
          new ReservedChannel(Reserved.STATE, "cerulion.State", 512));

  private final Wiring wiring;
  private final List<Channel> sourceChannels;
  private final Map<String, HostedNode> nodes;
  private final List<Channel> channels = new ArrayList<>();
  private final List<ChannelSpec> specs = new ArrayList<>();
  private final Map<Integer, Channel> bySourceIndex = new HashMap<>();
  private final Map<Integer, Decoding> suppliedBySourceIndex = new HashMap<>();

  /**
   * @param nodes those that are executed, by id
   * @param source has the topics that none of those produces; or else the live inputs do
   */
  RunChannels(
      Wiring wiring,
      Map<String, HostedNode> nodes,
      @Nullable Recording source,
      List<Channel> liveInputs,
      List<String> keptTopics) {
    this.wiring = wiring;
    this.nodes = nodes;
    sourceChannels = source == null ? List.of() : source.info().channels();
    Map<String, List<String>> producers = wiring.graph().producers();
    SortedSet<String> topics = new TreeSet<>(producers.keySet());
    topics.addAll(wiring.graph().outsideTopics());
    topics.addAll(keptTopics);
    TypeCatalog types = Workspace.types(new Workspace(Path.of("").toAbsolutePath()));
    Decoders decoders = source == null ? null : Decoders.of(source, types);
    for (String topic : topics) {
      List<String> writers = producers.getOrDefault(topic, List.of());
      if (writers.stream().anyMatch(nodes::containsKey)) {
        addProduced(topic, writers);
      } else if (source != null && decoders != null) {
        source.info().channels().stream()
            .filter(channel -> channel.topic().equals(topic))
            .forEach(
                channel ->
                    addAdopted(
                        channel,
                        decoders.forChannel(channel),
                        source.info().frameCount(channel) > 0));
      } else {
        liveInputs.stream()
            .filter(channel -> channel.topic().equals(topic))
            .forEach(channel -> addAdopted(channel, Decoders.standalone(channel, types), true));
      }
    }
    for (ReservedChannel reserved : ALWAYS_DECLARED) {
      add(reserved.topic(), Graph.CERULION, reserved.schema(), Map.of(), null);
    }
    if (wiring.declarations().values().stream()
        .anyMatch(node -> node.trigger().policy() == Declaration.Policy.EXTERNAL)) {
      add(Reserved.SIGNALS, "utf8", null, Map.of(), null);
    }
  }

  /** The channel of the trace, for a run that no node host makes. */
  public static ChannelSpec traceSpec() {
    return ChannelSpec.of(
        new Channel(0, TRACE.topic(), Graph.CERULION, TRACE.schema(), Map.of()), null);
  }

  List<Channel> channels() {
    return channels;
  }

  List<ChannelSpec> specs() {
    return specs;
  }

  /** This run's channel for the source's channel of this index. */
  Optional<Channel> standingFor(int sourceIndex) {
    Channel adopted = bySourceIndex.get(sourceIndex);
    if (adopted != null) {
      return Optional.of(adopted);
    }
    return sourceChannels.stream()
        .filter(then -> then.index() == sourceIndex)
        .findFirst()
        .flatMap(
            then ->
                channels.stream()
                    .filter(
                        now ->
                            now.topic().equals(then.topic())
                                && now.messageEncoding().equals(then.messageEncoding())
                                && Objects.equals(now.schema(), then.schema()))
                    .findFirst());
  }

  /** A lasting copy of a source frame on the run's own channel, if the run takes that topic. */
  Optional<Frame> adopt(Frame frame) {
    requireFit(frame);
    return Optional.ofNullable(bySourceIndex.get(frame.channel().index()))
        .map(
            channel ->
                new Frame(
                    channel,
                    frame.sequence(),
                    frame.logTimeNs(),
                    frame.publishTimeNs(),
                    MemorySegment.ofArray(frame.bytes()),
                    Frame.NOT_STORED));
  }

  /** The run's recording will state the supplied definition as that of every frame. */
  private void requireFit(Frame frame) {
    Decoding supplied = suppliedBySourceIndex.get(frame.channel().index());
    if (supplied == null) {
      return;
    }
    try {
      supplied.decode(frame.data());
    } catch (DecodeException misfit) {
      throw RepriseException.refused(
          "%s has no definition of its own, and its frame at log time %d does not fit the known one (%s). Put the one that it was written with %s"
              .formatted(
                  frame.channel().topic(),
                  frame.logTimeNs(),
                  misfit.getMessage(),
                  RecordedTypes.placeFor(requireNonNull(supplied.decoder()).type().name())));
    }
  }

  private void addProduced(String topic, List<String> writers) {
    Channel channel = null;
    for (String id : new LinkedHashSet<>(writers)) {
      Graph.Node node = wiring.graph().node(id).orElseThrow();
      for (Declaration.Output output : wiring.declaration(id).outputs()) {
        if (node.output(output.name()).topic().equals(topic)) {
          MessageType type = MsgText.parse(output.type(), output.definition());
          Encoder encoder =
              wiring.graph().encoding().equals(Graph.CDR)
                  ? new CdrEncoder(type)
                  : new CerulionEncoder(type);
          if (channel == null) {
            channel = add(topic, encoder.messageEncoding(), encoder.schema(), Map.of(), type);
            connectReaders(channel, specs.getLast().decoding());
          }
          requireNonNull(nodes.get(id)).connectOutput(output.name(), channel, encoder);
        }
      }
    }
  }

  private void addAdopted(Channel source, Decoding decoding, boolean hasFrames) {
    Decoder decoder = decoding.decoder();
    boolean needsDefinition = decoder != null && source.messageEncoding().equals(Graph.CERULION);
    Channel channel =
        add(
            source.topic(),
            source.messageEncoding(),
            decoding.complete(source).schema(),
            source.metadata(),
            needsDefinition ? requireNonNull(decoder).type() : null);
    bySourceIndex.put(source.index(), channel);
    if (decoding.isSupplied()) {
      suppliedBySourceIndex.put(source.index(), decoding);
    }
    if (hasFrames) {
      connectReaders(channel, decoding);
    }
  }

  private void connectReaders(Channel channel, Decoding decoding) {
    nodes.forEach(
        (id, node) -> {
          for (Graph.Input input : wiring.graph().node(id).orElseThrow().inputs()) {
            if (input.topic().equals(channel.topic())) {
              node.connectInput(input.name(), channel, decoding);
            }
          }
        });
  }

  private Channel add(
      String topic,
      String encoding,
      @Nullable Schema schema,
      Map<String, String> metadata,
      @Nullable MessageType type) {
    Channel channel = new Channel(channels.size(), topic, encoding, schema, metadata);
    channels.add(channel);
    specs.add(ChannelSpec.of(channel, type));
    return channel;
  }
}
