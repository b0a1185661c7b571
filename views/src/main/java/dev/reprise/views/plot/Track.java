package dev.reprise.views.plot;

import dev.reprise.engine.base.text.Printable;
import dev.reprise.engine.compare.pair.Side;
import dev.reprise.engine.compare.verdict.FrameMarks;
import dev.reprise.engine.recording.index.IndexedRecording;
import dev.reprise.views.model.Candidate;
import dev.reprise.views.model.Inspection;
import dev.reprise.views.model.Requests;
import dev.reprise.views.model.TopicLane;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import javafx.beans.property.ReadOnlyDoubleProperty;
import javafx.beans.property.ReadOnlyDoubleWrapper;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.ReadOnlyObjectWrapper;
import javafx.beans.property.ReadOnlyStringProperty;
import javafx.beans.property.ReadOnlyStringWrapper;
import org.jspecify.annotations.Nullable;

/** One plotted field, and how far reading it has come. Only the UI thread calls it. */
final class Track {
  private final Field field;
  private final SeriesCache cache;
  private final Executor background;
  private final Requests requests;
  private final ReadOnlyObjectWrapper<Curves> curves = new ReadOnlyObjectWrapper<>(Curves.NONE);
  private final ReadOnlyStringWrapper remark = new ReadOnlyStringWrapper("");
  private final ReadOnlyDoubleWrapper progress = new ReadOnlyDoubleWrapper(1);
  private boolean stale = true;

  Track(Field field, SeriesCache cache, Executor background, Executor ui) {
    this.field = field;
    this.cache = cache;
    this.background = background;
    requests = new Requests(background, ui);
  }

  Field field() {
    return field;
  }

  ReadOnlyObjectProperty<Curves> curvesProperty() {
    return curves.getReadOnlyProperty();
  }

  /** Why there is nothing to draw, or empty. */
  ReadOnlyStringProperty remarkProperty() {
    return remark.getReadOnlyProperty();
  }

  /** Under 1 while it is being read. */
  ReadOnlyDoubleProperty progressProperty() {
    return progress.getReadOnlyProperty();
  }

  /** Stops reading, and lets go of what was read. */
  void discard() {
    var _ = requests.next();
    stale = true;
    show(Curves.NONE, "");
  }

  void loadIfStale(Inspection inspection, @Nullable TopicLane lane) {
    if (!stale) {
      return;
    }
    stale = false;
    Requests.Request request = requests.next();
    if (lane == null) {
      show(Curves.NONE, "The open recording has no such topic.");
      return;
    }
    FrameMarks marks = lane.result() == null ? null : lane.result().marks();
    SeriesRead.Source baselineSource = source(inspection, lane, Side.BASELINE);
    SeriesRead.Source candidateSource = source(inspection, lane, Side.CANDIDATE);
    double share = candidateSource == null ? 1 : 0.5;
    remark.set("Reading…");
    progress.set(0);
    read(
        request,
        baselineSource,
        0,
        share,
        baseline ->
            read(
                request,
                candidateSource,
                share,
                1,
                candidate -> compare(request, baseline, candidate, marks)));
  }

  private SeriesRead.@Nullable Source source(Inspection inspection, TopicLane lane, Side side) {
    IndexedRecording baseline = inspection.baseline();
    Candidate candidate = inspection.candidate();
    int frames = lane.events(side).size();
    if (frames == 0 || baseline == null) {
      return null;
    }
    if (side == Side.BASELINE || candidate == null) {
      return new SeriesRead.Source(baseline, lane.name(), field.path(), frames, 0);
    }

    return new SeriesRead.Source(
        candidate.run(),
        candidate.ownTopic(lane.name()),
        field.path(),
        frames,
        candidate.toBaselineClockNs());
  }

  private void read(
      Requests.Request request,
      SeriesRead.@Nullable Source source,
      double fromShare,
      double toShare,
      Consumer<Series> then) {
    if (source == null) {
      then.accept(new Series(0));
      return;
    }
    Series known = cache.get(source);
    if (known != null) {
      then.accept(known);
      return;
    }
    background.execute(
        new SeriesRead(
            source,
            background,
            new SeriesRead.Listener() {
              @Override
              public boolean isWanted() {
                return request.isWanted();
              }

              @Override
              public void advanced(double share) {
                request.deliver(() -> progress.set(fromShare + share * (toShare - fromShare)));
              }

              @Override
              public void finished(Series series) {
                request.deliver(
                    () -> {
                      cache.put(source, series);
                      then.accept(series);
                    });
              }

              @Override
              public void failed(String why) {
                request.deliver(() -> show(Curves.NONE, why));
              }
            }));
  }

  private void compare(
      Requests.Request request, Series baseline, Series candidate, @Nullable FrameMarks marks) {
    if (!baseline.hasValues() && !candidate.hasValues()) {
      show(Curves.NONE, "No frame has a number here.");
    } else if (marks == null) {
      show(new Curves(baseline, candidate, new Series(0)), "");
    } else {
      request.run(
          () -> new Curves(baseline, candidate, Series.difference(baseline, candidate, marks)),
          compared -> show(compared, ""),
          problem -> show(Curves.NONE, problem));
    }
  }

  private void show(Curves read, String why) {
    curves.set(read);
    remark.set(Printable.line(why));
    progress.set(1);
  }
}
