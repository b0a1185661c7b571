package dev.reprise.mcap.schema;

import static java.util.Objects.requireNonNull;

import dev.reprise.mcap.schema.yaml.Suggestions;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Parses definitions on demand and joins each to the types it names. Earlier sources win. */
final class TypeLinker {
  private final List<TypeSource> sources;
  private final TypeSource lastResort;
  private final Map<String, MessageType> linked = new HashMap<>();
  private final Map<String, Integer> depths = new HashMap<>();
  private final List<String> inProgress = new ArrayList<>();
  private @Nullable SortedSet<String> names;
  private @Nullable Map<String, List<String>> namesByBareName;

  TypeLinker(List<TypeSource> sources) {
    this(sources, TypeSource.EMPTY);
  }

  /**
   * @param lastResort a name without a package stands for one of these only if it fits no other
   */
  TypeLinker(List<TypeSource> sources, TypeSource lastResort) {
    this.sources = sources;
    this.lastResort = lastResort;
  }

  synchronized SortedSet<String> names() {
    if (names == null) {
      SortedSet<String> all = new TreeSet<>(lastResort.names());
      sources.forEach(source -> all.addAll(source.names()));
      names = Collections.unmodifiableSortedSet(all);
    }
    return names;
  }

  @Nullable Definition find(String name) {
    for (TypeSource source : sources) {
      Definition definition = source.find(name);
      if (definition != null) {
        return definition;
      }
    }
    return lastResort.find(name);
  }

  synchronized MessageType resolve(String typedName) {
    String name = TypeNames.canonical(typedName);
    return link(exists(name) ? name : onlyMatch(name, name, null));
  }

  private MessageType link(String name) {
    MessageType known = linked.get(name);
    if (inProgress.size() + depths.getOrDefault(name, 1) > NestedTypes.MAX_DEPTH) {
      throw NestedTypes.tooDeep(inProgress.getFirst());
    }
    if (known != null) {
      return known;
    }
    inProgress.add(name);
    try {
      MessageType type =
          requireNonNull(find(name))
              .parser()
              .parse((writtenName, origin) -> nested(name, writtenName, origin));
      int depth = 1;
      for (MessageType.Field field : type.fields()) {
        MessageType held = NestedTypes.heldBy(field.type());
        if (held != null) {
          depth = Math.max(depth, 1 + requireNonNull(depths.get(held.name())));
        }
      }
      depths.put(name, depth);
      linked.put(name, type);
      return type;
    } finally {
      inProgress.removeLast();
    }
  }

  private FieldType.Nested nested(String ownerName, String writtenName, SourceLine origin) {
    String name =
        nestedName(TypeNames.packageOf(ownerName), TypeNames.canonical(writtenName), origin);
    int cycleStart = inProgress.indexOf(name);
    if (cycleStart >= 0) {
      String cycle = String.join(" > ", inProgress.subList(cycleStart, inProgress.size()));
      throw origin.error("`%s` contains itself (%s > %s)".formatted(name, cycle, name));
    }
    return FieldType.Nested.of(writtenName, link(name));
  }

  /** A bare name is looked for in the same package, then as std_msgs/Header, then anywhere. */
  private String nestedName(String ownerPackage, String name, SourceLine origin) {
    String nearest =
        name.contains("/") || ownerPackage.isEmpty() ? name : ownerPackage + "/" + name;
    if (exists(nearest)) {
      return nearest;
    }
    if (name.equals("Header") && exists("std_msgs/Header")) {
      return "std_msgs/Header";
    }
    return onlyMatch(name, nearest, origin);
  }

  private String onlyMatch(String name, String expectedName, @Nullable SourceLine origin) {
    List<String> matches = namesByBareName().getOrDefault(name, List.of());
    if (matches.isEmpty()) {
      matches =
          lastResort.names().stream()
              .filter(known -> TypeNames.withoutPackage(known).equals(name))
              .sorted()
              .toList();
    }
    if (matches.isEmpty()) {
      throw new SchemaException(
          origin,
          "unknown type `" + name + "`" + suggestionsFor(name, origin != null),
          expectedName);
    }
    if (matches.size() > 1) {
      throw new SchemaException(
          origin,
          "`" + name + "` could be " + String.join(" or ", matches) + "; write its package too",
          null);
    }
    return matches.getFirst();
  }

  private String suggestionsFor(String name, boolean isFieldType) {
    String packageName = TypeNames.packageOf(name);
    if (packageName.isEmpty()) {
      Set<String> bareNames = new HashSet<>();
      names().forEach(known -> bareNames.add(TypeNames.withoutPackage(known)));
      if (isFieldType) {
        bareNames.addAll(TypeSpelling.keywords());
      }
      return Suggestions.didYouMean(name, bareNames);
    }
    // Suggestions compare bare names, because full names in one package are all similar.
    String bareName = TypeNames.withoutPackage(name);
    List<String> near =
        names().stream()
            .filter(
                known ->
                    !Suggestions.didYouMean(bareName, List.of(TypeNames.withoutPackage(known)))
                        .isEmpty())
            .toList();
    return Suggestions.didYouMean(name, near);
  }

  private Map<String, List<String>> namesByBareName() {
    if (namesByBareName == null) {
      namesByBareName =
          sources.stream()
              .flatMap(source -> source.names().stream())
              .distinct()
              .sorted()
              .collect(Collectors.groupingBy(TypeNames::withoutPackage));
    }
    return namesByBareName;
  }

  private boolean exists(String name) {
    return linked.containsKey(name) || find(name) != null;
  }
}
