package dev.reprise.mcap.schema.idl;

import dev.reprise.mcap.schema.SchemaException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Splits IDL into tokens, without its comments, and applies its preprocessor lines. */
final class IdlLexer {
  record Token(String text, int line) {}

  private static final int MAX_TOKENS = 1_000_000;
  private static final Pattern TOKEN =
      Pattern.compile(
          "(?<skip>[\\s\\uFEFF\\x00]++|//[^\\r"
              + "\\n"
              + "]*+|/\\*(?s:.*?)\\*/|={3,}+|IDL:[ \\t]++\\w++/[\\w/]++)|#(?<directive>(?:\\\\\\r"
              + "?\\n"
              + "|/\\*(?s:.*?)\\*/|//[^\\r"
              + "\\n"
              + "]*+|[^\\r"
              + "\\n"
              + "])*+)|L?\"(?:[^\"\\\\]|\\\\(?s:.))*+\"|L?'(?:[^'\\\\]|\\\\.)++'"
              + "|\\w++|::|(?!/\\*)[\\p{Punct}&&[^\"']]");
  private static final Pattern DIRECTIVE =
      Pattern.compile("\\s*+(\\w*+)\\s*+(\\w*+)(.*+)", Pattern.DOTALL);

  private final String sourceName;
  private final List<Token> tokens = new ArrayList<>();
  private final Map<String, List<String>> macros = new HashMap<>();

  /** For each open conditional, whether its current branch is taken. */
  private final List<Boolean> branches = new ArrayList<>();

  private int untakenBranches;
  private int tokenCount;
  private int line = 1;

  private IdlLexer(String sourceName) {
    this.sourceName = sourceName;
  }

  static List<Token> split(String sourceName, String text) {
    var lexer = new IdlLexer(sourceName);
    lexer.scan(text);
    return lexer.tokens;
  }

  private void scan(String text) {
    Matcher match = TOKEN.matcher(text);
    for (int next = 0; next < text.length(); next = match.end()) {
      if (!match.region(next, text.length()).lookingAt()) {
        throw error(
            "\"'/".indexOf(text.charAt(next)) >= 0
                ? "a string or comment is never closed"
                : "unexpected character U+%04X".formatted(text.codePointAt(next)));
      }
      if (match.group("directive") != null) {
        directive(match.group("directive"));
      } else if (match.group("skip") == null && untakenBranches == 0) {
        expand(match.group()).forEach(word -> tokens.add(new Token(word, line)));
      }
      line += (int) match.group().chars().filter(character -> character == '\n').count();
    }
    if (!branches.isEmpty()) {
      throw error("an `#if` has no `#endif`");
    }
  }

  private List<String> expand(String word) {
    List<String> words = macros.getOrDefault(word, List.of(word));
    tokenCount += words.size();
    if (tokenCount > MAX_TOKENS) {
      throw error("the text has more than " + MAX_TOKENS + " tokens");
    }
    return words;
  }

  private void directive(String text) {
    Matcher parts = DIRECTIVE.matcher(text);
    if (!parts.matches()) {
      throw error("cannot read the preprocessor line");
    }
    String keyword = parts.group(1);
    String name = parts.group(2);
    switch (keyword) {
      case "ifdef" -> open(macros.containsKey(name));
      case "ifndef" -> open(!macros.containsKey(name));
      case "if" -> {
        if (!(name.equals("0") || name.equals("1")) || !wordsOf(parts.group(3)).isEmpty()) {
          throw error("`#if` with a condition other than 0 or 1 is not supported");
        }
        open(name.equals("1"));
      }
      case "else" -> open(!close());
      case "endif" -> close();
      case "define", "undef" -> {
        if (untakenBranches == 0) {
          macros.remove(name);
          if (keyword.equals("define")) {
            define(name, parts.group(3));
          }
        }
      }
      // A recording's schema already holds what it includes.
      case "include", "pragma", "line", "" -> {}
      default -> throw error("`#" + keyword + "` is not supported");
    }
  }

  private void define(String name, String body) {
    if (body.startsWith("(")) {
      throw error("the macro `" + name + "` has parameters, which are not supported");
    }
    macros.put(name, wordsOf(body));
  }

  private List<String> wordsOf(String text) {
    List<String> words = new ArrayList<>();
    Matcher match = TOKEN.matcher(text);
    for (int next = 0; next < text.length(); next = match.end()) {
      if (!match.region(next, text.length()).lookingAt()) {
        throw error("cannot read the preprocessor line");
      }
      if (match.group("skip") == null && !match.group().equals("\\")) {
        words.addAll(expand(match.group()));
      }
    }
    return words;
  }

  private void open(boolean taken) {
    branches.add(taken);
    untakenBranches += taken ? 0 : 1;
  }

  private boolean close() {
    if (branches.isEmpty()) {
      throw error("`#else` or `#endif` has no `#if`");
    }
    boolean taken = branches.removeLast();
    untakenBranches -= taken ? 0 : 1;
    return taken;
  }

  private SchemaException error(String problem) {
    return new SchemaException(sourceName + ":" + line + ": " + problem);
  }
}
