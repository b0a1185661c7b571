package dev.reprise.engine.recording.trace;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.reprise.mcap.container.Recording;
import dev.reprise.mcap.container.open.Recordings;
import java.lang.foreign.MemorySegment;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TraceRecordTest {
  @Property(seed = "21", tries = 300)
  void knownKindsKeepEveryField(
      @ForAll long step,
      @ForAll long first,
      @ForAll int count,
      @ForAll int node,
      @ForAll char input,
      @ForAll boolean flag) {
    for (TraceRecord record :
        List.of(
            new TraceRecord.Boundary(step, first, node),
            new TraceRecord.Fire(step, first, count, node, input, 3, flag),
            new TraceRecord.Read(step, first, count, node, node, input, flag ? 3 : 1, 5, 2))) {
      assertThat(TraceRecord.decode(MemorySegment.ofArray(record.encode()))).isEqualTo(record);
    }
  }

  @Test
  void aReadIsLaidOutAsPublished() {
    assertThat(
            HexFormat.of()
                .formatHex(
                    new TraceRecord.Read(
                            1, 2, 3, 4, 5, 6, TraceRecord.Read.ROLE_BODY, TraceRecord.Read.HELD, 7)
                        .encode()))
        .isEqualTo(
            "0100000000000000"
                + "0200000000000000"
                + "0300000004000000"
                + "05000000"
                + "02800600"
                + "06000000"
                + "07000000");
  }

  @ParameterizedTest
  @CsvSource({
    "empty_topic_list, no scheduler trace",
    "two_topic_determinism, trace_manifest_rank0",
    "six_message_roundtrip, trace_manifest_rank0"
  })
  void cerulionsFixturesAreReadAndAreNotReplayGrade(String name, String reason) {
    Path file =
        Path.of(System.getProperty("reprise.data"), "cerulion", "rebuilt_" + name + ".mcap");
    assumeTrue(Files.exists(file), "the Cerulion files are not at " + file);
    try (Recording recording = Recordings.open(file)) {
      assertThat(ReplayGrade.reasonsAgainst(recording)).anyMatch(text -> text.contains(reason));
    }
  }
}
