package dev.reprise.engine.inspect.picture;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.reprise.engine.compare.metric.Psnr;
import dev.reprise.engine.meaning.MessageFields;
import dev.reprise.engine.meaning.Raster;
import dev.reprise.engine.meaning.UnreadableException;
import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.HexFormat;
import java.util.List;
import java.util.function.IntBinaryOperator;
import java.util.stream.IntStream;
import javax.imageio.ImageIO;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Mosaics, planes, OpenCV's types and depth. */
class EncodingsTest {
  @ParameterizedTest
  @CsvSource({
    "bayer_rggb8, c0505010, c05010",
    "bayer_bggr8, 105050c0, c05010",
    "bayer_gbrg8, 5010c050, c05010",
    "bayer_grbg8, 50c01050, c05010",
    // Twelve bits of the sixteen are used, and the brightest sample is shown as white.
    "bayer_rggb16, f00f000500050001, ff5010",
    "nv12, 4c4c4c4c55ff, fe0000",
    "NV21, 4c4c4c4cff55, fe0000",
    "nv16, 4c4c4c4c55ff55ff, fe0000",
    "nv24, 4c4c4c4c55ff55ff55ff55ff, fe0000",
    "i420, 4c4c4c4c55ff, fe0000",
    "yv12, 4c4c4c4cff55, fe0000",
    "8UC2, 1020102010201020, 102000",
    "8SC3, 001133001133001133001133, ff5500",
    "16SC1, 0001000100010001, ffffff"
  })
  void showsEveryPixelOfAPlainImageInItsColour(String encoding, String data, String rgb) {
    Raster raster = read(encoding, 2, 2, 0, HexFormat.of().parseHex(data));
    IntBinaryOperator colours = Raster.palette(List.of(raster)).apply(raster);
    assertThat(IntStream.range(0, 4).map(pixel -> colours.applyAsInt(pixel % 2, pixel / 2)))
        .containsOnly(0xff000000 | HexFormat.fromHexDigits(rgb));
  }

  @Test
  void stretchesFloatChannelsTogetherAndLeavesOutTheFourth() {
    ByteBuffer data = ByteBuffer.allocate(32).order(ByteOrder.LITTLE_ENDIAN);
    data.putDouble(0).putDouble(0.1).putDouble(0.5).putDouble(99);
    Raster raster = read("64FC4", 1, 1, 32, data.array());
    assertThat(Raster.palette(List.of(raster)).apply(raster).applyAsInt(0, 0))
        .isEqualTo(0xffff3300);
  }

  @ParameterizedTest
  @CsvSource({
    "nv12, 6, 00000000eeee 00000009eeee 00000708eeee",
    "nv12, 6, 00000000 00000009 00000708",
    "i420, 6, 00000000eeee 00000009eeee 0007ee 0008ee"
  })
  void findsThePlanesPastPaddingOrDespiteAStepThatCountsAllPlanes(
      String encoding, int step, String data) {
    Raster raster = read(encoding, 4, 2, step, HexFormat.of().parseHex(data.replace(" ", "")));
    assertThat(IntStream.range(0, 3).mapToObj(channel -> raster.samples().at(3, 1, channel)))
        .containsExactly(9.0, 7.0, 8.0);
  }

  @Property(seed = "3", tries = 300)
  void readsTheLastSampleOfAnyPlanesThatItAccepts(
      @ForAll @IntRange(max = 3) int kind,
      @ForAll @IntRange(min = 1, max = 5) int width,
      @ForAll @IntRange(min = 1, max = 3) int height,
      @ForAll @IntRange(max = 8) int step,
      @ForAll @IntRange(max = 60) int sizeBytes) {
    String encoding = List.of("nv21", "nv16", "nv24", "i420").get(kind);
    try {
      Raster raster = read(encoding, width, height, step, new byte[sizeBytes]);
      assertThat(raster.colours().applyAsInt(width - 1, height - 1)).isEqualTo(0xff008700);
    } catch (UnreadableException refused) {
      assertThat(sizeBytes < 3 * (Math.max(step, width) + 1) * (height + 1) || step < width)
          .isTrue();
    }
  }

  @Test
  void theImageMetricsSeeAChangeOfColourAlone() {
    MessageFields baseline = DecodingTest.image("nv12", 2, 2, 2, 0, new byte[] {9, 9, 9, 9, 0, 0});
    MessageFields candidate = DecodingTest.image("nv12", 2, 2, 2, 0, new byte[] {9, 9, 9, 9, 0, 3});
    assertThat(new Psnr().measure(baseline, candidate))
        .isCloseTo(10 * Math.log10(255.0 * 255 / 3), within(1e-9));
  }

  @Test
  void readsDepthFromPngInMillimetresAndInMetres() throws IOException {
    BufferedImage image = new BufferedImage(2, 1, BufferedImage.TYPE_USHORT_GRAY);
    image.getRaster().setSample(1, 0, 0, 4041);
    ByteArrayOutputStream png = new ByteArrayOutputStream();
    ImageIO.write(image, "png", png);
    assertThat(samples("16UC1; compressedDepth png", png.toByteArray())).containsExactly(0, 4041);
    assertThat(samples("16UC1", png.toByteArray())).containsExactly(0, 4041);
    assertThat(samples("32FC1; compressedDepth", png.toByteArray())).containsExactly(Double.NaN, 2);
  }

  @Test
  void readsRvlAndRefusesItCutOrOverrun() {
    // One empty and two filled pixels, +1000 and -1; then one empty and none filled.
    String size = "0200000002000000";
    String format = "16UC1; compressedDepth rvl";
    assertThat(samples(format, HexFormat.of().parseHex(size + "11f38a1200000000")))
        .containsExactly(0, 1000, 999, 0);
    assertThatThrownBy(() -> samples(format, HexFormat.of().parseHex(size + "11f38a12")))
        .hasMessageContaining("before its last pixel");
    assertThatThrownBy(() -> samples(format, HexFormat.of().parseHex(size + "00000050")))
        .hasMessageContaining("damaged");
  }

  @Property(seed = "4", tries = 300)
  void anyBytesAreRvlOrAreRefused(@ForAll byte[] runs) {
    ByteBuffer data = ByteBuffer.allocate(8 + runs.length).order(ByteOrder.LITTLE_ENDIAN);
    try {
      assertThat(samples("16UC1; compressedDepth rvl", data.putInt(3).putInt(3).put(runs).array()))
          .hasSize(9);
    } catch (UnreadableException refused) {
      assertThat(refused).hasMessageStartingWith("The depth image");
    }
  }

  /** With the header that image_transport writes by default, for depths up to 10 m. */
  private static double[] samples(String format, byte[] compressed) {
    ByteBuffer data = ByteBuffer.allocate(12 + compressed.length).order(ByteOrder.LITTLE_ENDIAN);
    data.putInt(0).putFloat(10100).putFloat(-1009).put(compressed);
    Raster raster = Raster.read(Messages.of("format", format, "data", data.array()));
    return IntStream.range(0, raster.sampleCount()).mapToDouble(raster::sample).toArray();
  }

  private static Raster read(String encoding, int width, int height, int step, byte[] data) {
    return Raster.read(DecodingTest.image(encoding, width, height, step, 0, data));
  }
}
