package dev.reprise.mcap.schema.idl;

import java.math.BigInteger;
import java.util.List;
import java.util.stream.IntStream;

/** Evaluates a constant expression. Characters, booleans and enumerators count as integers. */
final class Expression {
  /** From the loosest binding to the tightest; a shift is two tokens. */
  private static final List<String> OPERATORS = List.of("|", "^", "&", "<>", "+-", "*/%");

  private static final String ESCAPES = "ntvbrfa\\?'\"";
  private static final String ESCAPED = "\n\t\013\b\r\f\007\\?'\"";

  private final Tokens in;
  private final Scope scope;

  private Expression(Tokens in, Scope scope) {
    this.in = in;
    this.scope = scope;
  }

  /** The tokens must hold nothing else. */
  static BigInteger evaluate(Tokens in, Scope scope) {
    BigInteger value = new Expression(in, scope).binary(0);
    in.expectEnd();
    return value;
  }

  static int within(Tokens in, Scope scope, int least, int most, String what) {
    BigInteger value = evaluate(in, scope);
    if (value.bitLength() >= Integer.SIZE || value.intValue() < least || value.intValue() > most) {
      throw in.error("%s must be from %d to %d, not %s".formatted(what, least, most, value));
    }
    return value.intValue();
  }

  /** Takes the operators of this level and of those that bind more tightly. */
  private BigInteger binary(int loosest) {
    BigInteger value = scope.nested(in, this::unary);
    for (int level = levelOfNext(); level >= loosest; level = levelOfNext()) {
      String operator = in.next();
      if (operator.equals("<") || operator.equals(">")) {
        in.expect(operator);
      }
      value = apply(value, operator, binary(level + 1));
      if (value.bitLength() > Long.SIZE) {
        throw in.error("a constant does not fit in 64 bits");
      }
    }
    return value;
  }

  /** Negative if what comes next is no operator. */
  private int levelOfNext() {
    String next = in.peek(0);
    return IntStream.range(0, OPERATORS.size())
        .filter(level -> next.length() == 1 && OPERATORS.get(level).contains(next))
        .findFirst()
        .orElse(-1);
  }

  private BigInteger apply(BigInteger left, String operator, BigInteger right) {
    if ("/%".contains(operator) && right.signum() == 0) {
      throw in.error("a constant is divided by zero");
    }
    if ("<>".contains(operator)
        && (right.signum() < 0 || right.compareTo(BigInteger.valueOf(Long.SIZE)) >= 0)) {
      throw in.error("a shift must be from 0 to 63, not " + right);
    }
    return switch (operator) {
      case "|" -> left.or(right);
      case "^" -> left.xor(right);
      case "&" -> left.and(right);
      case "<" -> left.shiftLeft(right.intValue());
      case ">" -> left.shiftRight(right.intValue());
      case "+" -> left.add(right);
      case "-" -> left.subtract(right);
      case "*" -> left.multiply(right);
      case "/" -> left.divide(right);
      default -> left.remainder(right);
    };
  }

  private BigInteger unary() {
    String word = in.peek(0);
    if (in.take("-") || in.take("+") || in.take("~")) {
      BigInteger operand = scope.nested(in, this::unary);
      return word.equals("-") ? operand.negate() : word.equals("~") ? operand.not() : operand;
    }
    if (in.take("(")) {
      BigInteger value = binary(0);
      in.expect(")");
      return value;
    }
    if (in.take("TRUE") || in.take("true")) {
      return BigInteger.ONE;
    }
    if (in.take("FALSE") || in.take("false")) {
      return BigInteger.ZERO;
    }
    if (word.matches("::|[A-Za-z_]\\w*+")) {
      return scope.constant(in.scopedName(), in);
    }
    BigInteger value =
        word.startsWith("'") ? character(word.substring(1, word.length() - 1)) : integer(word);
    in.expect(word);
    return value;
  }

  private BigInteger integer(String word) {
    if (word.matches("0[xX]\\p{XDigit}{1,16}")) {
      return new BigInteger(word.substring(2), 16);
    }
    if (word.matches("0[0-7]{0,22}|[1-9]\\d{0,19}")) {
      return new BigInteger(word, word.startsWith("0") ? 8 : 10);
    }
    throw in.unexpected("an integer");
  }

  private BigInteger character(String quoted) {
    if (quoted.length() == 1) {
      return BigInteger.valueOf(quoted.charAt(0));
    }
    if (quoted.matches("\\\\[0-7]{1,3}")) {
      return new BigInteger(quoted.substring(1), 8);
    }
    if (quoted.matches("\\\\x\\p{XDigit}{1,2}")) {
      return new BigInteger(quoted.substring(2), 16);
    }
    int escape = quoted.matches("\\\\.") ? ESCAPES.indexOf(quoted.charAt(1)) : -1;
    if (escape < 0) {
      throw in.unexpected("one character");
    }
    return BigInteger.valueOf(ESCAPED.charAt(escape));
  }
}
