package dev.reprise.engine.candidate.ros2;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.reprise.engine.recording.delivery.RosProcess;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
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

  @Test
  void aLogHoldsASecretInItsArgumentsOrItsFiles() {
    assertThat(ProcessSecrets.areIn(process("gain:=2.0", "port: 2101"))).isFalse();
    assertThat(ProcessSecrets.areIn(process("api_token:=sesame", "port: 2101"))).isTrue();
    assertThat(ProcessSecrets.areIn(process("gain:=2.0", "password: letmein"))).isTrue();
  }

  private static RosProcess process(String override, String parameter) {
    byte[] file = ("/**: {ros__parameters: {" + parameter + "}}").getBytes(UTF_8);
    List<String> arguments = List.of("--ros-args", "-p", override);
    return new RosProcess("p", "e", "humble", "", arguments, Map.of("f.yaml", file), Map.of(), "");
  }
}
