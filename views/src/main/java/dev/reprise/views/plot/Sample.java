package dev.reprise.views.plot;

import dev.reprise.engine.compare.pair.Side;

/** A frame of a line, or an element of it. A difference is at its baseline's sample. */
record Sample(Line line, Side side, int index) {}
