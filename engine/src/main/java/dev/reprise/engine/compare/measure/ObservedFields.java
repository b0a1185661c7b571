package dev.reprise.engine.compare.measure;

import dev.reprise.engine.compare.verdict.FieldNames;
import dev.reprise.engine.meaning.Meaning;
import dev.reprise.mcap.container.Channel;
import dev.reprise.mcap.container.Frame;
import dev.reprise.mcap.container.FrameCursor;
import dev.reprise.mcap.container.FrameOrder;
import dev.reprise.mcap.container.Recording;
import dev.reprise.mcap.encoding.Decoders;
import dev.reprise.mcap.encoding.value.DecodeException;
import dev.reprise.mcap.encoding.value.DecodedFrame;
import dev.reprise.mcap.encoding.value.Decoder;
import dev.reprise.mcap.encoding.value.Value;
import dev.reprise.mcap.schema.FieldType;
import dev.reprise.mcap.schema.MessageType;
import dev.reprise.mcap.schema.Primitive;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The type that a topic's frames turn out to have, where its schema leaves that open: in JSON, and
 * inside FlatBuffers unions. With it, rules treat such a topic as they do any other.
 */
public final class ObservedFields {
  private final FieldTree root;
  private final Map<String, FieldTree> byPath = new HashMap<>();
  private final Map<String, String> pathsByUnescaped = new HashMap<>();

  private ObservedFields(FieldTree root) {
    this.root = root;
    root.children().forEach(this::index);
  }

  public FieldTree root() {
    return root;
  }

  public Optional<FieldTree> find(String field) {
    return Optional.ofNullable(byPath.get(field))
        .or(
            () ->
                Optional.ofNullable(byPath.get(FieldNames.parent(field)))
                    .filter(data -> data.packedIn() == Meaning.CLOUD)
                    .flatMap(_ -> root.find(field)));
  }

  /** A key with a dot may be written plainly, unless that is another field's path. */
  String pathOf(String written) {
    return byPath.containsKey(written) ? written : pathsByUnescaped.getOrDefault(written, written);
  }

  private void index(FieldTree field) {
    byPath.put(field.path(), field);
    pathsByUnescaped.putIfAbsent(FieldNames.unescaped(field.path()), field.path());
    field.children().forEach(this::index);
  }

  /** Reads the frames of any number of recordings. */
  public static final class Survey {
    private final Map<String, Topic> topics = new HashMap<>();

    /**
     * @param topicOf the topic that a channel counts for, or null to leave it out
     * @param checkNotCancelled called for each frame
     */
    public void read(
        Recording recording,
        Decoders decoders,
        Function<Channel, @Nullable String> topicOf,
        Runnable checkNotCancelled) {
      Predicate<Channel> isOpen =
          channel ->
              topicOf.apply(channel) != null && isOpen(decoders.forChannel(channel).decoder());
      Set<Integer> channels =
          recording.info().channels().stream()
              .filter(isOpen)
              .map(Channel::index)
              .collect(Collectors.toSet());
      if (channels.isEmpty()) {
        return;
      }
      try (FrameCursor frames =
          recording.read(FrameOrder.FILE, channel -> channels.contains(channel.index()))) {
        for (Frame frame = frames.next(); frame != null; frame = frames.next()) {
          checkNotCancelled.run();
          Topic topic = topics.computeIfAbsent(topicOf.apply(frame.channel()), _ -> new Topic());
          topic.add(frame, decoders.forChannel(frame.channel()).decoder());
        }
      }
    }

    /** Null for a topic whose schema says all, or that has no frames. */
    public @Nullable ObservedFields of(String topic) {
      Topic seen = topics.get(topic);
      return seen == null ? null : new ObservedFields(new FieldTree("", seen.root.type(), false));
    }

    private static boolean isOpen(@Nullable Decoder decoder) {
      return decoder != null
          && (decoder.isOpen() || FieldTree.of(decoder).holds(FieldType.Untyped.class::isInstance));
    }
  }

  private static final class Topic {
    final Field root = new Field();
    int fieldCount;

    void add(Frame frame, @Nullable Decoder decoder) {
      try {
        if (decoder != null) {
          add(root, decoder.decode(frame.data()).fields(), 0, decoder.isOpen());
        }
      } catch (DecodeException reportedByTheComparison) {
        // The frame has no fields to learn from.
      }
    }

    /**
     * @param anyName whether a name in parentheses is the writer's, and not one for unexplained
     *     bytes
     */
    private void add(Field field, Value value, int arrayDepth, boolean anyName) {
      field.arrayDepth = Math.max(field.arrayDepth, arrayDepth);
      switch (value) {
        case Value.Scalar scalar -> field.add(scalar);
        case Value.Packed packed -> {
          if (packed.size() > 0) {
            add(field, packed.get(0), arrayDepth + 1, anyName);
          }
        }
        case Value.Sequence sequence ->
            sequence.elements().forEach(element -> add(field, element, arrayDepth + 1, anyName));
        case Value.Struct struct -> {
          for (int i = 0; i < struct.names().size(); i++) {
            String name = struct.names().get(i);
            boolean unexplained =
                anyName ? name.equals(DecodedFrame.TRAILING_BYTES) : name.startsWith("(");
            Field child = field.children.get(name);
            if (child == null && !unexplained && fieldCount < FieldPaths.MAX_FIELDS) {
              fieldCount++;
              child = field.children.computeIfAbsent(name, _ -> new Field());
            }
            if (child != null) {
              add(child, struct.values().get(i), 0, anyName);
            }
          }
        }
        case Value.Text _ -> field.text = true;
        case Value.Null _ -> {}
      }
    }
  }

  private static final class Field {
    final Map<String, Field> children = new LinkedHashMap<>();
    final Map<String, Long> enumerators = new HashMap<>();
    int arrayDepth;
    boolean text;
    @Nullable Primitive number;

    /**
     * Merges an observed type: a field that is ever a boolean counts as one, and otherwise as a
     * float if it is ever one.
     */
    void add(Value.Scalar scalar) {
      Primitive seen = scalar.primitive();
      if (number == null || seen == Primitive.BOOL || (seen.isFloat() && number.isInteger())) {
        number = seen;
      }
      if (scalar.label() != null && seen.isInteger()) {
        enumerators.put(scalar.label(), scalar.bits());
      }
    }

    FieldType type() {
      FieldType type = text ? FieldType.Text.PLAIN : new FieldType.Untyped();
      if (!children.isEmpty()) {
        List<MessageType.Field> fields =
            children.entrySet().stream()
                .map(child -> new MessageType.Field(child.getKey(), child.getValue().type()))
                .toList();
        type = FieldType.Nested.of(new MessageType("object", fields, List.of()));
      } else if (number != null) {
        type = new FieldType.Scalar(number, enumerators);
      }
      for (int i = 0; i < arrayDepth; i++) {
        type = new FieldType.ArrayOf(type);
      }
      return type;
    }
  }
}
