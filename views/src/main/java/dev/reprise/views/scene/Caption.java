package dev.reprise.views.scene;

import javafx.scene.paint.Color;

/**
 * Text to lay over the picture. Where two would overlap, the one of lower rank is left out.
 *
 * @param x of the pixel that it stands beside
 * @param pairIndex the compared pair that a click on it goes to, or -1
 */
record Caption(String text, double x, double y, Color colour, Rank rank, int pairIndex) {
  Caption(String text, double x, double y, Color colour, Rank rank) {
    this(text, x, y, colour, rank, -1);
  }

  enum Rank {
    /** Beside its pixel, in a box. */
    FINDING,
    /** Starts at its pixel. */
    GUIDE,
    /** Beside its pixel. */
    NAME,
    /** Starts at its pixel. */
    TICK
  }
}
