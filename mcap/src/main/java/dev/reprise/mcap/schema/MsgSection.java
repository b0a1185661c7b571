package dev.reprise.mcap.schema;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** One type's part of concatenated .msg text. */
record MsgSection(String name, int firstLine, String text) {
  private static final Pattern HEADING = Pattern.compile("(MSG|SRV|ACTION|IDL):\\s*+(\\S++)");
  private static final Pattern RULE = Pattern.compile("={3,}+");

  /**
   * The first section is whatever precedes the first heading, even if that is nothing. Sections in
   * IDL, which rosbag2 can add to a service's text, are left out.
   */
  static List<MsgSection> split(String firstName, String text) {
    List<MsgSection> sections = new ArrayList<>();
    String name = firstName;
    int firstLine = 1;
    int lineNumber = 0;
    boolean isIdl = false;
    var body = new StringBuilder();
    for (String line : MsgParser.linesOf(text)) {
      lineNumber++;
      Matcher heading = HEADING.matcher(line);
      if (heading.matches()) {
        if (!isIdl) {
          sections.add(new MsgSection(name, firstLine, body.toString()));
        }
        isIdl = heading.group(1).equals("IDL");
        name = TypeNames.canonical(heading.group(2));
        firstLine = lineNumber + 1;
        body.setLength(0);
      } else {
        body.append(RULE.matcher(line).matches() ? "" : line).append('\n');
      }
    }
    if (!isIdl) {
      sections.add(new MsgSection(name, firstLine, body.toString()));
    }
    return sections;
  }

  /** The sections of a recorded schema. Some recorders give the first one a heading too. */
  static List<MsgSection> ofSchema(String rootName, String text) {
    List<MsgSection> sections = split(rootName, text);
    boolean headed = sections.size() > 1 && sections.getFirst().text().isBlank();
    return headed ? sections.subList(1, sections.size()) : sections;
  }

  MsgSection named(String otherName) {
    return new MsgSection(otherName, firstLine, text);
  }

  MsgSection withText(String otherText) {
    return new MsgSection(name, firstLine, otherText);
  }

  Definition definition(String sourceName) {
    return Definition.ofMsg(name, sourceName, firstLine, text);
  }
}
