package dev.reprise.views.plot;

import dev.reprise.engine.compare.measure.Elements;
import dev.reprise.engine.compare.pair.Side;
import dev.reprise.engine.compare.verdict.FrameMarks;
import dev.reprise.mcap.encoding.value.Value;
import dev.reprise.views.model.FrameScan;
import dev.reprise.views.model.Inspection;
import dev.reprise.views.model.Requests;
import dev.reprise.views.model.RunTopics;
import dev.reprise.views.model.TopicLane;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/** One plotted field, read over time. Only the UI thread calls it. */
final class Track {
  private final Field field;
  private final NumbersCache cache;
  private final Executor background;
  private final Requests requests;
  private final Runnable changed;
  private Plotted plotted = Plotted.NOTHING;
  private boolean array;
  private boolean stale = true;

  Track(Field field, NumbersCache cache, Executor background, Executor ui, Runnable changed) {
    this.field = field;
    this.cache = cache;
    this.background = background;
    this.changed = changed;
    requests = new Requests(background, ui);
  }

  Plotted plotted() {
    return plotted;
  }

  /** Whether reading found an array, which has no value over time. */
  boolean isArray() {
    return array;
  }

  /** Stops reading, and lets go of what was read. */
  void discard() {
    var _ = requests.next();
    stale = true;
    plotted = Plotted.NOTHING;
  }

  void loadIfStale(Inspection inspection) {
    if (!stale) {
      return;
    }
    stale = false;
    Requests.Request request = requests.next();
    TopicLane lane = field.lane(inspection);
    if (lane == null) {
      plotted = Plotted.nothing("The open recording has no such topic.");
      return;
    }
    plotted = Plotted.reading(0);
    new Reading(request, lane, RunTopics.of(inspection, field.topic()::equals)).start();
  }

  private void show(Plotted read) {
    plotted = read;
    changed.run();
  }

  private final class Reading implements FrameScan.Visitor {
    private final Requests.Request request;
    private final @Nullable FrameMarks marks;
    private final Map<Side, Integer> frames = new EnumMap<>(Side.class);
    private final Map<Side, Numbers> numbers = new EnumMap<>(Side.class);
    private final List<RunTopics> unread = new ArrayList<>();
    private boolean foundOther;
    private boolean foundArray;

    Reading(Requests.Request request, TopicLane lane, List<RunTopics> runs) {
      this.request = request;
      marks = lane.result() == null ? null : lane.result().marks();
      for (RunTopics run : runs) {
        frames.put(run.side(), (int) run.frames());
        Numbers known = cache.get(run, field.path());
        if (known == null) {
          unread.add(run);
        } else {
          numbers.put(run.side(), known);
        }
      }
    }

    void start() {
      new FrameScan(unread, request, this, why -> show(Plotted.nothing(why))).start(background);
    }

    @Override
    public boolean visit(FrameScan.Scanned frame) {
      Value value = frame.decoded() == null ? null : field.find(frame.decoded());
      if (numbersOf(frame.side()).add(frame.timeNs(), value)) {
        return true;
      }
      foundOther = true;
      foundArray |= value != null && Elements.isArray(value);
      numbers.put(frame.side(), new Numbers(0));
      return false;
    }

    @Override
    public void advanced(double share) {
      request.deliver(() -> show(Plotted.reading(share)));
    }

    @Override
    public void finished() {
      Numbers baseline = numbersOf(Side.BASELINE);
      Numbers candidate = numbersOf(Side.CANDIDATE);
      Plotted read =
          Plotted.of(
              field,
              baseline,
              candidate,
              marks == null || foundOther
                  ? Curves.NOT_COMPARED
                  : Curves.partners(marks, baseline.size(), candidate.size()),
              foundOther
                  ? "This holds no number. Select a number, a message of numbers or an array."
                  : "No frame has a number here.");
      request.deliver(
          () -> {
            if (!foundOther) {
              unread.forEach(run -> cache.put(run, field.path(), numbersOf(run.side())));
            }
            array = foundArray;
            show(read);
          });
    }

    private Numbers numbersOf(Side side) {
      return numbers.computeIfAbsent(side, _ -> new Numbers(frames.getOrDefault(side, 0)));
    }
  }
}
