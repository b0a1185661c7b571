package dev.reprise.views.timeline;

/**
 * Maps times to pixels. Integers are subtracted before anything becomes a double, which at epoch
 * times would step by 256 ns.
 *
 * @param fractionNs how far past {@code startNs} pixel 0 lies, from 0 to 1
 */
public record TimeAxis(long startNs, double fractionNs, double nsPerPixel) {
  private static final double MIN_NS_PER_PIXEL = 0.01;
  private static final double MAX_NS_PER_PIXEL = 1e16;
  private static final double MARGIN_PIXELS = 14;

  /** Shows both times, with a margin. */
  public static TimeAxis fitting(long fromNs, long toNs, double widthPixels) {
    double nsPerPixel =
        clamped(
            Math.max(1, difference(toNs, fromNs)) / Math.max(1, widthPixels - 2 * MARGIN_PIXELS));
    return new TimeAxis(fromNs, 0, nsPerPixel).panned(-MARGIN_PIXELS);
  }

  public double xOf(long timeNs) {
    return (difference(timeNs, startNs) - fractionNs) / nsPerPixel;
  }

  /** The first whole nanosecond at or after the pixel. */
  public long timeAt(double x) {
    return plus(startNs, (long) Math.ceil(fractionNs + x * nsPerPixel));
  }

  /** Positive pixels move the view to later times. */
  public TimeAxis panned(double pixels) {
    double movedNs = fractionNs + pixels * nsPerPixel;
    double wholeNs = Math.floor(movedNs);
    return new TimeAxis(plus(startNs, (long) wholeNs), movedNs - wholeNs, nsPerPixel);
  }

  /** A factor over 1 zooms in. The time under {@code x} stays there. */
  public TimeAxis zoomed(double factor, double x) {
    TimeAxis anchor = panned(x);
    return new TimeAxis(anchor.startNs, anchor.fractionNs, clamped(nsPerPixel / factor)).panned(-x);
  }

  /** The same scale with the time exactly at {@code x}. */
  TimeAxis placing(long timeNs, double x) {
    return new TimeAxis(timeNs, 0, nsPerPixel).panned(-x);
  }

  private static double clamped(double nsPerPixel) {
    return Math.clamp(nsPerPixel, MIN_NS_PER_PIXEL, MAX_NS_PER_PIXEL);
  }

  private static double difference(long one, long other) {
    return (one < 0) == (other < 0) ? (double) (one - other) : (double) one - (double) other;
  }

  private static long plus(long one, long other) {
    return other > 0
        ? Math.min(one, Long.MAX_VALUE - other) + other
        : Math.max(one, Long.MIN_VALUE - other) + other;
  }
}
