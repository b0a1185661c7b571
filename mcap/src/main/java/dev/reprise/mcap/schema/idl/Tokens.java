package dev.reprise.mcap.schema.idl;

import dev.reprise.mcap.schema.SchemaException;
import java.util.List;

/** A reading position in a run of tokens. */
final class Tokens {
  private final String sourceName;
  private final List<IdlLexer.Token> tokens;
  private final int firstLine;
  private int next;

  Tokens(String sourceName, List<IdlLexer.Token> tokens, int firstLine) {
    this.sourceName = sourceName;
    this.tokens = tokens;
    this.firstLine = firstLine;
  }

  boolean atEnd() {
    return next == tokens.size();
  }

  /** Empty past the end. */
  String peek(int ahead) {
    return next + ahead < tokens.size() ? tokens.get(next + ahead).text() : "";
  }

  String next() {
    if (atEnd()) {
      throw error("the definition ends too early");
    }
    return tokens.get(next++).text();
  }

  boolean take(String text) {
    boolean found = peek(0).equals(text);
    next += found ? 1 : 0;
    return found;
  }

  void expect(String text) {
    if (!take(text)) {
      throw unexpected("`" + text + "`");
    }
  }

  void expectEnd() {
    if (!atEnd()) {
      throw error("unexpected `" + peek(0) + "`");
    }
  }

  /** Without the underscore that lets a keyword be a name. */
  String identifier() {
    if (atEnd() || !peek(0).matches("_?[A-Za-z]\\w*+")) {
      throw unexpected("a name");
    }
    String word = next();
    return word.startsWith("_") ? word.substring(1) : word;
  }

  String scopedName() {
    var name = new StringBuilder(take("::") ? "::" : "").append(identifier());
    while (take("::")) {
      name.append("::").append(identifier());
    }
    return name.toString();
  }

  /** Takes the tokens before the first of these that is outside all brackets. */
  Tokens until(String... stops) {
    List<String> wanted = List.of(stops);
    int start = next;
    int depth = 0;
    while (depth > 0 || !wanted.contains(peek(0))) {
      if (atEnd() || depth < 0) {
        throw unexpected("`" + stops[0] + "`");
      }
      switch (next()) {
        case "(", "[", "{" -> depth++;
        case ")", "]", "}" -> depth--;
        default -> {}
      }
    }
    return new Tokens(sourceName, tokens.subList(start, next), line());
  }

  /** The tokens that are left, to be read apart from these. */
  Tokens copy() {
    return new Tokens(sourceName, tokens.subList(next, tokens.size()), line());
  }

  List<String> words() {
    return tokens.stream().map(IdlLexer.Token::text).toList();
  }

  SchemaException unexpected(String wanted) {
    return error(
        "expected " + wanted + (atEnd() ? " before the end" : "; found `" + peek(0) + "`"));
  }

  SchemaException error(String problem) {
    return new SchemaException(sourceName + ":" + line() + ": " + problem);
  }

  private int line() {
    return tokens.isEmpty() ? firstLine : tokens.get(Math.min(next, tokens.size() - 1)).line();
  }
}
