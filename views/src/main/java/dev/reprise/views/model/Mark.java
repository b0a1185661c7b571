package dev.reprise.views.model;

/** What a verdict says of a frame or a fire. */
public enum Mark {
  CAUSE,
  DOWNSTREAM,
  MISSING,
  EXTRA
}
