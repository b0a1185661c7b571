package dev.reprise.engine.compare.judge;

/**
 * How strict a comparison is, apart from tolerances.
 *
 * @param strictBytes whether equal values in other bytes fail
 * @param unpairedShare the share of a topic's frames, from 0 to 1, that may go without a partner
 */
public record Strictness(boolean strictBytes, double unpairedShare) {
  public static final Strictness EXACT = new Strictness(true, 0);
}
