package dev.reprise.app.startup;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import picocli.CommandLine;

class LaunchersTest {
  @ParameterizedTest
  @ValueSource(strings = {"start.sh", "reprise.cmd"})
  void nameThePicocliThatIsShipped(String launcher) {
    assertThat(Path.of("../packaging/launch", launcher))
        .content()
        .contains("picocli-" + CommandLine.VERSION + ".jar");
  }
}
