package dev.reprise.engine.base.process;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;

class TetheredProcessTest {
  private static final List<String> NOISY = List.of("sh", "-c", "echo out; echo err >&2");

  @Test
  void aResultHasTheStatusAndBothStreams() throws IOException {
    assertThat(TetheredProcess.run(new ProcessBuilder("sh", "-c", "echo a; echo b >&2; exit 3")))
        .isEqualTo(new TetheredProcess.Result(3, "a\nb\n"));
  }

  @Test
  void outputIsOnlyWhatASuccessfulCommandPrintsOnStandardOutput() {
    assertThat(TetheredProcess.output(NOISY)).contains("out\n");
    assertThat(TetheredProcess.output(List.of("sh", "-c", "echo out; false"))).isEmpty();
    assertThat(TetheredProcess.output(List.of("./no-such-program"))).isEmpty();
  }

  @Test
  void everyLineIsRelayedBeforeTheWaitEnds() throws IOException {
    List<String> lines = new CopyOnWriteArrayList<>();
    try (TetheredProcess child = new TetheredProcess(new ProcessBuilder(NOISY))) {
      assertThat(child.relayLines(lines::add).await(() -> {})).isZero();
    }
    assertThat(lines).containsExactly("out", "err");
  }

  @Test
  void aCancelledWaitLeavesNoChild() throws IOException {
    TetheredProcess child = new TetheredProcess(new ProcessBuilder("sleep", "600"));
    try (child) {
      assertThatThrownBy(
              () ->
                  child.await(
                      () -> {
                        throw new CancellationException();
                      }))
          .isInstanceOf(CancellationException.class);
    }
    assertThat(child.awaitEnd(Duration.ofSeconds(30))).isTrue();
  }
}
