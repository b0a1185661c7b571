package dev.reprise.engine.report.saved;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.reprise.engine.candidate.recording.DiffRequest;
import dev.reprise.engine.compare.judge.Strictness;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.LongRange;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DiffFlagsTest {
  private static final Path ANY = Path.of("any");

  @Property(tries = 100, seed = "6")
  void readsBackEveryRequest(
      @ForAll List<String> topics,
      @ForAll DiffRequest.PairBy pairBy,
      @ForAll @LongRange(min = 0) long windowNs,
      @ForAll long offsetNs,
      @ForAll @IntRange(max = 1000) int unpairedPerMille,
      @ForAll boolean on) {
    DiffRequest request =
        new DiffRequest(
            ANY,
            ANY,
            topics,
            List.of("--a=b"),
            Map.of("/old", "/new=1"),
            pairBy,
            windowNs,
            offsetNs,
            on ? "/go" : null,
            on,
            Map.of("objects", "id"),
            new Strictness(!on, unpairedPerMille / 1000.0));
    assertThat(DiffFlags.request(request.flags(), ANY, ANY)).isEqualTo(request);
  }

  @ParameterizedTest
  @ValueSource(strings = {"--later 1", "--window", "--window soon", "--map a", "--offset=1e99"})
  void refusesWhatItCannotFollow(String flags) {
    assertThatThrownBy(() -> DiffFlags.request(List.of(flags.split(" ", -1)), ANY, ANY))
        .hasMessageEndingWith("cannot line the runs up by " + flags);
  }
}
