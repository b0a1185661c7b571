package dev.reprise.editor.model;

/**
 * One row of the field tree, in words.
 *
 * @param worst the rule's own metric where it has one, and else the absolute error
 * @param margin what is left of the bound; negative where that is exceeded
 * @param worstFrame the baseline frame that has the worst value, or -1
 */
public record FieldStatus(State state, String rule, String worst, String margin, long worstFrame) {

  /** The worst first. A message has the worst state of its fields. */
  public enum State {
    FAILING,
    TOLERATED,
    EQUAL
  }
}
