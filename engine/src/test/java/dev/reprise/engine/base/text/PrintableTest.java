package dev.reprise.engine.base.text;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class PrintableTest {
  @Test
  void controlCharactersCannotForgeALineOrMoveTheCursor() {
    assertThat(Printable.line("/t\nreplay PASS\u001b[2J é"))
        .isEqualTo("/t\\u000areplay PASS\\u001b[2J é");
  }

  @Test
  void noLineIsACommandToACiServer() {
    assertThat(Printable.line("  ::error::x")).isEqualTo("  \\u003a:error::x");
    assertThat(Printable.line("a ###[error]x ##vso[y]"))
        .isEqualTo("a #\\u0023#[error]x \\u0023#vso[y]");
    assertThat(Printable.line("::1 ## std")).isEqualTo("::1 ## std");
  }

  @Test
  void aQuotedPathReachesTheShellAsOneWord() throws Exception {
    String path = "my run's $(id) `x`;*.mcap";
    Process shell = new ProcessBuilder("sh", "-c", "printf '[%s]' " + Shell.quote(path)).start();
    assertThat(new String(shell.getInputStream().readAllBytes(), UTF_8))
        .isEqualTo("[" + path + "]");
  }
}
