package dev.reprise.app.terminal;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.Pipe;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** An unbuffered stream that remembers its first failed write, which a PrintStream would hide. */
final class StandardOutput extends OutputStream {
  private final OutputStream stream;
  private volatile @Nullable IOException failure;

  StandardOutput(OutputStream stream) {
    this.stream = stream;
  }

  @Override
  public void write(int value) throws IOException {
    write(new byte[] {(byte) value}, 0, 1);
  }

  @Override
  public void write(byte[] bytes, int offset, int length) throws IOException {
    try {
      stream.write(bytes, offset, length);
    } catch (IOException failed) {
      failure = Objects.requireNonNullElse(failure, failed);
      throw failed;
    }
  }

  /** Why data was lost. A reader such as `head` that closes its pipe has had all that it wants. */
  Optional<IOException> failure() {
    return Optional.ofNullable(failure)
        .filter(failed -> !Objects.equals(failed.getMessage(), closedPipeMessage()));
  }

  /** Java gives no error number, and the system words its messages in the user's language. */
  private static @Nullable String closedPipeMessage() {
    try {
      Pipe pipe = Pipe.open();
      pipe.source().close();
      try (Pipe.SinkChannel sink = pipe.sink()) {
        sink.write(ByteBuffer.allocate(1));
      }
      return null;
    } catch (IOException closedPipe) {
      return closedPipe.getMessage();
    }
  }
}
