package dev.reprise.engine.candidate.ros2;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ProcessSecretsTest {
  @Test
  void nestedParametersAndOverridesAreMasked(@TempDir Path folder) throws IOException {
    Path file =
        Files.writeString(
            folder.resolve("p.yaml"),
            """
            /fleet:
              auth_node:
                ros__parameters:
                  frame: base_link
                  ntrip: {host: caster, password: letmein}
            """);
    List<String> command =
        List.of(
            "--ros-args",
            "--params-file",
            file.toString(),
            "--params-file",
            "gone.yaml",
            "-p",
            "token:=sesame");
    assertThat(ProcessSecrets.of(command, List.of()).mask("base_link caster letmein sesame"))
        .isEqualTo("base_link caster *** ***");
    assertThat(ProcessSecrets.of(List.of(), List.of(file)).mask("letmein")).isEqualTo("***");
  }
}
