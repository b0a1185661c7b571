package dev.reprise.app.action;

import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The part of GitHub's expression language that the action uses. False is the empty string. */
record Expressions(Map<String, String> context) {
  private static final Pattern PLACE = Pattern.compile("\\$\\{\\{(.*?)}}");
  private static final Pattern COMPARISON = Pattern.compile("(\\S+) (==|!=) '(.*)'");

  String expand(String template) {
    return PLACE
        .matcher(template)
        .replaceAll(place -> Matcher.quoteReplacement(evaluate(place.group(1))));
  }

  String evaluate(String expression) {
    for (String alternative : expression.split("\\|\\|", -1)) {
      String value = "";
      for (String term : alternative.split("&&", -1)) {
        value = term(term.strip());
        if (value.isEmpty()) {
          break;
        }
      }
      if (!value.isEmpty()) {
        return value;
      }
    }
    return "";
  }

  private String term(String term) {
    if (term.equals("always()")) {
      return "true";
    }
    Matcher comparison = COMPARISON.matcher(term);
    if (comparison.matches()) {
      boolean equal = term(comparison.group(1)).equalsIgnoreCase(comparison.group(3));
      return equal == comparison.group(2).equals("==") ? "true" : "";
    }
    if (!term.matches("(inputs|steps|github)(\\.[\\w-]+)+")) {
      throw new IllegalArgumentException("not supported here: " + term);
    }
    return context.getOrDefault(term, "");
  }
}
