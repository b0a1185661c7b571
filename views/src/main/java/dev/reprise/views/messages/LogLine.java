package dev.reprise.views.messages;

import dev.reprise.engine.compare.pair.Side;
import dev.reprise.engine.meaning.LogEntry;

/**
 * A line that one run logged.
 *
 * @param timeNs on the baseline's clock
 */
record LogLine(Side side, String topic, int frame, long timeNs, LogEntry entry) {}
