package dev.reprise.engine.compare.metric;

import java.util.Locale;
import java.util.Optional;

/** The ways in which a field can be judged. */
public enum Metric {
  BIT_EXACT,
  MAX_ABS,
  MAX_REL,
  RMSE,
  BBOX_IOU,
  SET_EQUAL,
  SET_SUBSET,
  ORDERED_LIST_EQUAL,
  IGNORE;

  /** As in a tolerance file. */
  public String spelling() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** Whether it works out a value from the field's numbers. */
  public boolean isMeasured() {
    return this != BIT_EXACT && this != IGNORE;
  }

  /** Whether it is an error size, which takes {@code threshold} and {@code non_finite}. */
  public boolean hasThreshold() {
    return this == MAX_ABS || this == MAX_REL || this == RMSE;
  }

  /** Whether it lets a list change its length. */
  public boolean allowsAnyLength() {
    return this == SET_EQUAL || this == SET_SUBSET || this == IGNORE;
  }

  /** The key of its bound in a tolerance file, if it has one. */
  public Optional<String> boundKey() {
    if (this == BBOX_IOU) {
      return Optional.of("min_iou");
    }
    return hasThreshold() ? Optional.of("threshold") : Optional.empty();
  }
}
