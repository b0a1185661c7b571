package dev.reprise.mcap.schema;

import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Concatenated .msg text: a type's own lines, then a {@code MSG:} section for each type in it. */
public final class MsgText {
  static final String HEADING = "=".repeat(80) + "\nMSG: ";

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
   * Parses {@link #of}'s text, or a bag's ros2msg schema. It may leave out only what no ROS release
   * has changed: Time, Duration, and the types that are implied by a service or action.
   *
   * @throws SchemaException naming the line
   */
  public static MessageType parse(String name, String text) {
    String rootName = TypeNames.canonical(name);
    Map<String, Definition> definitions = definitions(name, text);
    if (!definitions.containsKey(rootName)) {
      throw new SchemaException(
          null, name + ": the text defines other types, but not this one", rootName);
    }
    return new TypeLinker(List.of(TypeSource.of(definitions))).resolve(rootName);
  }

  /** Whether the text defines a service or an action, from which its messages are derived. */
  public static boolean hasInterface(String text) {
    return MsgSection.split("", text).stream()
        .anyMatch(section -> DerivedMessages.expand(section).size() > 1);
  }

  static Map<String, Definition> definitions(String name, String text) {
    Map<String, Definition> definitions = new HashMap<>();
    for (MsgSection section : MsgSection.ofSchema(TypeNames.canonical(name), text)) {
      List<MsgSection> messages = DerivedMessages.expand(section);
      messages.forEach(
          message -> definitions.putIfAbsent(message.name(), message.definition(name)));
      if (messages.size() > 1) {
        definitions.computeIfAbsent(DerivedMessages.EVENT_INFO, BuiltInTypes::standard);
        definitions.computeIfAbsent(DerivedMessages.GOAL_ID, BuiltInTypes::standard);
      }
    }
    boolean impliesTime = definitions.containsKey(DerivedMessages.EVENT_INFO);
    for (String stable : List.of(TypeSpelling.TIME, TypeSpelling.DURATION)) {
      String bareName = TypeNames.withoutPackage(stable);
      if (impliesTime
          || definitions.keySet().stream()
              .noneMatch(known -> TypeNames.withoutPackage(known).equals(bareName))) {
        definitions.computeIfAbsent(stable, BuiltInTypes::standard);
      }
    }
    return definitions;
  }
}
