package dev.reprise.engine.inspect.picture;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.reprise.engine.meaning.CompressedImages;
import dev.reprise.engine.meaning.MessageFields;
import dev.reprise.engine.meaning.Raster;
import dev.reprise.engine.meaning.RawImages;
import dev.reprise.engine.meaning.UnreadableException;
import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import javax.imageio.ImageIO;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DecodingTest {
  @ParameterizedTest
  @CsvSource({
    "mono8, 80, 808080",
    "8UC1, 80, 808080",
    "rgb8, 102030, 102030",
    "bgr8, 102030, 302010",
    "8UC3, 102030, 302010",
    "rgba8, 10203000, 102030",
    "bgra8, 10203000, 302010",
    "yuv422, 554cff4c, fe0000",
    "yuv422_yuy2, 4c554cff, fe0000"
  })
  void readsTheSecondRowPastPadding(String encoding, String row, String rgb) {
    byte[] data = HexFormat.of().parseHex("ee".repeat(7) + row);
    Raster raster =
        RawImages.read(image(encoding, encoding.startsWith("yuv") ? 2 : 1, 2, 7, 0, data));
    assertThat(raster.colours().applyAsInt(0, 1))
        .isEqualTo(0xff000000 | HexFormat.fromHexDigits(rgb));
  }

  @ParameterizedTest
  @CsvSource({
    "mono16, 0, 0102, 513",
    "16UC1, 1, 0102, 258",
    "32FC1, 0, 0000c03f, 1.5",
    "32FC1, 1, 3fc00000, 1.5"
  })
  void honoursByteOrder(String encoding, int bigEndian, String pixel, double value) {
    assertThat(
            RawImages.read(image(encoding, 1, 1, 4, bigEndian, HexFormat.of().parseHex(pixel)))
                .samples()
                .at(0, 0, 0))
        .isEqualTo(value);
  }

  @ParameterizedTest
  @CsvSource({
    "4294967295, 4294967295, 0, the limit is",
    "30000, 30000, 0, the limit is",
    "0, 4, 0, empty",
    "4, 4, 2, step is 2",
    "4, 5, 4, data has 16 B"
  })
  void refusesAbsurdDimensions(long width, long height, long step, String words) {
    assertThatThrownBy(() -> RawImages.read(image("mono8", width, height, step, 0, new byte[16])))
        .isInstanceOf(UnreadableException.class)
        .hasMessageContaining(words);
  }

  @Property(seed = "5", tries = 300)
  void readsEveryPixelOfWhateverItAccepts(
      @ForAll @IntRange(min = 1, max = 5) int width,
      @ForAll @IntRange(min = 1, max = 3) int height,
      @ForAll @IntRange(min = 1, max = 14) int step,
      @ForAll @IntRange(max = 40) int sizeBytes) {
    MessageFields image = image("yuv422", width, height, step, 0, new byte[sizeBytes]);
    if (step < 2 * width || sizeBytes < (height - 1) * step + 2 * width) {
      assertThatThrownBy(() -> RawImages.read(image)).isInstanceOf(UnreadableException.class);
    } else {
      assertThat(RawImages.read(image).colours().applyAsInt(width - 1, height - 1) >>> 24)
          .isEqualTo(0xff);
    }
  }

  @Test
  void readsAPngAndRefusesOneThatClaimsTooMuch() throws IOException {
    BufferedImage image = new BufferedImage(2, 1, BufferedImage.TYPE_INT_RGB);
    image.setRGB(1, 0, 0x123456);
    ByteArrayOutputStream stream = new ByteArrayOutputStream();
    ImageIO.write(image, "png", stream);
    byte[] png = stream.toByteArray();
    assertThat(
            CompressedImages.read(Messages.of("data", Base64.getEncoder().encodeToString(png)))
                .colours()
                .applyAsInt(1, 0))
        .isEqualTo(0xff123456);
    ByteBuffer.wrap(png).putInt(16, 30_000).putInt(20, 30_000);
    assertThatThrownBy(() -> CompressedImages.read(Messages.of("data", png)))
        .hasMessageContaining("30,000 × 30,000");
  }

  @Test
  void readsBoxesOfEachShape() {
    Box expected = new Box(12, 23, 4, 6, 0, "");
    MessageFields centre = Messages.of("x", 12, "y", 23);
    assertThat(Box.read(Messages.of("boxes", List.of(10, 20, 4, 6)))).containsExactly(expected);
    assertThat(
            Box.read(Messages.of("bbox", Messages.of("center", centre, "size_x", 4, "size_y", 6))))
        .containsExactly(expected);
    assertThat(
            Box.read(
                Messages.of(
                    "detections",
                    List.of(
                        Messages.of(
                            "bbox",
                            Messages.of(
                                "center",
                                Messages.of("position", centre),
                                "size_x",
                                4,
                                "size_y",
                                6))))))
        .containsExactly(expected);
  }

  @Test
  void placesAScanAndLeavesOutRangesPastItsLimits() {
    Points ros =
        Points.ofScan(
            Messages.of(
                "angle_min",
                0,
                "angle_increment",
                Math.PI / 2,
                "range_max",
                5,
                "ranges",
                List.of(9, 2)));
    assertThat(ros.get(0).isFinite()).isFalse();
    assertThat(ros.get(1).y()).isCloseTo(2, within(1e-9));
    assertThat(
            Points.ofScan(Messages.of("ranges", List.of(Messages.of("echoes", List.of(3, 4)))))
                .get(0)
                .x())
        .isEqualTo(3);
    MessageFields halfTurn =
        Messages.of("position", Messages.of("x", 1), "orientation", Messages.of("z", 1));
    Points foxglove =
        Points.ofScan(
            Messages.of("end_angle", Math.PI / 2, "pose", halfTurn, "ranges", List.of(9, 2)));
    assertThat(foxglove.get(0).x()).isCloseTo(-8, within(1e-9));
    assertThat(foxglove.get(1).y()).isCloseTo(-2, within(1e-9));
  }

  @Test
  void readsCloudsWithEachFamilysTypeCodes() {
    byte[] data = {1, 2, 0, -3, 4, 0};
    List<MessageFields> fields =
        List.of(
            Messages.of("name", "x", "datatype", 1, "type", 1),
            Messages.of("name", "y", "offset", 1, "datatype", 1, "type", 1));
    assertThat(
            Points.ofCloud(
                    Messages.of(
                        "width",
                        1,
                        "height",
                        2,
                        "point_step",
                        2,
                        "row_step",
                        3,
                        "fields",
                        fields,
                        "data",
                        data))
                .get(1)
                .x())
        .isEqualTo(-3);
    assertThat(
            Points.ofCloud(Messages.of("point_stride", 3, "fields", fields, "data", data))
                .get(1)
                .x())
        .isEqualTo(253);
    assertThatThrownBy(
            () ->
                Points.ofCloud(
                    Messages.of(
                        "width",
                        4e9,
                        "height",
                        4e9,
                        "point_step",
                        2,
                        "fields",
                        fields,
                        "data",
                        data)))
        .hasMessageContaining("data has 6 B");
  }

  static MessageFields image(
      String encoding, long width, long height, long step, int bigEndian, byte[] data) {
    return Messages.of(
        "encoding",
        encoding,
        "width",
        width,
        "height",
        height,
        "step",
        step,
        "is_bigendian",
        bigEndian,
        "data",
        data);
  }
}
