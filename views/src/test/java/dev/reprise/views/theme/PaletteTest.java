package dev.reprise.views.theme;

import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.reprise.engine.compare.pair.Side;
import dev.reprise.views.model.Mark;
import java.util.List;
import javafx.geometry.Point3D;
import javafx.scene.paint.Color;
import org.junit.jupiter.api.Test;

class PaletteTest {
  private static final List<Palette> THEMES = List.of(Palette.LIGHT, Palette.DARK);
  private static final Point3D LUMINANCE = new Point3D(0.2126, 0.7152, 0.0722);

  /** Matrices on linear RGB from Machado, Oliveira and Fernandes (2009), at full severity. */
  private enum Vision {
    NORMAL("1 0 0  0 1 0  0 0 1"),
    PROTANOPIA("0.152 1.053 -0.205  0.115 0.786 0.099  -0.004 -0.048 1.052"),
    DEUTERANOPIA("0.367 0.861 -0.228  0.280 0.673 0.047  -0.012 0.043 0.969"),
    TRITANOPIA("1.256 -0.077 -0.179  -0.078 0.931 0.148  0.005 0.691 0.304");

    private final String matrix;

    Vision(String matrix) {
      this.matrix = matrix;
    }

    /** The CIE 1976 colour difference, where about 2 is just noticeable. */
    double difference(Color one, Color other) {
      return lab(seen(one)).distance(lab(seen(other)));
    }

    private Point3D seen(Color colour) {
      String[] weights = matrix.split(" +", -1);
      double[] rgb = new double[3];
      for (int row = 0; row < 3; row++) {
        double mixed =
            linear(colour)
                .dotProduct(
                    Double.parseDouble(weights[3 * row]),
                    Double.parseDouble(weights[3 * row + 1]),
                    Double.parseDouble(weights[3 * row + 2]));
        rgb[row] = Math.clamp(mixed, 0, 1);
      }
      return new Point3D(rgb[0], rgb[1], rgb[2]);
    }
  }

  @Test
  void theRunsAreFarApartInEveryKindOfVision() {
    for (Palette theme : THEMES) {
      assertApart(60, theme.baseline(), theme.candidate());
    }
  }

  @Test
  void noRunLooksLikeAMark() {
    for (Palette theme : THEMES) {
      for (Side side : Side.values()) {
        for (Mark mark : Mark.values()) {
          assertApart(mark == Mark.LEFT_OUT ? 15 : 20, theme.of(side), theme.of(mark));
        }
      }
    }
  }

  @Test
  void eachRunHasTheContrastThatWcagAsksOfGraphics() {
    for (Palette theme : THEMES) {
      for (Side side : Side.values()) {
        double ratio =
            (linear(theme.of(side)).dotProduct(LUMINANCE) + 0.05)
                / (linear(theme.background()).dotProduct(LUMINANCE) + 0.05);
        assertTrue(Math.max(ratio, 1 / ratio) >= 3, theme.of(side) + " has " + ratio);
      }
    }
  }

  private static void assertApart(double least, Color one, Color other) {
    for (Vision vision : Vision.values()) {
      double difference = vision.difference(one, other);
      assertTrue(difference >= least, one + " and " + other + ", " + vision + ": " + difference);
    }
  }

  private static Point3D linear(Color colour) {
    return new Point3D(
        linear(colour.getRed()), linear(colour.getGreen()), linear(colour.getBlue()));
  }

  private static double linear(double srgb) {
    return srgb <= 0.04045 ? srgb / 12.92 : Math.pow((srgb + 0.055) / 1.055, 2.4);
  }

  private static Point3D lab(Point3D rgb) {
    double x = labCurve(rgb.dotProduct(0.4124, 0.3576, 0.1805) / 0.95047);
    double y = labCurve(rgb.dotProduct(LUMINANCE));
    double z = labCurve(rgb.dotProduct(0.0193, 0.1192, 0.9505) / 1.08883);
    return new Point3D(116 * y - 16, 500 * (x - y), 200 * (y - z));
  }

  private static double labCurve(double share) {
    return share > 0.008856 ? Math.cbrt(share) : 7.787 * share + 16.0 / 116;
  }
}
