package dev.reprise.editor.view;

import dev.reprise.engine.compare.tolerance.Problem;
import java.util.BitSet;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.fxmisc.richtext.model.StyleSpans;
import org.fxmisc.richtext.model.StyleSpansBuilder;

/** Style classes for YAML, which need not be valid, and for its problems. */
final class Highlighter {
  private static final List<String> CLASSES =
      List.of("comment", "key", "string", "anchor", "number");
  private static final Pattern TOKEN =
      Pattern.compile(
          "(?<comment>(?<!\\S)#.*)|(?<key>(?:\"[^\"\\n"
              + "]*+\"|'[^'\\n"
              + "]*+'|(?<![^\\s{,])[^\\s{}\\[\\],:]++)(?=:(?!\\S)))|(?<string>\"[^\"\\n"
              + "]*+\"|'[^'\\n"
              + "]*+')|(?<anchor>(?<![^\\s\\[{,])[&*][\\w-]++)"
              + "|(?<number>(?<![\\w./-])[-+]?(?:\\.inf|\\.?\\d[\\d.]*+(?:[eE][-+]?\\d++)?)(?!\\w))");
  private static final Pattern WORD = Pattern.compile(".[^\\s,:{}]*");

  private Highlighter() {}

  static StyleSpans<Collection<String>> spans(String text, List<Problem> problems) {
    Map<String, BitSet> styled = new HashMap<>();
    for (Matcher token = TOKEN.matcher(text); token.find(); ) {
      for (String name : CLASSES) {
        if (token.start(name) >= 0) {
          styled.computeIfAbsent(name, _ -> new BitSet()).set(token.start(), token.end());
        }
      }
    }
    for (Problem problem : problems) {
      if (problem.line() > 0 && !text.isBlank()) {
        int start = Math.min(offset(text, problem), text.stripTrailing().length() - 1);
        Matcher word = WORD.matcher(text);
        if (word.find(start)) {
          styled
              .computeIfAbsent(styleClass(problem), _ -> new BitSet())
              .set(word.start(), word.end());
        }
      }
    }
    BitSet edges = new BitSet();
    styled
        .values()
        .forEach(
            chars -> {
              for (int at = chars.nextSetBit(0); at >= 0; at = chars.nextSetBit(at)) {
                edges.set(at);
                at = chars.nextClearBit(at);
                edges.set(at);
              }
            });
    edges.set(text.length());
    StyleSpansBuilder<Collection<String>> spans = new StyleSpansBuilder<>();
    int start = 0;
    for (int end : edges.stream().toArray()) {
      int at = start;
      spans.add(
          styled.entrySet().stream()
              .filter(style -> style.getValue().get(at))
              .map(Map.Entry::getKey)
              .toList(),
          end - start);
      start = end;
    }
    return spans.create();
  }

  static String styleClass(Problem problem) {
    return problem.severity().name().toLowerCase(Locale.ROOT);
  }

  /** In chars, and within the text even if that has changed since it was checked. */
  static int offset(String text, Problem problem) {
    int offset = 0;
    for (int line = 1; line < problem.line(); line++) {
      int end = text.indexOf('\n', offset);
      offset = end < 0 ? text.length() : end + 1;
    }
    for (int column = 1; column < problem.column() && offset < text.length(); column++) {
      offset += Character.charCount(text.codePointAt(offset));
    }
    return offset;
  }
}
