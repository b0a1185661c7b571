package dev.reprise.engine.compare.requirement;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads a {@link Condition} by recursive descent. Operators bind as they do in Python. */
public final class ConditionParser {
  /** This also limits how deep a condition nests. */
  private static final int MAX_TOKENS = 256;

  private static final Pattern NAME = Pattern.compile("[\\p{L}_][\\p{L}\\d_]*");
  private static final Pattern NUMBER = Pattern.compile("(\\d+\\.?\\d*|\\.\\d+)([eE][-+]?\\d+)?");
  private static final Pattern PATH =
      Pattern.compile(NAME.pattern() + "(\\." + NAME.pattern() + "|\\[\\d{1,9}])*+");
  private static final String OTHER_TOKEN = NUMBER.pattern() + "|[<>=!]=|&&|\\|\\||[^\\s\\h]";
  private static final Set<String> KEYWORDS = Set.of("and", "or", "not", "true", "false");
  private static final Set<String> OF_CONDITIONS =
      Set.of("<", "<=", ">", ">=", "==", "!=", "and", "or", "not", "&&", "||", "!");

  private final List<String> tokens;
  private final Pattern names;
  private final String noun;
  private int next;

  private ConditionParser(String text, Pattern names, String noun) {
    this.names = names;
    this.noun = noun;
    tokens =
        Pattern.compile(names.pattern() + "|" + OTHER_TOKEN)
            .matcher(text)
            .results()
            .limit(MAX_TOKENS + 1)
            .map(MatchResult::group)
            .toList();
  }

  static ConditionParser onSignals(String text) {
    return new ConditionParser(text, NAME, "a signal");
  }

  static ConditionParser onFields(String text) {
    return new ConditionParser(text, PATH, "a field");
  }

  /** Whether a condition can refer to a signal of this name. */
  public static boolean isSignalName(String name) {
    return NAME.matcher(name).matches() && !KEYWORDS.contains(name);
  }

  Condition parse() {
    if (tokens.size() > MAX_TOKENS) {
      throw new IllegalArgumentException(
          "a condition may have at most " + MAX_TOKENS + " names, numbers and operators");
    }
    Condition condition = either();
    if (next < tokens.size()) {
      throw expected("`and`, `or` or the end");
    }
    return condition;
  }

  private Condition either() {
    Condition condition = both();
    while (take("or") || take("||")) {
      condition = new Condition.Either(condition, both());
    }
    return condition;
  }

  private Condition both() {
    Condition condition = single();
    while (take("and") || take("&&")) {
      condition = new Condition.Both(condition, single());
    }
    return condition;
  }

  private Condition single() {
    if (take("not") || take("!")) {
      return single().negated();
    }
    if (opensCondition()) {
      require("(");
      Condition inner = either();
      require(")");
      return inner;
    }
    Term left = sum();
    Condition chain = null;
    for (Condition.Relation relation = relation(); relation != null; relation = relation()) {
      Term right = sum();
      Condition link = new Condition.Comparison(left, relation, right);
      chain = chain == null ? link : new Condition.Both(chain, link);
      left = right;
    }
    if (chain == null) {
      throw expected("a comparison (<, <=, >, >=, == or !=)");
    }
    return chain;
  }

  /** Whether the next token is a parenthesis around a condition, and not around arithmetic. */
  private boolean opensCondition() {
    int depth = 0;
    for (String token : tokens.subList(next, tokens.size())) {
      depth += token.equals("(") ? 1 : (token.equals(")") ? -1 : 0);
      if (depth <= 0 || OF_CONDITIONS.contains(token)) {
        return depth > 0;
      }
    }
    return false;
  }

  private Condition.@Nullable Relation relation() {
    for (Condition.Relation relation : Condition.Relation.values()) {
      if (take(relation.spelling)) {
        return relation;
      }
    }
    return null;
  }

  private Term sum() {
    Term term = product();
    while (peek().equals("+") || peek().equals("-")) {
      Term.Operation operation =
          tokens.get(next++).equals("+") ? Term.Operation.ADD : Term.Operation.SUBTRACT;
      term = new Term.Applied(operation, List.of(term, product()));
    }
    return term;
  }

  private Term product() {
    Term term = factor();
    while (peek().equals("*") || peek().equals("/")) {
      Term.Operation operation =
          tokens.get(next++).equals("*") ? Term.Operation.MULTIPLY : Term.Operation.DIVIDE;
      term = new Term.Applied(operation, List.of(term, factor()));
    }
    return term;
  }

  private Term factor() {
    String token = peek();
    if (take("-")) {
      return new Term.Applied(Term.Operation.NEGATE, List.of(factor()));
    }
    if (take("+")) {
      return factor();
    }
    if (take("(")) {
      Term inner = sum();
      require(")");
      return inner;
    }
    if (take("true") || take("false")) {
      return new Term.Constant(token.equals("true") ? 1 : 0);
    }
    if (NUMBER.matcher(token).matches()) {
      next++;
      return new Term.Constant(Double.parseDouble(token));
    }
    if (!names.matcher(token).matches() || KEYWORDS.contains(token)) {
      throw expected(noun + " or a number");
    }
    next++;
    return take("(") ? call(token) : new Term.Named(token);
  }

  private Term call(String name) {
    List<String> known = Term.Operation.FUNCTIONS.stream().map(Term.Operation::spelling).toList();
    if (!known.contains(name)) {
      throw new IllegalArgumentException(
          "unknown function `" + name + "`; the functions are " + String.join(", ", known));
    }
    Term.Operation function = Term.Operation.FUNCTIONS.get(known.indexOf(name));
    List<Term> operands = new ArrayList<>(List.of(sum()));
    while (operands.size() < function.operands) {
      require(",");
      operands.add(sum());
    }
    require(")");
    return new Term.Applied(function, List.copyOf(operands));
  }

  private String peek() {
    return next < tokens.size() ? tokens.get(next) : "";
  }

  private boolean take(String token) {
    boolean found = peek().equals(token);
    next += found ? 1 : 0;
    return found;
  }

  private void require(String token) {
    if (!take(token)) {
      throw expected("`" + token + "`");
    }
  }

  private IllegalArgumentException expected(String what) {
    return new IllegalArgumentException(
        "expected "
            + what
            + (next == 0 ? "" : " after `" + tokens.get(next - 1) + "`")
            + ", found "
            + (peek().isEmpty() ? "the end" : "`" + peek() + "`"));
  }
}
