package dev.reprise.engine.compare.verdict;

/** How a topic's first divergence stands to those of the other topics. */
public enum Role {
  /** Its node had received only equal inputs until then. */
  CAUSE,
  /** Its node had already received an input that differs, tolerated or not. */
  DOWNSTREAM,
  /** No trace shows what its node received, or state that was not restored may explain it. */
  UNKNOWN
}
