package dev.reprise.engine.recording.delivery;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.reprise.engine.base.ExitCode;
import dev.reprise.engine.base.RunControl;
import dev.reprise.engine.compare.pair.Side;
import dev.reprise.engine.recording.index.FireLinks;
import dev.reprise.engine.recording.index.IndexedRecording;
import dev.reprise.engine.recording.trace.Vocabulary;
import dev.reprise.engine.report.DeliveryVerdict;
import dev.reprise.engine.report.FileIdentity;
import dev.reprise.engine.report.saved.ReportFile;
import dev.reprise.engine.report.saved.SavedReport;
import dev.reprise.mcap.container.Recording;
import dev.reprise.mcap.container.mcap.Compression;
import dev.reprise.mcap.container.mcap.write.McapWriter;
import dev.reprise.mcap.container.mcap.write.WriterOptions;
import dev.reprise.mcap.container.open.Recordings;
import dev.reprise.mcap.schema.TypeCatalog;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CerulionLogTest {
  /** The format's worked example: record 7, in which thread 0 publishes 01 02 03 on entity 2. */
  private static final byte[] OUTPUT =
      HexFormat.of()
          .parseHex(
              "010c07000000000000000000000002000000010000000001" + "03000000abf52c671862aad0");

  private static final byte[] HEADER =
      record(1, "{\"format\":1,\"cmdline\":[\"talker\",\"-v\"],\"ros_distro\":\"jazzy\"}");
  private static final byte[] WAIT = record(10, 0L, 0, 0, -1L, 1, 1, 1, 1);
  private static final List<byte[]> RUN =
      List.of(
          HEADER,
          record(2, 1L, "talker", "/"),
          record(3, 2L, 1, (byte) 1, "sub:/a#0", "/a", "/talker"),
          record(3, 3L, 2, (byte) 2, "pub:/b#0", "/b", "/talker"),
          WAIT,
          OUTPUT,
          WAIT,
          record(11, 8L, 0, 1, (byte) 1, 0, (byte) 1, 0L, 0L, 0L, 0L, 0L, "hi"),
          OUTPUT,
          record(13, 9L, 0, (byte) 1, "/a", 0, 1L));

  @TempDir Path folder;

  @Test
  void opensAsStepsWithHashesForOutputs() {
    try (IndexedRecording log =
        IndexedRecording.of(
            SteppedRecording.of(
                Recordings.open(write(record(5, "{\"complete\":true,\"dropped\":0}")))),
            TypeCatalog.builtIn(),
            new RunControl(_ -> {}, _ -> {}))) {
      assertThat(DeliveryLog.of(log.recording()).incomplete()).isEmpty();
      assertThat(DeliveryLog.of(log.recording()).nodes()).containsExactly("/talker");
      assertThat(log.index().links().reads("thread 0", 1))
          .extracting(FireLinks.Link::topic)
          .containsExactly("/a");
      assertThat(log.index().links().writes("thread 0", 1))
          .extracting(FireLinks.Link::frameIndex)
          .containsExactly(1);
      assertThat(log.recording().frameAt(log.index().topics().get("/a").locator(0)).bytes())
          .asString(UTF_8)
          .isEqualTo("hi");
      assertThat(log.recording().frameAt(log.index().topics().get("/b").locator(0)).bytes())
          .asString(UTF_8)
          .isEqualTo("{\"length\":3,\"fnv1a64\":\"d0aa6218672cf5ab\"}");
    }
  }

  @Test
  void itsVerdictOpensOnTheCulprit() throws IOException {
    Path log = write(WAIT);
    Path verdict =
        Files.writeString(
            DeliveryVerdict.beside(log),
            """
            {"verdict": "diverged", "log": "/elsewhere", "culprit": {"node": "/talker", "topic": "/b", "window": 1, "what": "outputs differ"}}\
            """);
    SavedReport report = ReportFile.read(verdict).whole();
    assertThat(report.exitCode()).isEqualTo(ExitCode.DATA_DIVERGED);
    assertThat(report.failedTopics().getFirst().index(Side.BASELINE)).hasValue(1);
    assertThat(report.file(Side.BASELINE)).isEqualTo(FileIdentity.of(log));
  }

  @Test
  void refusesWhatItsFormatRefuses() throws IOException {
    IdentityHashMap<byte[], String> faults = new IdentityHashMap<>();
    faults.put(HEADER, "second header");
    faults.put(record(9, 0L), "tag 9");
    faults.put(Arrays.copyOf(OUTPUT, 35), "too short");
    faults.put(Arrays.copyOf(OUTPUT, 37), "1 byte(s) too many");
    faults.put(record(10, 0L, 0, 0, -1L, -1), "too short");
    for (Map.Entry<byte[], String> fault : faults.entrySet()) {
      Path log = write(fault.getKey());
      try (Recording recording = Recordings.open(log)) {
        assertThatThrownBy(() -> DeliveryLog.of(recording))
            .hasMessageContainingAll("record 11", fault.getValue());
      }
      Files.delete(log);
    }
  }

  private Path write(byte[] last) {
    Path file = folder.resolve("talker-1.rdl.mcap");
    try (McapWriter writer =
        McapWriter.create(
            file,
            new WriterOptions("", Vocabulary.CERULION_LOG_LIBRARY, Compression.NONE, 1 << 20))) {
      Stream.of("process", "waits", "deliveries", "outputs")
          .forEach(name -> writer.addChannel("rdl/" + name, "cerulion", null, Map.of()));
      long key = 0;
      for (byte[] record : Stream.concat(RUN.stream(), Stream.of(last)).toList()) {
        key++;
        writer.write(
            record[1] == 13 ? 2 : Math.max(0, record[1] - 9),
            0,
            key,
            key,
            MemorySegment.ofArray(record));
      }
      writer.finish();
    }
    return file;
  }

  private static byte[] record(int tag, Object... fields) {
    ByteBuffer out =
        ByteBuffer.allocate(200).order(ByteOrder.LITTLE_ENDIAN).put((byte) 1).put((byte) tag);
    for (Object field : fields) {
      switch (field) {
        case Byte small -> out.put(small);
        case Integer number -> out.putInt(number);
        case Long number -> out.putLong(number);
        default -> out.putInt(field.toString().length()).put(field.toString().getBytes(UTF_8));
      }
    }
    return Arrays.copyOf(out.array(), out.position());
  }
}
