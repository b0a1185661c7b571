package dev.reprise.engine.recording.trace;

import static org.assertj.core.api.Assertions.assertThat;

import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.StringLength;

class TopicPatternTest {
  @Property(seed = "5", tries = 2000)
  void matchesWhatTheRegularExpressionDoes(
      @ForAll @Chars({'a', 'b', '/', '*', '?'}) @StringLength(max = 6) String glob,
      @ForAll @Chars({'a', 'b', '/'}) @StringLength(max = 6) String topic) {
    String regex = glob.replace("?", "[^/]").replaceAll("\\*\\*+", ".{0,}").replace("*", "[^/]*");
    assertThat(new TopicPattern(glob).matches(topic)).isEqualTo(topic.matches(regex));
  }

  @Example
  void manyStarsDoNotBacktrack() {
    assertThat(new TopicPattern("*a".repeat(50) + "b").matches("a".repeat(200))).isFalse();
  }
}
