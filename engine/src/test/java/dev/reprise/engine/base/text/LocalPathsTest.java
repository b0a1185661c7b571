package dev.reprise.engine.base.text;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LocalPathsTest {
  private static final Path HOME = Path.of("/home/robot");

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '^',
      textBlock =
          """
          File "/home/robot/my ws/nodes/n.py", line 3   | File "nodes/n.py", line 3
          there is no /home/robot/my ws/graphs/g.yaml.  | there is no graphs/g.yaml.
          the workspace /home/robot/my ws has none      | the workspace . has none
          /home/robot/lib/a.py:3: bad (/home/robot/b)   | ../lib/a.py:3: bad (../b)
          File "/usr/lib/python3/json/decoder.py"       | File ".../json/decoder.py"
          from file:/home/other/a.jar                   | from .../a.jar
          /scan, /dev/imu and /robot/arm/state.x        | /scan, /dev/imu and /robot/arm/state.x
          https://host.example/usr/lib/a.html 1/2       | https://host.example/usr/lib/a.html 1/2
          """)
  void pathsInTextLoseTheirStartAndTopicsStay(String text, String rewritten) {
    assertThat(new LocalPaths(HOME.resolve("my ws"), HOME).inText(text, _ -> false))
        .isEqualTo(rewritten);
  }

  @Test
  void aCommandStillLeadsToItsFiles() {
    LocalPaths paths = new LocalPaths(Path.of("/tmp/ws"), HOME);
    assertThat(
            paths.inCommand(
                "reprise '/home/robot/my bags/a.mcap' /usr/share/b.mcap /tmp/ws/-c.mcap --topics"
                    + " /usr/lib",
                "/usr/lib"::equals))
        .isEqualTo("reprise ~/'my bags/a.mcap' ../../usr/share/b.mcap ./-c.mcap --topics /usr/lib");
    assertThat(paths.reachable("/data/a.mcap")).isEqualTo("../../data/a.mcap");
  }
}
