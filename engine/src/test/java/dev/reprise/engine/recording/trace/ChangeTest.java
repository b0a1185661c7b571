package dev.reprise.engine.recording.trace;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ChangeTest {
  @Test
  void aCompiledFileThatDiffersIsNotCalledChangedCode() {
    assertThat(edited("odometer", "libtf2.so.1"))
        .isEqualTo("it runs another build of odometer, libtf2.so.1");
    assertThat(edited("libtf2.so", "patrol.py"))
        .isEqualTo("its code changed in libtf2.so, patrol.py");
    assertThat(edited()).isEqualTo("its code changed");
  }

  private static String edited(String... names) {
    return Change.ofCode(
            null,
            Stream.of(names).map(name -> new Change.File(name, Change.File.Status.EDITED)).toList())
        .describe();
  }
}
