package dev.reprise.mcap.io;

import static java.util.Objects.requireNonNull;

import dev.reprise.mcap.recording.RecordingException;

/** The bytes of a file are at fault, as opposed to the attempt to read them. */
public final class DamageException extends RecordingException {
  private static final long serialVersionUID = 1;

  public DamageException(String message) {
    super(message);
  }

  @Override
  public String getMessage() {
    return requireNonNull(super.getMessage());
  }
}
