package dev.reprise.views.model;

/** What a verdict says of a frame or a fire. */
public enum Mark {
  CAUSE,
  DOWNSTREAM,
  MISSING,
  EXTRA,
  /** Its topic or node runs at another rate, so frames at the same position do not correspond. */
  RETIMED,
  /** It differs, within tolerance. */
  TOLERATED,
  /** It was not compared, at the user's request. */
  LEFT_OUT;

  public boolean fails() {
    return this != TOLERATED && this != LEFT_OUT;
  }
}
