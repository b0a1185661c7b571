package dev.reprise.views.bytes;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.reprise.engine.compare.pair.Side;
import dev.reprise.engine.recording.index.IndexedRecording;
import dev.reprise.mcap.container.Schema;
import dev.reprise.mcap.encoding.value.ByteRange;
import dev.reprise.views.frame.Compared;
import dev.reprise.views.frame.FieldRow;
import dev.reprise.views.frame.FramePair;
import dev.reprise.views.frame.FrameViewModel;
import dev.reprise.views.model.FrameLocation;
import dev.reprise.views.model.Inspection;
import dev.reprise.views.model.Runs;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The view models behind Fields and Bytes, which share one selection. */
class FrameViewsTest {
  private static final Schema SCAN =
      new Schema("test/msg/Scan", "ros2msg", "uint8 id\nfloat32[] ranges".getBytes(UTF_8));
  private static final int RANGES_OFFSET = 12;

  @RegisterExtension final Runs runs = new Runs();
  private final Inspection inspection = new Inspection();
  private final Deque<Runnable> reads = new ArrayDeque<>();
  private final FrameViewModel frames = new FrameViewModel(inspection, reads::add, Runnable::run);
  private final BytesViewModel bytes = new BytesViewModel(frames);

  @Test
  void landsOnOneElementAmongAMillion() throws IOException {
    float[] changed = new float[1_000_000];
    changed[765_432] = 0.1f;
    compare(new float[1_000_000], changed);
    assertThat(frames.location())
        .isEqualTo(new FrameLocation("ranges[765432]", Side.BASELINE, RANGES_OFFSET + 4 * 765_432));
    assertThat(bytes.shown(Side.BASELINE).contains(frames.location().frameOffset())).isTrue();
    List<FieldRow> trail = frames.pair().fields().trailTo(frames.location().path());
    assertThat(trail)
        .extracting(FieldRow::name)
        .containsExactly("ranges", "[760000 … 769999]", "[765400 … 765499]", "[765432]");
    assertThat(trail.getFirst().children())
        .hasSize(100)
        .filteredOn(FieldRow::differs)
        .containsExactly(trail.get(1));
    assertThat(trail.getLast().delta()).isEqualTo("+0.1");
  }

  @ParameterizedTest
  @CsvSource({"2, 3, CANDIDATE", "3, 2, BASELINE"})
  void showsUnequalLengths(int baseline, int candidate, Side longer) throws IOException {
    compare(new float[baseline], new float[candidate]);
    assertThat(frames.location()).isEqualTo(new FrameLocation("ranges", Side.BASELINE, 8));
    frames.selectField("ranges[2]");
    assertThat(frames.location()).isEqualTo(new FrameLocation("ranges[2]", longer, 20));
    assertThat(frames.pair().differsAt(Side.BASELINE, 19)).isFalse();
    assertThat(frames.pair().differsAt(Side.BASELINE, 20)).isTrue();
  }

  @Test
  void joinsBytesAndFieldsInASingleRecording() throws IOException {
    inspection.showBaseline(scan(new float[2]));
    read();
    frames.selectByte(Side.BASELINE, 18);
    assertThat(frames.location().path()).isEqualTo("ranges[1]");
    frames.selectField("id");
    assertThat(frames.location().frameOffset()).isEqualTo(4);
    assertThat(frames.pair().fields().differs()).isFalse();
    List<ByteRegion> regions =
        ByteRegion.within(frames.pair().baseline().decoded(), bytes.shown(Side.BASELINE));
    assertThat(regions.getFirst().kind()).isEqualTo(ByteRegion.Kind.HEADER);
    assertThat(regions)
        .contains(
            new ByteRegion(ByteRegion.Kind.PADDING, new ByteRange(5, 3)),
            new ByteRegion(ByteRegion.Kind.FIELD, new ByteRange(16, 4)));
  }

  @Test
  void showsBytesAndTheReasonWithoutADecoder() throws IOException {
    inspection.showBaseline(runs.of(writer -> Runs.topic(writer, "/a", 1, 2, 3)));
    inspection.selection().stepBy(2);
    assertThat(frames.pair()).isEqualTo(FramePair.NONE);
    // The read for the earlier selection comes last, and must not win.
    reads.reversed().forEach(Runnable::run);
    assertThat(frames.pair().baseline().byteAt(0)).isEqualTo((byte) 2);
    assertThat(frames.remarkProperty().get()).isEqualTo("Only bytes can be shown: no schema");
  }

  private void compare(float[] baseline, float[] candidate) throws IOException {
    Compared.show(inspection, scan(baseline), scan(candidate), "");
    read();
  }

  private void read() {
    reads.forEach(Runnable::run);
  }

  private IndexedRecording scan(float[] ranges) throws IOException {
    ByteBuffer cdr =
        ByteBuffer.allocate(RANGES_OFFSET + 4 * ranges.length).order(ByteOrder.LITTLE_ENDIAN);
    cdr.put(new byte[] {0, 1, 0, 0, 7, 0, 0, 0}).putInt(ranges.length).asFloatBuffer().put(ranges);
    return runs.of(
        writer ->
            writer.write(
                writer.addChannel("/scan", "cdr", SCAN, Map.of()),
                0,
                1,
                1,
                MemorySegment.ofBuffer(cdr.rewind())));
  }
}
