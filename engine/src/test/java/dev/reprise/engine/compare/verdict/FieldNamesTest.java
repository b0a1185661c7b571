package dev.reprise.engine.compare.verdict;

import static org.assertj.core.api.Assertions.assertThat;

import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.StringLength;

class FieldNamesTest {
  @Property(seed = "8", tries = 500)
  void anyNamesComeBackFromTheirPath(
      @ForAll @Chars({'a', '.', '\\', '"'}) @StringLength(max = 3) String outer,
      @ForAll @Chars({'a', '.', '\\', '"'}) @StringLength(max = 3) String inner) {
    String parent = FieldNames.child("", outer);
    String path = FieldNames.child(parent, inner);
    assertThat(FieldNames.names(path)).containsExactly(outer, inner);
    assertThat(FieldNames.outwards(path)).containsExactly(path, parent);
  }
}
