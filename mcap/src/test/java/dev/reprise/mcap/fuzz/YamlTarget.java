package dev.reprise.mcap.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reprise.mcap.schema.yaml.YamlException;
import dev.reprise.mcap.schema.yaml.YamlNode;
import java.nio.charset.StandardCharsets;

/** Parses any text as YAML. */
public final class YamlTarget {
  private YamlTarget() {}

  public static void fuzzerTestOneInput(byte[] input) {
    try {
      YamlNode.parse(new String(input, StandardCharsets.UTF_8), "fuzz.yaml").plain();
    } catch (YamlException e) {
      assertThat(e).hasMessageContaining("fuzz.yaml");
    }
  }
}
