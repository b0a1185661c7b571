package dev.reprise.views.picture;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.reprise.engine.compare.pair.Side;
import dev.reprise.engine.meaning.Raster;
import dev.reprise.engine.recording.index.IndexedRecording;
import dev.reprise.mcap.container.Schema;
import dev.reprise.mcap.encoding.cdr.CdrEncoder;
import dev.reprise.mcap.encoding.value.Encoder;
import dev.reprise.mcap.schema.TypeCatalog;
import dev.reprise.views.frame.Compared;
import dev.reprise.views.model.EventRef;
import dev.reprise.views.model.Lane;
import dev.reprise.views.model.Runs;
import dev.reprise.views.theme.Palette;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.HexFormat;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import javafx.beans.property.SimpleObjectProperty;
import javafx.geometry.Rectangle2D;
import javafx.scene.Scene;
import javafx.scene.image.Image;
import javafx.scene.input.KeyCode;
import javafx.scene.paint.Color;
import javafx.stage.Stage;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.testfx.framework.junit5.ApplicationTest;

class PictureViewTest extends ApplicationTest {
  private static final Schema BOXES =
      new Schema("test/msg/Boxes", "ros2msg", "float32[] boxes".getBytes(UTF_8));

  private static final Schema VIDEO =
      new Schema(
          "test/msg/CompressedVideo", "ros2msg", "uint8[] data\nstring format".getBytes(UTF_8));

  @RegisterExtension final Runs runs = new Runs();
  private final Compared compared = new Compared(runs);
  private PictureViewModel model;
  private PictureView view;

  @Override
  public void start(Stage stage) throws IOException {
    model = new PictureViewModel(compared.frames, Runnable::run);
    view = new PictureView(model, new SimpleObjectProperty<>(Palette.LIGHT));
    compared.show(run(0), run(8));
    stage.setScene(new Scene(view, 700, 280));
    stage.getScene().getStylesheets().add(Palette.LIGHT.controlsStylesheet());
    stage.show();
  }

  @Test
  void laysDetectionsOverTheLatestEarlierImageAndTheReverse() {
    select("/front/boxes", 0);
    assertThat(model.picture().caption()).endsWith("over /front/image frame 1");
    assertThat(((Picture.Images) model.picture()).boxes().values())
        .extracting(boxes -> boxes.getFirst().centreX())
        .containsExactly(1.0, 9.0);
    select("/front/image", 1);
    assertThat(model.picture().caption()).endsWith("boxes from /front/boxes frame 0");
    select("/front/image", 0);
    assertThat(model.picture().caption()).doesNotContain("boxes");
    assertThat(model.picture()).isInstanceOf(Picture.Images.class);
    select("/other", 0);
    assertThat(model.picture()).isEqualTo(Pictures.NONE);
  }

  @Test
  void saysWhichVideoItCannotShow() {
    select("/video", 0);
    assertThat(model.picture().caption()).contains("\"vp9\". Only H.264 and H.265");
  }

  @Test
  void drawsTheDifferenceAndZoomsByKey() {
    select("/front/image", 0);
    assertThat(model.picture().caption()).isEqualTo("1 × 1 mono8 · 1 pixel differs, by up to 8");
    clickOn("#picture-difference");
    Color greatest = Color.rgb(255, 255, 40);
    assertThat(colourAt(350)).isEqualTo(greatest);
    assertThat(colourAt(490)).isNotEqualTo(greatest);
    clickOn("#picture").type(KeyCode.W);
    assertThat(colourAt(490)).isEqualTo(greatest);
    type(KeyCode.F);
    assertThat(colourAt(490)).isNotEqualTo(greatest);
  }

  @Test
  void keepsTheLeastDifferenceInAnImageThatIsShownSmaller() {
    byte[] changed = new byte[2 * 5000];
    changed[2 * 4001] = 1;
    ImageDifference difference =
        ImageDifference.of(
            new Raster(5000, 1, "mono16", 1, 65535, (_, _, _) -> 0, null),
            new Raster(5000, 1, "mono16", 1, 65535, (x, _, _) -> changed[2 * x], null));
    assertThat(difference.bounds()).isEqualTo(new Rectangle2D(4001, 0, 1, 1));
    assertThat(difference.bitmap().image().getPixelReader().getColor(4001 / 3, 0).getRed())
        .isEqualTo(1);
  }

  private Color colourAt(int x) {
    AtomicReference<Image> shot = new AtomicReference<>();
    interact(() -> shot.set(view.snapshot(null, null)));
    return shot.get().getPixelReader().getColor(x, 140);
  }

  private void select(String topic, int index) {
    Lane lane =
        compared.inspection.lanes().stream()
            .filter(one -> one.name().equals(topic))
            .findFirst()
            .orElseThrow();
    interact(
        () -> compared.inspection.selection().select(new EventRef(lane, Side.BASELINE, index)));
  }

  private IndexedRecording run(int shift) throws IOException {
    Encoder images = new CdrEncoder(TypeCatalog.builtIn().resolve("sensor_msgs/Image"));
    MemorySegment image =
        MemorySegment.ofArray(
            images.encode(
                new Object[] {null, 1L, 1L, "mono8", 0, 1L, new byte[] {(byte) shift}}, 0, 0));
    ByteBuffer boxes =
        ByteBuffer.allocate(24)
            .order(ByteOrder.LITTLE_ENDIAN)
            .putInt(0x100)
            .putInt(4)
            .putFloat(shift)
            .putFloat(0)
            .putFloat(2)
            .putFloat(2);
    return runs.of(
        writer -> {
          int front = writer.addChannel("/front/image", "cdr", images.schema(), Map.of());
          writer.write(front, 0, 10, 10, image);
          writer.write(front, 1, 20, 20, image);
          writer.write(
              writer.addChannel("/back/image", "cdr", images.schema(), Map.of()), 0, 22, 22, image);
          writer.write(
              writer.addChannel("/front/boxes", "cdr", BOXES, Map.of()),
              0,
              25,
              25,
              MemorySegment.ofArray(boxes.array()));
          writer.write(front, 2, 30, 30, image);
          Runs.topic(writer, "/other", 40);
          byte[] vp9 = HexFormat.of().parseHex("00010000" + "00000000" + "04000000" + "76703900");
          writer.write(
              writer.addChannel("/video", "cdr", VIDEO, Map.of()),
              0,
              50,
              50,
              MemorySegment.ofArray(vp9));
        });
  }
}
