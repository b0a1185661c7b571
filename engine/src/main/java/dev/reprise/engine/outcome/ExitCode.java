package dev.reprise.engine.outcome;

import java.util.List;

/** The exit codes, which are public and never change. */
public enum ExitCode {
  PASS(0),
  DATA_DIVERGED(1),
  REFUSED(2),
  NODE_FAILED(3),
  INVALID_TOLERANCE(4),
  INTERNAL_ERROR(5),
  SCHEDULE_DIVERGED(6),
  /** Cerulion wants its user to sign in. It is no verdict. */
  SIGN_IN_NEEDED(7);

  private final int code;

  ExitCode(int code) {
    this.code = code;
  }

  /** Among several results the gravest wins. */
  public boolean isGraverThan(ExitCode other) {
    List<ExitCode> mildestFirst =
        List.of(
            PASS,
            DATA_DIVERGED,
            SCHEDULE_DIVERGED,
            NODE_FAILED,
            INVALID_TOLERANCE,
            REFUSED,
            SIGN_IN_NEEDED,
            INTERNAL_ERROR);
    return mildestFirst.indexOf(this) > mildestFirst.indexOf(other);
  }

  public int code() {
    return code;
  }
}
