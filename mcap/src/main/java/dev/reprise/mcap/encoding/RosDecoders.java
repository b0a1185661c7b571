package dev.reprise.mcap.encoding;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.reprise.mcap.container.Schema;
import dev.reprise.mcap.encoding.cdr.CdrDecoder;
import dev.reprise.mcap.encoding.ros1.Ros1Decoder;
import dev.reprise.mcap.encoding.value.Decoder;
import dev.reprise.mcap.schema.DerivedMessages;
import dev.reprise.mcap.schema.MessageType;
import dev.reprise.mcap.schema.MsgText;
import dev.reprise.mcap.schema.NestedTypes;
import dev.reprise.mcap.schema.RecordedTypes;
import dev.reprise.mcap.schema.RecordedTypes.Origin;
import dev.reprise.mcap.schema.SchemaException;
import dev.reprise.mcap.schema.TypeCatalog;
import dev.reprise.mcap.schema.TypeHash;
import dev.reprise.mcap.schema.TypeNames;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds the decoders that could serve a ROS 1, ROS 2 or DDS channel. */
final class RosDecoders {
  private static final Set<String> WITHOUT_DEFINITION = Set.of("", "unknown");
  private static final Set<String> IDL_SCHEMAS = Set.of("ros2idl", "omgidl");

  private final Origin origin;
  private final String name;
  private final String canonicalName;
  private final @Nullable String typeHash;
  private final TypeCatalog catalog;

  private RosDecoders(
      String messageEncoding, String name, @Nullable String typeHash, TypeCatalog catalog) {
    this.origin =
        messageEncoding.equals(Ros1Decoder.MESSAGE_ENCODING)
            ? Origin.ROS1
            : typeHash == null ? Origin.HUMBLE_OR_OLDER : Origin.AFTER_HUMBLE;
    this.typeHash = typeHash;
    this.name = name;
    this.canonicalName = TypeNames.canonical(name);
    this.catalog = catalog;
  }

  static boolean handles(String messageEncoding, Schema schema) {
    String encoding = schema.encoding();
    return switch (messageEncoding) {
      case CdrDecoder.MESSAGE_ENCODING ->
          encoding.equals(CdrDecoder.MSG_SCHEMA_ENCODING)
              || IDL_SCHEMAS.contains(encoding)
              || WITHOUT_DEFINITION.contains(encoding);
      case Ros1Decoder.MESSAGE_ENCODING ->
          encoding.equals(Ros1Decoder.SCHEMA_ENCODING) || WITHOUT_DEFINITION.contains(encoding);
      default -> false;
    };
  }

  /**
   * @throws SchemaException if there is none
   */
  static DecoderCandidates candidates(
      String messageEncoding, Schema schema, @Nullable String typeHash, TypeCatalog catalog) {
    return new RosDecoders(messageEncoding, schema.name(), typeHash, catalog)
        .candidates(schema.encoding(), new String(schema.data(), UTF_8));
  }

  private DecoderCandidates candidates(String encoding, String text) {
    // rosbag2 labels the text of a service or action by its dependencies, or not at all.
    boolean isInterface =
        !DerivedMessages.sourceOf(name).equals(name) && MsgText.hasInterface(text);
    // Recorders store blank text for a type they cannot find, and only the name tells Empty apart.
    boolean isEmpty = text.isBlank() && TypeNames.withoutPackage(canonicalName).equals("Empty");
    if (!isInterface && !isEmpty && (text.isBlank() || WITHOUT_DEFINITION.contains(encoding))) {
      return name.isBlank()
          ? DecoderCandidates.only(Decoding.NO_SCHEMA)
          : new DecoderCandidates(null, known(""));
    }
    boolean isIdl = IDL_SCHEMAS.contains(encoding) && !isInterface && !isEmpty;
    Decoder stored;
    try {
      stored =
          origin == Origin.ROS1
              ? new Ros1Decoder(name, text)
              : isIdl ? CdrDecoder.ofIdl(name, text) : new CdrDecoder(MsgText.parse(name, text));
    } catch (SchemaException incomplete) {
      if (incomplete.unknownType() != null) {
        return new DecoderCandidates(null, known(text));
      }
      List<Decoder> whole = knownByName();
      if (whole.isEmpty()) {
        throw incomplete;
      }
      return new DecoderCandidates(null, whole);
    }
    List<Decoder> longer = longerThan(stored.type(), isIdl ? "" : text);
    boolean usable =
        longer.isEmpty() || NestedTypes.of(stored.type()).stream().noneMatch(this::wasLeftBlank);
    return new DecoderCandidates(usable ? Decoding.by(stored) : null, longer);
  }

  /**
   * Whether a nested type's definition is blank. It can seem to fit, since its value would pass for
   * an empty message's padding.
   */
  private boolean wasLeftBlank(MessageType part) {
    return part.fields().isEmpty()
        && RecordedTypes.isKnown(TypeCatalog.builtIn(), origin, part.name())
        && !RecordedTypes.isStandard(part);
  }

  /** Some bags store only a few of a well-known type's fields, or none. */
  private List<Decoder> longerThan(MessageType stored, String storedText) {
    try {
      return NestedTypes.of(stored).stream().noneMatch(this::mayBeAbridged)
          ? List.of()
          : RecordedTypes.replacements(catalog, origin, name, storedText).stream()
              .filter(whole -> fieldCount(whole) > fieldCount(stored) && mayBeTheWriters(whole))
              .map(this::decoderOf)
              .toList();
    } catch (SchemaException brokenElsewhere) {
      return List.of();
    }
  }

  /** Nearly every stored definition is whole, which one lookup shows. */
  private boolean mayBeAbridged(MessageType part) {
    if (!isKnown(part.name())) {
      return false;
    }
    MessageType known =
        origin == Origin.ROS1
            ? RecordedTypes.candidates(catalog, origin, part.name(), "").getFirst()
            : catalog.resolve(part.name());
    return known.fields().size() > part.fields().size();
  }

  private boolean isKnown(String typeName) {
    return typeName.contains("/") && RecordedTypes.isKnown(catalog, origin, typeName);
  }

  private List<Decoder> known(String storedText) {
    List<MessageType> types =
        RecordedTypes.candidates(catalog, origin, name, storedText).stream()
            .filter(this::mayBeTheWriters)
            .toList();
    if (types.isEmpty()) {
      throw new SchemaException(
          "the recording lacks the definition of %s, and no known one has its type hash; put the one that it was written with %s"
              .formatted(canonicalName, RecordedTypes.placeFor(canonicalName)));
    }
    return types.stream().map(this::decoderOf).toList();
  }

  private Decoder decoderOf(MessageType type) {
    return origin == Origin.ROS1 ? new Ros1Decoder(type) : new CdrDecoder(type);
  }

  /** The hash on an event's topic may be that of its service, so it proves nothing there. */
  private boolean mayBeTheWriters(MessageType type) {
    return typeHash == null
        || !DerivedMessages.sourceOf(name).equals(name)
        || typeHash.equals(TypeHash.of(type));
  }

  private List<Decoder> knownByName() {
    try {
      return isKnown(canonicalName) ? known("") : List.of();
    } catch (SchemaException brokenElsewhere) {
      return List.of();
    }
  }

  private static int fieldCount(MessageType type) {
    return NestedTypes.of(type).stream().mapToInt(part -> part.fields().size()).sum();
  }
}
