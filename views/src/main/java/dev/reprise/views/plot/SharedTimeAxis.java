package dev.reprise.views.plot;

import dev.reprise.views.timeline.Ruler;
import dev.reprise.views.timeline.TimeAxis;
import dev.reprise.views.timeline.TimelineViewModel;
import java.util.List;

/** The times that the timeline shows. Zooming or panning either moves both. */
record SharedTimeAxis(TimelineViewModel timeline) implements PlotAxis {
  @Override
  public TimeAxis axis(double widthPixels) {
    TimeAxis shared = timeline.axis();
    return new TimeAxis(
        shared.startNs(), shared.fractionNs(), shared.nsPerPixel() * scale(widthPixels));
  }

  @Override
  public List<Ruler.Tick> ticks(double widthPixels) {
    return Ruler.ticks(axis(widthPixels), timeline.originNs(), widthPixels);
  }

  @Override
  public void zoom(double factor, double x, double widthPixels) {
    timeline.zoom(factor, x * scale(widthPixels));
  }

  @Override
  public void pan(double pixels, double widthPixels) {
    timeline.pan(pixels * scale(widthPixels));
  }

  @Override
  public void fit() {
    timeline.fitRun();
  }

  private double scale(double widthPixels) {
    return timeline.widthPixels() / widthPixels;
  }
}
