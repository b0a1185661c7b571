package dev.reprise.mcap.schema;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Concatenated ROS 1 .msg text. It has no defaults or bounds, and its own time types. */
public final class Ros1Text {
  static final TypeSource TIME_TYPES =
      TypeSource.of(
          Map.of(
              "time", definition(new MsgSection("time", 1, "uint32 sec\nuint32 nsec"), "time"),
              "duration",
                  definition(new MsgSection("duration", 1, "int32 sec\nint32 nsec"), "duration")));

  private static final Pattern DECLARATION =
      Pattern.compile(
          "(?<base>[A-Za-z][\\w/]*+)(?<array>\\[(?<length>\\d{1,9})?])?\\s++(?<name>[^\\s#=]++)\\s*+(?:=(?<value>.*+)|#.*+)?",
          Pattern.DOTALL);

  private Ros1Text() {}

  /**
   * @throws SchemaException naming the line
   */
  public static MessageType parse(String name, String text) {
    return new TypeLinker(List.of(TIME_TYPES, TypeSource.of(definitions(name, text))))
        .resolve(name);
  }

  /** Text from which {@link #parse} gives the same fields and constants back. */
  public static String of(MessageType type) {
    var text = new StringBuilder();
    for (MessageType part : NestedTypes.of(type)) {
      if (TIME_TYPES.find(part.name()) != null) {
        continue;
      }
      text.append(text.isEmpty() ? "" : MsgText.HEADING + part.name() + "\n");
      for (MessageType.Constant constant : part.constants()) {
        Object value = constant.value();
        text.append(constant.type().describe()).append(' ').append(constant.name()).append('=');
        text.append(value instanceof String ? value : MsgLiteral.of(constant.type(), value));
        text.append('\n');
      }
      for (MessageType.Field field : part.fields()) {
        text.append(field.type().describe()).append(' ').append(field.name()).append('\n');
      }
      text.append(part.fields().isEmpty() ? "# no fields\n" : "");
    }
    return text.toString();
  }

  static Map<String, Definition> definitions(String name, String text) {
    Map<String, Definition> definitions = new HashMap<>();
    for (MsgSection section : MsgSection.ofSchema(TypeNames.canonical(name), text)) {
      definitions.putIfAbsent(section.name(), definition(section, name));
    }
    return definitions;
  }

  /** The same .msg file, read as ROS 1 reads it. */
  static Definition inRos1Terms(Definition file) {
    return definition(new MsgSection(file.name(), 1, file.text()), file.name());
  }

  private static Definition definition(MsgSection section, String sourceName) {
    return new Definition(
        section.name(),
        new SourceLine(sourceName, section.firstLine()),
        section.text(),
        nesting -> parse(section, sourceName, nesting));
  }

  private static MessageType parse(
      MsgSection section, String sourceName, Definition.Nesting nesting) {
    var members = new MemberCollector();
    int lineNumber = section.firstLine();
    for (String line : MsgParser.linesOf(section.text())) {
      if (!MsgParser.isBlankOrComment(line)) {
        declare(line, new SourceLine(sourceName, lineNumber), nesting, members);
      }
      lineNumber++;
    }
    return members.toType(section.name());
  }

  private static void declare(
      String line, SourceLine origin, Definition.Nesting nesting, MemberCollector members) {
    Matcher parts = DECLARATION.matcher(line);
    if (!parts.matches()) {
      throw origin.error("expected a type and a name, as in `float64 speed`; found `" + line + "`");
    }
    FieldType type = element(parts.group("base"), origin, nesting);
    if (parts.group("array") != null) {
      String length = parts.group("length");
      type =
          new FieldType.ArrayOf(
              type, length == null ? FieldType.NONE : Integer.parseInt(length), FieldType.NONE);
    }
    String name = parts.group("name");
    String value = parts.group("value");
    if (value == null) {
      members.add(new MessageType.Field(name, type), origin);
    } else if (type instanceof FieldType.Text) {
      // A string constant is the rest of its line, quotes and `#` included.
      members.add(new MessageType.Constant(name, type, value.strip()), origin);
    } else if (type instanceof FieldType.Scalar) {
      members.add(
          new MessageType.Constant(name, type, MsgLiteral.parse(type, value, origin)), origin);
    } else {
      throw origin.error("a constant must be a number, bool or string");
    }
  }

  private static FieldType element(String base, SourceLine origin, Definition.Nesting nesting) {
    return switch (base) {
      case "byte" -> new FieldType.Scalar(Primitive.INT8);
      case "Header" -> nesting.nested("std_msgs/Header", origin);
      case "time", "duration", "wstring", "bytes" -> nesting.nested(base, origin);
      default -> TypeSpelling.parseMsg(base, origin, nesting);
    };
  }
}
