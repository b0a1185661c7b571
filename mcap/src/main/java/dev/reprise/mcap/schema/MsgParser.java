package dev.reprise.mcap.schema;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Parses the lines of one .msg definition. */
final class MsgParser {
  private static final String BYTE_ORDER_MARK = "\uFEFF";
  private static final Pattern DECLARATION =
      Pattern.compile(
          "(?<type>[^\\s#]++)\\s++(?<name>[^\\s#=]++)\\s*+(?<equals>=)?\\s*+(?<value>.*+)",
          Pattern.DOTALL);

  private MsgParser() {}

  static MessageType parse(
      String name, String sourceName, int firstLine, String text, Definition.Nesting nesting) {
    var members = new MemberCollector();
    int lineNumber = firstLine;
    for (String line : linesOf(text)) {
      if (!isBlankOrComment(line)) {
        declare(line, new SourceLine(sourceName, lineNumber), nesting, members);
      }
      lineNumber++;
    }
    return members.toType(name);
  }

  /** Stripped of surrounding space and of the mark that starts each concatenated file. */
  static List<String> linesOf(String text) {
    return text.lines()
        .map(line -> (line.startsWith(BYTE_ORDER_MARK) ? line.substring(1) : line).strip())
        .toList();
  }

  static boolean isBlankOrComment(String strippedText) {
    return strippedText.isEmpty() || strippedText.startsWith("#");
  }

  private static void declare(
      String line, SourceLine origin, Definition.Nesting nesting, MemberCollector members) {
    Matcher parts = DECLARATION.matcher(line);
    if (!parts.matches()) {
      throw origin.error("expected a type and a name, as in `float64 speed`; found `" + line + "`");
    }
    FieldType type = TypeSpelling.parseMsg(parts.group("type"), origin, nesting);
    String name = parts.group("name");
    String value = parts.group("value");
    if (parts.group("equals") == null) {
      members.add(
          new MessageType.Field(
              name, type, isBlankOrComment(value) ? null : MsgLiteral.parse(type, value, origin)),
          origin);
    } else if (type instanceof FieldType.Scalar || type instanceof FieldType.Text) {
      members.add(
          new MessageType.Constant(name, type, MsgLiteral.parse(type, value, origin)), origin);
    } else {
      throw origin.error(
          "a constant must be a number, bool or string; a default value is written without"
              + " `=`");
    }
  }
}
