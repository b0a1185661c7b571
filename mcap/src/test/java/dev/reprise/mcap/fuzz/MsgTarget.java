package dev.reprise.mcap.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reprise.mcap.schema.MsgText;
import dev.reprise.mcap.schema.SchemaException;
import java.nio.charset.StandardCharsets;

/** Parses any text as a message definition. */
public final class MsgTarget {
  private MsgTarget() {}

  public static void fuzzerTestOneInput(byte[] input) {
    try {
      MsgText.parse("pkg/msg/Fuzz", new String(input, StandardCharsets.UTF_8));
    } catch (SchemaException e) {
      assertThat(e.getMessage()).isNotBlank();
    }
  }
}
