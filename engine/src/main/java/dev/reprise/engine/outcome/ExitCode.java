package dev.reprise.engine.outcome;

/** The exit codes, which are public and never change. */
public enum ExitCode {
  PASS(0),
  DATA_DIVERGED(1),
  REFUSED(2),
  NODE_FAILED(3),
  INVALID_TOLERANCE(4),
  INTERNAL_ERROR(5),
  SCHEDULE_DIVERGED(6);

  private final int code;

  ExitCode(int code) {
    this.code = code;
  }

  public int code() {
    return code;
  }
}
