package dev.reprise.mcap.container.io;

import static java.util.Objects.requireNonNull;

import dev.reprise.mcap.container.RecordingException;

/** The bytes of a file are at fault, as opposed to the attempt to read them. */
public final class DamageException extends RecordingException {
  /** The last sentence of a message about damage that has sound data before it. */
  public static final String RECOVERY = "To keep what can be read: reprise bag recover BAG -o FILE";

  private static final long serialVersionUID = 1;

  public DamageException(String message) {
    super(message);
  }

  @Override
  public String getMessage() {
    return requireNonNull(super.getMessage());
  }
}
