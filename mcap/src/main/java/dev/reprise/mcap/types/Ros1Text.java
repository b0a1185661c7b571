package dev.reprise.mcap.types;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Concatenated ROS 1 .msg text. It has no defaults or bounds, and its own time types. */
public final class Ros1Text {
  private static final Map<String, String> TIME_TYPES =
      Map.of("time", "uint32 sec\nuint32 nsec", "duration", "int32 sec\nint32 nsec");
  private static final Pattern DECLARATION =
      Pattern.compile(
          "(?<base>[A-Za-z][\\w/]*+)(?<array>\\[(?<length>\\d{1,9})?])?\\s++(?<name>[^\\s#=]++)\\s*+(?:=(?<value>.*+)|#.*+)?",
          Pattern.DOTALL);

  private Ros1Text() {}

  /**
   * @throws SchemaException naming the line
   */
  public static MessageType parse(String name, String text) {
    String rootName = TypeNames.canonical(name);
    List<MsgSection> sections = new ArrayList<>();
    TIME_TYPES.forEach((timeType, lines) -> sections.add(new MsgSection(timeType, 1, lines)));
    List<MsgSection> written = MsgSection.split(rootName, text);
    boolean headed = written.size() > 1 && written.getFirst().text().isBlank();
    sections.addAll(headed ? written.subList(1, written.size()) : written);
    Map<String, Definition> definitions = new HashMap<>();
    for (MsgSection section : sections) {
      definitions.putIfAbsent(
          section.name(),
          new Definition(
              section.name(),
              name + ":" + section.firstLine(),
              section.text(),
              nesting -> parse(section, name, nesting)));
    }
    return new TypeLinker(List.of(TypeSource.of(definitions))).resolve(rootName);
  }

  private static MessageType parse(
      MsgSection section, String sourceName, Definition.Nesting nesting) {
    var members = new Members();
    int lineNumber = section.firstLine();
    for (String line : MsgParser.linesOf(section.text())) {
      if (!MsgParser.isBlankOrComment(line)) {
        declare(line, sourceName + ":" + lineNumber, nesting, members);
      }
      lineNumber++;
    }
    return members.toType(section.name());
  }

  private static void declare(
      String line, String origin, Definition.Nesting nesting, Members members) {
    Matcher parts = DECLARATION.matcher(line);
    if (!parts.matches()) {
      throw new SchemaException(
          origin + ": expected a type and a name, as in `float64 speed`; found `" + line + "`");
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
      throw new SchemaException(origin + ": a constant must be a number, bool or string");
    }
  }

  private static FieldType element(String base, String origin, Definition.Nesting nesting) {
    return switch (base) {
      case "byte" -> new FieldType.Scalar(Primitive.INT8);
      case "Header" -> nesting.nested("std_msgs/Header", origin);
      case "time", "duration", "wstring", "bytes" -> nesting.nested(base, origin);
      default -> TypeSpelling.parseMsg(base, origin, nesting);
    };
  }
}
