package dev.reprise.views.plot;

import dev.reprise.engine.base.text.RoundNumbers;
import dev.reprise.views.timeline.Ruler;
import dev.reprise.views.timeline.TimeAxis;
import java.math.BigDecimal;
import java.util.List;
import java.util.function.IntSupplier;
import org.jspecify.annotations.Nullable;

/** An array's indexes, placed as times are, so that the same code draws both. */
final class IndexAxis implements PlotAxis {
  private static final long UNITS_PER_INDEX = 1000;
  private static final int LEAST_TICK_PIXELS = 70;

  private final IntSupplier elements;
  private final Runnable changed;

  /** Null while the whole array is fitted. Its scale is for a plot that is one pixel wide. */
  private @Nullable TimeAxis zoomed;

  IndexAxis(IntSupplier elements, Runnable changed) {
    this.elements = elements;
    this.changed = changed;
  }

  static long positionOf(int index) {
    return index * UNITS_PER_INDEX;
  }

  @Override
  public TimeAxis axis(double widthPixels) {
    return zoomed == null
        ? TimeAxis.fitting(0, positionOf(Math.max(1, elements.getAsInt() - 1)), widthPixels)
        : scaled(zoomed, 1 / widthPixels);
  }

  @Override
  public List<Ruler.Tick> ticks(double widthPixels) {
    TimeAxis axis = axis(widthPixels);
    return RoundNumbers.between(
            BigDecimal.valueOf(Math.max(0, axis.timeAt(0))),
            BigDecimal.valueOf(axis.timeAt(widthPixels)),
            Math.max(UNITS_PER_INDEX, axis.nsPerPixel() * LEAST_TICK_PIXELS))
        .stream()
        .map(BigDecimal::longValue)
        .map(at -> new Ruler.Tick(axis.xOf(at), "[" + at / UNITS_PER_INDEX + "]"))
        .toList();
  }

  @Override
  public void zoom(double factor, double x, double widthPixels) {
    show(scaled(axis(widthPixels).zoomed(factor, x), widthPixels));
  }

  @Override
  public void pan(double pixels, double widthPixels) {
    show(scaled(axis(widthPixels).panned(pixels), widthPixels));
  }

  @Override
  public void fit() {
    show(null);
  }

  private void show(@Nullable TimeAxis axis) {
    zoomed = axis;
    changed.run();
  }

  private static TimeAxis scaled(TimeAxis axis, double factor) {
    return new TimeAxis(axis.startNs(), axis.fractionNs(), axis.nsPerPixel() * factor);
  }
}
