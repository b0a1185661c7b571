package dev.reprise.engine.recording.delivery;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class EventTest {
  @Property(tries = 200, seed = "7")
  void survivesItsEncoding(
      @ForAll Event.Kind kind,
      @ForAll int thread,
      @ForAll long[] values,
      @ForAll byte[] info,
      @ForAll List<@net.jqwik.api.constraints.AlphaChars String> texts) {
    long[] ids = Arrays.stream(values).map(value -> value >>> 32).toArray();
    Event event =
        new Event(kind, 255, thread, ~thread, ids, new long[0], ids, ids, values, info, texts);
    assertThat(Event.decode(MemorySegment.ofArray(event.encode())))
        .usingRecursiveComparison()
        .isEqualTo(event);
  }
}
