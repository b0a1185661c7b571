package dev.reprise.app.terminal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.Pipe;
import org.junit.jupiter.api.Test;

class StandardOutputTest {
  @Test
  void aFullDiskIsAFailure() throws IOException {
    assumeTrue(new File("/dev/full").exists(), "there is no /dev/full");
    try (OutputStream full = new FileOutputStream("/dev/full")) {
      StandardOutput output = new StandardOutput(full);
      assertThatIOException().isThrownBy(() -> output.write(1));
      assertThat(output.failure()).isPresent();
    }
  }

  @Test
  void aClosedPipeIsNone() throws IOException {
    Pipe pipe = Pipe.open();
    pipe.source().close();
    try (OutputStream sink = Channels.newOutputStream(pipe.sink())) {
      StandardOutput output = new StandardOutput(sink);
      assertThatIOException().isThrownBy(() -> output.write(1));
      assertThat(output.failure()).isEmpty();
    }
  }
}
