package dev.reprise.mcap.container.open;

import static dev.reprise.mcap.container.open.Layout.DATA_END;
import static dev.reprise.mcap.container.open.Layout.MAGIC;
import static dev.reprise.mcap.container.open.Layout.at;
import static dev.reprise.mcap.container.open.Layout.bytes;
import static dev.reprise.mcap.container.open.Layout.channel;
import static dev.reprise.mcap.container.open.Layout.chunk;
import static dev.reprise.mcap.container.open.Layout.chunkIndex;
import static dev.reprise.mcap.container.open.Layout.compressedChunk;
import static dev.reprise.mcap.container.open.Layout.data;
import static dev.reprise.mcap.container.open.Layout.finished;
import static dev.reprise.mcap.container.open.Layout.mcap;
import static dev.reprise.mcap.container.open.Layout.message;
import static dev.reprise.mcap.container.open.Layout.record;
import static dev.reprise.mcap.container.open.Layout.statistics;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.reprise.mcap.container.FrameCursor;
import dev.reprise.mcap.container.FrameOrder;
import dev.reprise.mcap.container.Recording;
import dev.reprise.mcap.container.mcap.Mcap;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class LayoutsTest {
  private static final int FIRST = data().length;

  @TempDir Path folder;

  private Path save(byte[] content) throws IOException {
    return Files.write(folder.resolve("run.bin"), content);
  }

  private Reading read(byte[] content) throws IOException {
    return Reading.of(save(content), FrameOrder.LOG_TIME);
  }

  @Test
  void opensAFileWithoutSummaryOrIndexes() throws IOException {
    try (Recording recording = Recordings.open(save(mcap(at(7), chunk(at(3)), at(5))))) {
      assertThat(recording.info().damage()).isNull();
      assertThat(recording.info().frameCounts()).containsExactly(3L);
      assertThat(List.of(recording.info().startNs(), recording.info().endNs()))
          .containsExactly(3L, 7L);
      assertThat(Reading.of(recording.readAll(FrameOrder.FILE)).clean().logTimes())
          .containsExactly(7L, 3L, 5L);
    }
  }

  @Test
  void mergesOverlappingChunksByLogTime() throws IOException {
    assertThat(
            read(mcap(chunk(at(1), at(4)), chunk(at(2)), chunk(), chunk(at(3)))).clean().logTimes())
        .containsExactly(1L, 2L, 3L, 4L);
  }

  @Test
  void keepsTimeZeroNeighbouringEpochTimesAndUnsignedOnesApart() throws IOException {
    long epochNs = 1_700_000_000_000_000_000L;
    assertThat(
            read(mcap(chunk(at(-1), at(epochNs + 1)), chunk(at(epochNs), at(0))))
                .clean()
                .logTimes())
        .containsExactly(0L, epochNs, epochNs + 1, -1L);
  }

  @Test
  void skipsUnknownRecordsEverywhere() throws IOException {
    byte[] unknown = record(0x80, "private");
    assertThat(
            read(finished(data(unknown, chunk(unknown, at(1)), unknown), unknown))
                .clean()
                .logTimes())
        .containsExactly(1L);
  }

  @ParameterizedTest
  @EnumSource
  void aCutFileGivesItsWholeChunksAndNamesTheOffset(FrameOrder order) throws IOException {
    byte[] first = chunk(at(1), at(2));
    int second = FIRST + first.length;
    try (Recording recording =
        Recordings.open(save(Arrays.copyOf(mcap(first, chunk(at(3))), second + 20)))) {
      String damage = recording.info().damage();
      assertThat(damage).contains("run.bin is cut short at byte " + second);
      for (Reading reading :
          List.of(
              Reading.of(recording.readAll(order)), Reading.of(recording.read(order, _ -> true)))) {
        assertThat(reading.logTimes()).containsExactly(1L, 2L);
        assertThat(reading.failure()).isEqualTo(damage);
      }
    }
  }

  @Test
  void givesLaterFramesThatAreStoredBeforeADamagedChunk() throws IOException {
    byte[] sound = chunk(at(8));
    byte[] broken = chunk(message(5, 1));
    byte[] file =
        finished(
            data(sound, broken),
            statistics(2, 2),
            chunkIndex(FIRST, sound, 8, 8, 0),
            chunkIndex(FIRST + sound.length, broken, 1, 1, 0));
    try (Recording recording = Recordings.open(save(file));
        FrameCursor cursor = recording.readAll(FrameOrder.LOG_TIME)) {
      assertThat(recording.info().damage()).as("opening reads no indexed chunk").isNull();
      assertThat(cursor.next().logTimeNs()).isEqualTo(8);
      for (int attempt = 0; attempt < 2; attempt++) {
        assertThatThrownBy(cursor::next).hasMessageContaining("channel 5, which is not defined");
      }
    }
  }

  @Test
  void findsMessagesAndChunksThatTheIndexOmits() throws IOException {
    byte[] indexed = chunk(at(1));
    byte[] index = chunkIndex(FIRST, indexed, 1, 1, 0);
    assertThat(read(finished(data(indexed, at(2)), statistics(2, 1), index)).clean().logTimes())
        .containsExactly(1L, 2L);
    assertThat(
            read(finished(data(indexed, chunk(at(2))), statistics(2, 2), index)).clean().logTimes())
        .containsExactly(1L, 2L);
  }

  @Test
  void aChunkCannotHideWhereMessageIndexesAreDeclared() throws IOException {
    byte[] indexed = chunk(at(1));
    byte[] hidden = chunk(at(2));
    assertThat(
            read(finished(
                    data(indexed, hidden),
                    statistics(1, 1),
                    chunkIndex(FIRST, indexed, 1, 1, hidden.length)))
                .failure())
        .contains("byte " + (FIRST + indexed.length), "does not account for");
  }

  @Test
  void holdsTheDataToWhatTheSummaryDeclares() throws IOException {
    byte[] chunk = chunk(at(1), at(2));
    byte[] index = chunkIndex(FIRST, chunk, 1, 2, 0);
    assertThat(read(finished(data(chunk), statistics(2, 1), index)).clean().frames()).hasSize(2);
    assertThat(read(finished(data(chunk), statistics(3, 1), index)).failure())
        .contains("declares 3 messages on /a, but holds 2");
    assertThat(read(finished(data(chunk), statistics(3, 1))).failure())
        .contains("declares 3 messages, but holds 2");
    assertThat(read(finished(data(chunk), statistics(2, 2), index)).failure())
        .contains("declares 2 chunks, but holds 1");
    assertThat(
            read(finished(data(chunk), statistics(2, 1), chunkIndex(FIRST, chunk, 2, 2, 0)))
                .failure())
        .contains("leaves out its message on /a at 1 ns");
    assertThat(read(finished(data(chunk), chunkIndex(FIRST + 1, chunk, 1, 2, 0))).failure())
        .contains("lists a chunk at byte " + (FIRST + 1));
    assertThat(read(finished(data(chunk), channel(1, "/b"), statistics(2, 1), index)).failure())
        .contains("channel 1", "two different ways");
    assertThat(
            read(finished(
                    data(chunk), record(Mcap.ATTACHMENT_INDEX, 9L, 9L, 0L, 0L, 1L, "gone", "")))
                .failure())
        .contains("the attachment gone");
  }

  @Test
  void messageIndexesExposeAChangedTimeInAChunkWithoutCrc() throws IOException {
    byte[] index = record(Mcap.MESSAGE_INDEX, (short) 1, 16, 4L, 0L);
    assertThat(read(mcap(chunk(at(4)), index)).failure()).isNull();
    assertThat(read(mcap(chunk(at(5)), index)).failure()).contains("message indexes");
  }

  @Test
  void twoFilesJoinedAreNotReadAsTheFirst() throws IOException {
    assertThat(read(bytes(mcap(at(1)), mcap(at(2)))).failure())
        .contains("follows the end of the data");
  }

  @Test
  void refusesFalseLengthsBeforeAllocating() throws IOException {
    assertThat(read(mcap(record(Mcap.CHUNK, 0L, 0L, 0L, 0, 0x7000_0000))).failure())
        .contains("needs 1879048192 bytes where 0 remain");
    assertThat(read(mcap(record(Mcap.CHUNK, 0L, 0L, (1L << 30) + 1, 0, "zstd", 0L))).failure())
        .contains("1073741825 bytes", "limit of 1 GiB");
    assertThat(read(mcap(record(Mcap.CHUNK, 0L, 0L, 1L << 30, 0, "zstd", 4L, 0))).failure())
        .contains("more than its 4 compressed bytes can hold");
    assertThat(read(mcap(bytes((byte) Mcap.MESSAGE, -1L))).failure())
        .contains("18446744073709551615 bytes", "limit of 1 GiB");
  }

  @Test
  void namesAnUnknownCompression() throws IOException {
    assertThat(read(mcap(compressedChunk("brotli", at(1), at(1)))).failure())
        .contains("\"brotli\"");
  }

  @Test
  void readsLz4BlocksThatReferToEarlierOnes() throws IOException {
    byte[] head =
        bytes((byte) Mcap.MESSAGE, 22L + 43, (short) 1, 0, 1L, 1L, (byte) 'a', (byte) 'b');
    byte[] records = bytes(head, ("ab".repeat(20) + "c").getBytes(UTF_8));
    byte[] copyFortyFromTwoBackThenC = {0x0F, 2, 0, 40 - 4 - 15, 0x10, 'c'};
    byte[] frame =
        bytes(
            0x184D2204,
            new byte[] {0x40, 0x40, (byte) 0xC0},
            head.length | 1 << 31,
            head,
            6,
            copyFortyFromTwoBackThenC,
            0);
    assertThat(
            read(mcap(compressedChunk("lz4", frame, records))).clean().frames().getFirst().bytes())
        .asString(UTF_8)
        .isEqualTo("ab".repeat(21) + "c");
  }

  @Test
  void readsAChunkPastFourGibibytes() throws IOException {
    Path path = save(data());
    try (RandomAccessFile sparse = new RandomAccessFile(path.toFile(), "rw")) {
      sparse.seek(FIRST);
      for (int i = 0; i < 4; i++) {
        sparse.write(bytes((byte) 0x80, 1L << 30));
        sparse.seek(sparse.getFilePointer() + (1L << 30));
      }
      long chunkOffset = sparse.getFilePointer();
      byte[] chunk = chunk(at(6));
      sparse.write(bytes(chunk, DATA_END));
      sparse.write(
          bytes(
              statistics(1, 1),
              chunkIndex(chunkOffset, chunk, 6, 6, 0),
              record(Mcap.FOOTER, sparse.getFilePointer(), 0L, 0),
              MAGIC));
    }
    assertThat(Reading.of(path, FrameOrder.LOG_TIME).clean().logTimes()).containsExactly(6L);
  }

  @Test
  void readsMoreLooseMessagesThanFitInOneBlock() throws IOException {
    byte[][] falling =
        LongStream.range(0, 70_000).mapToObj(i -> at(69_999 - i)).toArray(byte[][]::new);
    assertThat(read(mcap(falling)).clean().logTimes())
        .isEqualTo(LongStream.range(0, 70_000).boxed().toList());
  }
}
