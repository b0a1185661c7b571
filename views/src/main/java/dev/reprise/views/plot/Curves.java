package dev.reprise.views.plot;

import dev.reprise.engine.compare.pair.Side;

/**
 * A field in both runs.
 *
 * @param difference empty where the topic was not compared
 */
record Curves(Series baseline, Series candidate, Series difference) {
  static final Curves NONE = new Curves(new Series(0), new Series(0), new Series(0));

  Series of(Side side) {
    return side == Side.BASELINE ? baseline : candidate;
  }
}
