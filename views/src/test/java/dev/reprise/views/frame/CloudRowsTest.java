package dev.reprise.views.frame;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reprise.engine.compare.verdict.FieldMark;
import dev.reprise.engine.recording.index.IndexedRecording;
import dev.reprise.mcap.encoding.cdr.CdrEncoder;
import dev.reprise.mcap.encoding.value.Encoder;
import dev.reprise.mcap.schema.TypeCatalog;
import dev.reprise.views.model.Runs;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class CloudRowsTest {
  @RegisterExtension final Runs runs = new Runs();
  private final Compared compared = new Compared(runs);

  /** Points of x, y and four bytes of padding, of which one has its y moved. */
  private IndexedRecording cloud(int points, int moved) throws IOException {
    ByteBuffer data = ByteBuffer.allocate(12 * points).order(ByteOrder.LITTLE_ENDIAN);
    for (int point = 0; point < points; point++) {
      data.putFloat(point).putFloat(point == moved ? 2.5f : 2).putInt(0);
    }
    Encoder encoder = new CdrEncoder(TypeCatalog.builtIn().resolve("sensor_msgs/PointCloud2"));
    Object[] message = {
      new Object[] {new Object[] {0, 0}, "map"},
      1,
      points,
      List.of(new Object[] {"x", 0, 7, 1}, new Object[] {"y", 4, 7, 1}),
      false,
      12,
      12 * points,
      data.array(),
      true
    };
    return compared.run("cdr", encoder.schema(), encoder.encode(message, 0, 0));
  }

  @Test
  void dataIsShownAsPointsAndJoinedToItsBytes() throws IOException {
    compared.show(cloud(300, -1), cloud(300, 212));
    compared.inspection.selectFirstDivergence();
    assertThat(compared.frames.location().path()).isEqualTo("data[212].y");
    assertThat(compared.row("data[212].y").delta()).isEqualTo("+0.5");
    assertThat(compared.row("data[212].x").differs()).isFalse();
    assertThat(compared.row("data").children())
        .map(FieldRow::differs)
        .containsExactly(false, false, true);

    LoadedFrame frame = compared.frames.pair().baseline();
    int x = frame.rangeOf("data[7].x").offset();
    assertThat(IntStream.of(x + 3, x + 4, x + 8, x + 12).mapToObj(frame::pathAt))
        .containsExactly("data[7].x", "data[7].y", "data[7]", "data[8].x");
  }

  @Test
  void pointsThatOnlyOneCloudHasDiffer() throws IOException {
    compared.show(cloud(2, -1), cloud(3, -1));
    compared.select(0);
    assertThat(compared.row("data").children())
        .map(FieldRow::mark)
        .containsExactly(FieldMark.SAME, FieldMark.SAME, FieldMark.FAILS);
  }
}
