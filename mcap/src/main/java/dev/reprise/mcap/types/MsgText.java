package dev.reprise.mcap.types;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Concatenated .msg text: a type's own lines, then a {@code MSG:} section for each type in it. */
public final class MsgText {
  private static final String HEADING = "=".repeat(80) + "\nMSG: ";

  private MsgText() {}

  /** Text from which {@link #parse} gives the same type back. */
  public static String of(MessageType type) {
    Map<String, String> written = new HashMap<>();
    var text = new StringBuilder();
    for (MessageType part : NestedTypes.of(type)) {
      String lines = ownLines(part);
      String earlier = written.put(part.name(), lines);
      if (earlier == null) {
        text.append(written.size() == 1 ? "" : HEADING + part.name() + "\n").append(lines);
      } else if (!earlier.equals(lines)) {
        throw new SchemaException(
            type.name() + " contains two different types named " + part.name());
      }
    }
    return text.toString();
  }

  /** The type's .msg file alone. It is never blank, since a blank schema reads as a missing one. */
  public static String ownLines(MessageType type) {
    var text = new StringBuilder();
    for (MessageType.Constant constant : type.constants()) {
      text.append(TypeSpelling.of(constant.type())).append(' ').append(constant.name());
      text.append('=').append(MsgLiteral.of(constant.type(), constant.value())).append('\n');
    }
    for (MessageType.Field field : type.fields()) {
      text.append(TypeSpelling.of(field.type())).append(' ').append(field.name());
      if (field.defaultValue() != null) {
        text.append(' ').append(MsgLiteral.of(field.type(), field.defaultValue()));
      }
      text.append('\n');
    }
    return text.isEmpty() ? "# no fields\n" : text.toString();
  }

  /**
   * Parses {@link #of}'s text, or a bag's ros2msg schema. Only Time and Duration may be left out of
   * it: any other type could differ between ROS releases.
   *
   * @throws SchemaException naming the line
   */
  public static MessageType parse(String name, String text) {
    String rootName = TypeNames.canonical(name);
    List<MsgSection> sections = MsgSection.split(rootName, text);
    // Some recorders give the first section a heading too.
    boolean headed = sections.size() > 1 && sections.getFirst().text().isBlank();
    Map<String, Definition> definitions = new HashMap<>();
    for (MsgSection section : headed ? sections.subList(1, sections.size()) : sections) {
      List<MsgSection> event = ServiceEvents.expand(rootName, section);
      for (MsgSection part : event.isEmpty() ? List.of(section) : event) {
        definitions.putIfAbsent(part.name(), part.definition(name));
      }
    }
    if (!definitions.containsKey(rootName)) {
      throw new SchemaException(name + ": the text defines other types, but not this one");
    }
    for (String stable : List.of(TypeSpelling.TIME, TypeSpelling.DURATION)) {
      String bareName = TypeNames.withoutPackage(stable);
      if (definitions.keySet().stream()
          .noneMatch(known -> TypeNames.withoutPackage(known).equals(bareName))) {
        definitions.put(stable, requireNonNull(BuiltInTypes.INSTANCE.find(stable)));
      }
    }
    return new TypeLinker(List.of(TypeSource.of(definitions))).resolve(rootName);
  }
}
