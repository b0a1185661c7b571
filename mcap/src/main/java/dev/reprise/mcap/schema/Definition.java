package dev.reprise.mcap.schema;

/**
 * One type's text, not yet parsed.
 *
 * @param origin the file and line, for messages
 */
record Definition(String name, SourceLine origin, String text, Parser parser) {
  /** Turns a nested type's name, as written, into a field type. */
  interface Nesting {
    FieldType.Nested nested(String writtenName, SourceLine origin);
  }

  interface Parser {
    MessageType parse(Nesting nesting);
  }

  /** .msg text that starts on the given line of its source. */
  static Definition ofMsg(String name, String sourceName, int firstLine, String text) {
    return new Definition(
        name,
        new SourceLine(sourceName, firstLine),
        text,
        nesting -> MsgParser.parse(name, sourceName, firstLine, text, nesting));
  }

  /** The same with every nested name in its qualified form, as a ROS package's types are hashed. */
  Definition qualified() {
    return new Definition(
        name,
        origin,
        text,
        nesting ->
            parser.parse(
                (writtenName, where) ->
                    FieldType.Nested.of(nesting.nested(writtenName, where).type())));
  }
}
