package dev.reprise.engine.base;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** The exit codes, which are public and never change. */
public enum ExitCode {
  PASS(0, "passed"),
  DATA_DIVERGED(1, "data diverged"),
  REFUSED(2, "not judged"),
  NODE_FAILED(3, "a node failed"),
  INVALID_TOLERANCE(4, "invalid tolerance file"),
  INTERNAL_ERROR(5, "internal error"),
  SCHEDULE_DIVERGED(6, "the schedule diverged"),
  /** Cerulion wants its user to sign in. It is no verdict. */
  SIGN_IN_NEEDED(7, "sign-in needed");

  /**
   * The order in which exit codes outrank each other. Of several results, the last in this order is
   * reported.
   */
  public static final Comparator<ExitCode> MILDEST_FIRST =
      Comparator.comparingInt(
          List.of(
                  PASS,
                  DATA_DIVERGED,
                  SCHEDULE_DIVERGED,
                  NODE_FAILED,
                  INVALID_TOLERANCE,
                  REFUSED,
                  SIGN_IN_NEEDED,
                  INTERNAL_ERROR)
              ::indexOf);

  private final int code;
  private final String label;

  ExitCode(int code, String label) {
    this.code = code;
    this.label = label;
  }

  public static Optional<ExitCode> of(int code) {
    return Arrays.stream(values()).filter(known -> known.code == code).findFirst();
  }

  public boolean isGraverThan(ExitCode other) {
    return MILDEST_FIRST.compare(this, other) > 0;
  }

  public String label() {
    return label;
  }

  @JsonValue
  public int code() {
    return code;
  }
}
