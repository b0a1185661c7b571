package dev.reprise.engine.testing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.reprise.engine.base.process.Programs;
import dev.reprise.engine.base.process.TetheredProcess;
import java.io.IOException;
import java.nio.file.Path;

/** The programs that tests run. */
public final class Tools {
  private Tools() {}

  /** Skips the test without them, except in CI, where it must fail. */
  public static void assumeInstalled(String... programs) {
    for (String program : programs) {
      assumeTrue(
          Boolean.getBoolean("reprise.requireTools")
              || Programs.find(program, Path.of("")).isPresent(),
          "needs " + program);
    }
  }

  public static void shell(Path folder, String script) throws IOException {
    TetheredProcess.Result result =
        TetheredProcess.run(new ProcessBuilder("sh", "-ec", script).directory(folder.toFile()));
    assertThat(result.status()).as(result.output()).isZero();
  }
}
