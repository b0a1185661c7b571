package dev.reprise.app.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CommandTreeTest {
  @ParameterizedTest
  @ValueSource(strings = {"run", "launch"})
  void whatFollowsThePackageIsForRos(String verb) {
    String[] words = {
      "ros2", verb, "--record-deliveries", "logs", "pkg", "node", "--ros-args", "-p", "a:=1"
    };

    for (List<String> reach : List.of(List.of(words), List.<String>of())) {
      List<String> passedOn =
          CommandTree.reaching(reach)
              .parseArgs(words)
              .subcommand()
              .subcommand()
              .matchedPositional(0)
              .getValue();
      assertThat(passedOn).containsExactly("pkg", "node", "--ros-args", "-p", "a:=1");
    }
  }
}
