package dev.reprise.mcap.types;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** One type's part of concatenated .msg text. */
record MsgSection(String name, int firstLine, String text) {
  private static final Pattern HEADING = Pattern.compile("(?:MSG|SRV):\\s*+(\\S++)");
  private static final Pattern RULE = Pattern.compile("={3,}+");

  /** The first section is whatever precedes the first heading, even if that is nothing. */
  static List<MsgSection> split(String firstName, String text) {
    List<MsgSection> sections = new ArrayList<>();
    String name = firstName;
    int firstLine = 1;
    int lineNumber = 0;
    var body = new StringBuilder();
    for (String line : MsgParser.linesOf(text)) {
      lineNumber++;
      Matcher heading = HEADING.matcher(line);
      if (heading.matches()) {
        sections.add(new MsgSection(name, firstLine, body.toString()));
        name = TypeNames.canonical(heading.group(1));
        firstLine = lineNumber + 1;
        body.setLength(0);
      } else {
        body.append(RULE.matcher(line).matches() ? "" : line).append('\n');
      }
    }
    sections.add(new MsgSection(name, firstLine, body.toString()));
    return sections;
  }

  Definition definition(String sourceName) {
    return Definition.ofMsg(name, sourceName, firstLine, text);
  }
}
