package dev.reprise.engine.meaning;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reprise.engine.inspect.picture.Messages;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LogEntryTest {
  @ParameterizedTest
  @CsvSource({
    "DEBUG, 1, 10, 1",
    "INFO, 2, 20, 2",
    "WARN, 4, 30, 3",
    "ERROR, 8, 40, 4",
    "FATAL, 16, 50, 5"
  })
  void knowsEachFamilysLevels(LogEntry.Level level, int ros1, int ros2, int foxglove) {
    assertThat(
            Stream.of(
                    Messages.of("header", Messages.of(), "level", ros1, "msg", "a"),
                    Messages.of("stamp", Messages.of(), "level", ros2, "msg", "a"),
                    Messages.of("level", foxglove, "message", "a"),
                    Messages.of("level", level.name().replace("WARN", "WARNING"), "message", "a"))
                .map(message -> LogEntry.read(message).getFirst()))
        .allMatch(entry -> entry.level() == level && entry.text().equals("a"));
  }
}
