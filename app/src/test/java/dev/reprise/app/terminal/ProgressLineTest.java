package dev.reprise.app.terminal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

class ProgressLineTest {
  private final ByteArrayOutputStream out = new ByteArrayOutputStream();
  private long nowNs;

  private String after(boolean terminal, long seconds) {
    ProgressLine line = new ProgressLine(new PrintStream(out, true, UTF_8), terminal, () -> nowNs);
    line.show(0);
    nowNs += TimeUnit.SECONDS.toNanos(seconds);
    line.show(0.5);
    line.erase();
    return out.toString(UTF_8);
  }

  @Test
  void longWorkShowsOnATerminalAndIsErased() {
    assertThat(after(true, 2)).contains("50%").endsWith("\r\u001b[K");
  }

  @Test
  void shortWorkAndPipesStayQuiet() {
    assertThat(after(true, 0)).isEmpty();
    assertThat(after(false, 2)).isEmpty();
  }
}
