package dev.reprise.mcap.schema;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** Collects a message's fields and constants, checking their names. */
final class MemberCollector {
  private static final Pattern NAME = Pattern.compile("[A-Za-z_]\\w*+");

  private final Map<String, MessageType.Field> fields = new LinkedHashMap<>();
  private final Map<String, MessageType.Constant> constants = new LinkedHashMap<>();

  void add(MessageType.Field field, SourceLine origin) {
    put(fields, field.name(), field, origin);
  }

  void add(MessageType.Constant constant, SourceLine origin) {
    put(constants, constant.name(), constant, origin);
  }

  MessageType toType(String name) {
    return new MessageType(name, List.copyOf(fields.values()), List.copyOf(constants.values()));
  }

  private static <T> void put(Map<String, T> members, String name, T member, SourceLine origin) {
    if (!NAME.matcher(name).matches()) {
      throw origin.error("`" + name + "` is not a valid name; use letters, digits and underscores");
    }
    if (members.put(name, member) != null) {
      throw origin.error("`" + name + "` is declared twice");
    }
  }
}
