package dev.reprise.views.log;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class LogViewModelTest {
  @Test
  void keepsTheLatestOfAFloodInOneUpdate() {
    List<Runnable> updates = new ArrayList<>();
    LogViewModel log = new LogViewModel(updates::add);
    IntStream.range(0, LogViewModel.MAX_LINES + 3).forEach(i -> log.append("line " + i));
    assertThat(updates).hasSize(1);
    updates.getFirst().run();
    assertThat(log.lines())
        .startsWith("(3 earlier line(s) are not shown)", "line 3")
        .endsWith("line 5002");
  }
}
