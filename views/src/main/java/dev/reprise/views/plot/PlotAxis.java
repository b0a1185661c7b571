package dev.reprise.views.plot;

import dev.reprise.views.timeline.Ruler;
import dev.reprise.views.timeline.TimeAxis;
import java.util.List;

/** What a plot runs along. Pixels count from the left edge of a plot of the given width. */
sealed interface PlotAxis permits SharedTimeAxis, IndexAxis {
  TimeAxis axis(double widthPixels);

  List<Ruler.Tick> ticks(double widthPixels);

  void zoom(double factor, double x, double widthPixels);

  void pan(double pixels, double widthPixels);

  void fit();
}
