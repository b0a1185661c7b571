package dev.reprise.mcap.schema;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The types that a ROS channel could have, where its recording stores no definition or only some
 * parts. Only the frames can tell which one is right.
 */
public final class RecordedTypes {
  /** Where a recording comes from, as far as is known. */
  public enum Origin {
    ROS1,
    /** Recorders up to Humble store no type hash, and in .db3 files no definitions. */
    HUMBLE_OR_OLDER,
    AFTER_HUMBLE
  }

  private static final List<TypeSource> JAZZY = List.of(BuiltInTypes.CORE, BuiltInTypes.FURTHER);
  private static final List<TypeSource> HUMBLE = join(List.of(BuiltInTypes.HUMBLE), JAZZY);
  private static final List<TypeSource> FOXY = join(List.of(BuiltInTypes.FOXY), HUMBLE);

  private RecordedTypes() {}

  /**
   * The likeliest comes first, and no two have the same fields. Stored parts always win; the rest
   * comes from the user's own definitions and a distribution's, or else from a distribution's
   * alone.
   *
   * @param storedText concatenated .msg text; blank for none
   * @throws SchemaException if there is no such type. It says where to put a missing file
   */
  public static List<MessageType> candidates(
      TypeCatalog catalog, Origin origin, String name, String storedText) {
    return link(catalog, origin, name, storedText, true);
  }

  /** As {@link #candidates}, but a stored part counts only where no other definition is known. */
  public static List<MessageType> replacements(
      TypeCatalog catalog, Origin origin, String name, String storedText) {
    return link(catalog, origin, name, storedText, false);
  }

  private static List<MessageType> link(
      TypeCatalog catalog, Origin origin, String name, String storedText, boolean storedWins) {
    String root = TypeNames.canonical(name);
    TypeSource stored =
        TypeSource.of(
            storedText.isBlank()
                ? Map.of()
                : origin == Origin.ROS1
                    ? Ros1Text.definitions(name, storedText)
                    : MsgText.definitions(name, storedText));
    UnaryOperator<Definition> dialect =
        origin == Origin.ROS1 ? Ros1Text::inRos1Terms : UnaryOperator.identity();
    Map<List<String>, MessageType> byFields = new LinkedHashMap<>();
    List<SchemaException> failures = new ArrayList<>();
    for (List<TypeSource> own : List.of(catalog.ownSources(), List.<TypeSource>of())) {
      for (List<TypeSource> distribution : distributions(origin)) {
        List<TypeSource> sources = new ArrayList<>();
        if (origin == Origin.ROS1) {
          sources.add(Ros1Text.TIME_TYPES);
        }
        sources.add(new ByFullName(join(own, distribution), dialect));
        sources.add(storedWins ? 0 : sources.size(), stored);
        try {
          MessageType type = new TypeLinker(sources).resolve(root);
          byFields.putIfAbsent(fieldsOf(type), type);
        } catch (SchemaException failure) {
          failures.add(failure);
        }
      }
    }
    if (byFields.isEmpty()) {
      throw withRemedy(failures.getFirst(), root);
    }
    return List.copyOf(byFields.values());
  }

  /** Whether some ROS distribution defines a type of this name with just these fields. */
  public static boolean isStandard(MessageType type) {
    List<String> fields = fieldsOf(type);
    for (Origin origin : List.of(Origin.AFTER_HUMBLE, Origin.ROS1)) {
      if (isBuiltIn(origin, type.name())
          && candidates(TypeCatalog.builtIn(), origin, type.name(), "").stream()
              .anyMatch(standard -> fieldsOf(standard).equals(fields))) {
        return true;
      }
    }
    return false;
  }

  /**
   * Whether both are standard forms of one type, and the newer only added fields that default to
   * zero, as Range did with {@code variance}.
   */
  public static boolean onlyGainedFields(MessageType older, MessageType newer) {
    return older.name().equals(newer.name())
        && older.fields().stream().allMatch(field -> newer.field(field.name()).isPresent())
        && newer.fields().stream()
            .filter(field -> older.field(field.name()).isEmpty())
            .allMatch(field -> field.defaultValue() == null || field.defaultValue().equals(false))
        && isStandard(older)
        && isStandard(newer);
  }

  /** Whether the user or a distribution has a definition of exactly this name. */
  public static boolean isKnown(TypeCatalog catalog, Origin origin, String canonicalName) {
    return isBuiltIn(origin, canonicalName)
        || catalog.ownSources().stream().anyMatch(own -> own.find(canonicalName) != null);
  }

  /** Where the type's definition belongs, as a phrase that completes the message "put it ...". */
  public static String placeFor(String canonicalName) {
    String file =
        TypeNames.isDerived(canonicalName)
            ? SchemaFiles.interfaceFile(DerivedMessages.sourceOf(canonicalName))
            : canonicalName.replace("/", "/msg/") + SchemaFiles.MSG;
    return "at schemas/" + file + " in your workspace, beside graphs/";
  }

  private static boolean isBuiltIn(Origin origin, String canonicalName) {
    return distributions(origin).getLast().stream()
        .anyMatch(source -> source.find(canonicalName) != null);
  }

  private static List<List<TypeSource>> distributions(Origin origin) {
    return switch (origin) {
      case ROS1 -> List.of(List.of(BuiltInTypes.ROS1));
      case HUMBLE_OR_OLDER -> List.of(HUMBLE, JAZZY, FOXY);
      case AFTER_HUMBLE -> List.of(JAZZY, HUMBLE, FOXY);
    };
  }

  private static SchemaException withRemedy(SchemaException failure, String root) {
    String missing = failure.unknownType();
    if (missing == null || !TypeNames.isValid(missing)) {
      return failure;
    }
    return new SchemaException(
        "the recording has no definition of %s%s; put it %s"
            .formatted(
                missing,
                missing.equals(root) ? "" : ", which is part of " + root,
                placeFor(missing)));
  }

  /** Leaves out constants, defaults and bounds, on which no frame's layout depends. */
  private static List<String> fieldsOf(MessageType type) {
    List<String> fields = new ArrayList<>();
    for (MessageType part : NestedTypes.of(type)) {
      fields.add(part.name());
      part.fields().forEach(field -> fields.add(field.type().describe() + " " + field.name()));
    }
    return fields;
  }

  private static List<TypeSource> join(List<TypeSource> first, List<TypeSource> second) {
    return Stream.concat(first.stream(), second.stream()).toList();
  }

  /** Lists no names, so that `Pose` never stands for another package's type of that name. */
  private record ByFullName(List<TypeSource> sources, UnaryOperator<Definition> dialect)
      implements TypeSource {
    @Override
    public @Nullable Definition find(String name) {
      for (TypeSource source : sources) {
        Definition definition = source.find(name);
        if (definition != null) {
          return dialect.apply(definition);
        }
      }
      return null;
    }

    @Override
    public Set<String> names() {
      return Set.of();
    }
  }
}
