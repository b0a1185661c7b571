package dev.reprise.views.frame;

import dev.reprise.engine.base.RepriseException;
import dev.reprise.engine.base.text.Printable;
import dev.reprise.engine.compare.measure.ArrayKeys;
import dev.reprise.engine.compare.pair.Side;
import dev.reprise.engine.recording.index.IndexedRecording;
import dev.reprise.engine.report.saved.SavedReport;
import dev.reprise.mcap.encoding.value.ByteRange;
import dev.reprise.views.model.Candidate;
import dev.reprise.views.model.EventRef;
import dev.reprise.views.model.Finding;
import dev.reprise.views.model.FrameLocation;
import dev.reprise.views.model.Inspection;
import dev.reprise.views.model.NodeLane;
import dev.reprise.views.model.TopicLane;
import java.util.Optional;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.ReadOnlyObjectWrapper;
import javafx.beans.property.ReadOnlyStringProperty;
import javafx.beans.property.ReadOnlyStringWrapper;
import org.jspecify.annotations.Nullable;

/** Follows the selection with the frames that it names, and joins fields to bytes. */
public final class FrameViewModel {
  private final Inspection inspection;
  private final Executor reader;
  private final Executor ui;
  private final ReadOnlyObjectWrapper<FramePair> pair = new ReadOnlyObjectWrapper<>(FramePair.NONE);
  private final ReadOnlyStringWrapper heading = new ReadOnlyStringWrapper("");
  private final ReadOnlyStringWrapper remark = new ReadOnlyStringWrapper("");

  private final ReadOnlyObjectWrapper<@Nullable SavedReport> report = new ReadOnlyObjectWrapper<>();

  /** Counts selections, so that reads for earlier ones are skipped or dropped. */
  private final AtomicLong latest = new AtomicLong();

  private @Nullable EventRef followed;
  private String topic = "";

  /** Where the user last pointed in this topic, as opposed to where a frame landed by itself. */
  private FrameLocation chosen = FrameLocation.NONE;

  private boolean autoSelecting;

  /** The field to point at once the frames that are being read are shown. */
  private @Nullable String wantedField;

  private long shownRequest;

  public FrameViewModel(Inspection inspection, Executor reader, Executor ui) {
    this.inspection = inspection;
    this.reader = reader;
    this.ui = ui;
    inspection.selection().eventProperty().addListener((_, _, event) -> follow(event));
    locationProperty().addListener((_, _, location) -> chosen = autoSelecting ? chosen : location);
    inspection
        .selection()
        .wantedFieldProperty()
        .addListener(
            (_, _, field) -> {
              if (field != null) {
                wantedField = field;
                if (shownRequest == latest.get()) {
                  pointAtWanted();
                }
              }
            });
    follow(inspection.selection().event());
  }

  public Inspection inspection() {
    return inspection;
  }

  /** Where frames are read and decoded. */
  public Executor reader() {
    return reader;
  }

  public Executor ui() {
    return ui;
  }

  /** The topic of {@link #pair}, by the baseline's name for it; empty where there is none. */
  public String topic() {
    return topic;
  }

  /** A run's name as a title. */
  public static String titleOf(Side side) {
    return side == Side.BASELINE ? "Baseline" : "Candidate";
  }

  /** Whether a frame must say which run it is from. */
  public boolean showsTwoRuns() {
    return inspection.candidate() != null || report.get() != null;
  }

  public ReadOnlyObjectProperty<@Nullable SavedReport> reportProperty() {
    return report.getReadOnlyProperty();
  }

  /** Its frames stand in for those of a run that is not available. */
  public void showReport(@Nullable SavedReport open) {
    report.set(open);
    follow(inspection.selection().event());
  }

  /**
   * Selects where it first shows; or, where that is not available, shows what the report holds of
   * it.
   */
  public void showFinding(Finding finding) {
    if (finding.event() != null) {
      finding.selectIn(inspection.selection());
    } else if (report.get() != null) {
      inspection.selection().select(null);
      long request = latest.incrementAndGet();
      excerptOf(finding.title())
          .ifPresentOrElse(
              excerpt -> {
                show(finding.title(), FrameContent.nothing(excerpt.place(), "Reading…"));
                read(request, finding.title(), excerpt.place(), () -> excerpt.load(null));
              },
              () ->
                  show(
                      "",
                      FrameContent.nothing(
                          finding.title() + " · " + finding.where(), finding.what())));
    }
  }

  /**
   * Finds a frame now, on the UI thread, because the index may be closed by the time the reader
   * runs. The supplier reads it, and is for the reader. It gives null for a negative index.
   */
  public Supplier<@Nullable LoadedFrame> locate(TopicLane lane, Side side, int index) {
    Candidate candidate = inspection.candidate();
    IndexedRecording run =
        side == Side.BASELINE ? inspection.baseline() : candidate == null ? null : candidate.run();
    if (run == null || index < 0) {
      return () -> null;
    }
    long locator = lane.locator(side, index);
    ArrayKeys keys = inspection.arrayKeys(lane.name());
    return () -> LoadedFrame.read(run, locator, keys);
  }

  public ReadOnlyObjectProperty<FramePair> pairProperty() {
    return pair.getReadOnlyProperty();
  }

  /** Names what {@link #pair} holds. */
  public ReadOnlyStringProperty headingProperty() {
    return heading.getReadOnlyProperty();
  }

  /** Why there are no fields, or empty. */
  public ReadOnlyStringProperty remarkProperty() {
    return remark.getReadOnlyProperty();
  }

  public ReadOnlyObjectProperty<FrameLocation> locationProperty() {
    return inspection.selection().locationProperty();
  }

  public FramePair pair() {
    return pair.get();
  }

  public FrameLocation location() {
    return inspection.selection().location();
  }

  public void selectByte(Side side, int frameOffset) {
    LoadedFrame frame = pair().frame(side);
    if (frame != null && frameOffset >= 0 && frameOffset < frame.sizeBytes()) {
      inspection.selection().point(new FrameLocation(frame.pathAt(frameOffset), side, frameOffset));
    }
  }

  public void selectField(String path) {
    inspection.selection().point(locationOf(path));
  }

  private FrameLocation locationOf(String path) {
    for (Side side : Side.values()) {
      LoadedFrame frame = pair().frame(side);
      ByteRange range = frame == null ? null : frame.rangeOf(path);
      if (range != null) {
        return new FrameLocation(path, side, range.length() == 0 ? -1 : range.offset());
      }
    }
    return FrameLocation.NONE;
  }

  private void follow(@Nullable EventRef event) {
    long request = latest.incrementAndGet();
    EventRef before = followed;
    followed = event;
    wantedField = null;
    if (event == null || before == null || !event.lane().isSameAs(before.lane())) {
      chosen = FrameLocation.NONE;
    }
    if (event == null) {
      show(
          "",
          FrameContent.nothing(
              "",
              inspection.baseline() == null && report.get() != null
                  ? "The report names no frame."
                  : "Select a frame on the timeline."));
    } else if (event.lane() instanceof TopicLane lane) {
      load(lane, event, before != null && Math.abs(event.index() - before.index()) == 1, request);
    } else if (event.lane() instanceof NodeLane node) {
      show(
          "",
          FrameContent.nothing(
              Headings.fire(node, event, inspection.time(event.timeNs())),
              "A fire has no fields. Fire shows what it read and wrote."));
    }
  }

  private void load(TopicLane lane, EventRef event, boolean stepped, long request) {
    int partner = lane.partner(event.side(), event.index());
    int baselineIndex = event.side() == Side.BASELINE ? event.index() : partner;
    int candidateIndex = event.side() == Side.BASELINE ? partner : event.index();
    Supplier<@Nullable LoadedFrame> baseline = locate(lane, Side.BASELINE, baselineIndex);
    Supplier<@Nullable LoadedFrame> candidate = locate(lane, Side.CANDIDATE, candidateIndex);
    FrameContext context =
        FrameContext.of(inspection.verdict(), lane, baselineIndex, candidateIndex);
    // A jump to a divergence selects its field. Stepping through it keeps the user's field.
    if (context.isFirst() && !stepped) {
      chosen = FrameLocation.NONE;
    }
    String time = inspection.time(event.timeNs());
    boolean hasCandidate = inspection.candidate() != null;
    Excerpt excerpt =
        excerptOf(lane.name())
            .filter(named -> named.topic().index(Side.BASELINE).orElse(-1) == baselineIndex)
            .orElse(null);
    if (excerpt != null && !stepped) {
      chosen = FrameLocation.NONE;
    }
    read(
        request,
        lane.name(),
        Headings.place(event),
        () -> {
          if (excerpt != null) {
            return excerpt.load(baseline.get());
          }
          FramePair loaded = FramePair.of(baseline.get(), candidate.get(), context);
          return FrameContent.of(loaded, Headings.frame(lane, event, time, loaded, hasCandidate));
        });
  }

  /** Nothing where both runs are available, since they hold all that the report does. */
  private Optional<Excerpt> excerptOf(String topicName) {
    SavedReport open = report.get();
    return open == null || inspection.candidate() != null
        ? Optional.empty()
        : open.failedTopics().stream()
            .filter(failed -> failed.name().equals(topicName))
            .findFirst()
            .map(failed -> new Excerpt(open, failed));
  }

  private void read(long request, String topicName, String place, Supplier<FrameContent> work) {
    reader.execute(
        () -> {
          if (request != latest.get()) {
            return;
          }
          try {
            deliver(request, topicName, work.get());
          } catch (RuntimeException | OutOfMemoryError failure) {
            deliver(
                request,
                topicName,
                FrameContent.nothing(place, RepriseException.from(failure).getMessage()));
          }
        });
  }

  private void deliver(long request, String topicName, FrameContent shown) {
    ui.execute(
        () -> {
          if (request == latest.get()) {
            show(topicName, shown);
            shownRequest = request;
            pointAtWanted();
          }
        });
  }

  private void pointAtWanted() {
    FieldRow fields = pair().fields();
    if (wantedField != null && fields != null) {
      LargestDifference.in(fields, wantedField).ifPresent(this::selectField);
    }
    wantedField = null;
  }

  private void show(String topicName, FrameContent shown) {
    String path = location().path();
    autoSelecting = true;
    try {
      inspection.selection().point(FrameLocation.NONE);
      topic = topicName;
      heading.set(Printable.line(shown.heading()));
      remark.set(Printable.block(shown.remark(), ""));
      pair.set(shown.pair());
      inspection
          .selection()
          .point(
              Stream.of(chosenHere(), shown.pair().firstDifference(), locationOf(path))
                  .filter(location -> !location.equals(FrameLocation.NONE))
                  .findFirst()
                  .orElse(FrameLocation.NONE));
    } finally {
      autoSelecting = false;
    }
  }

  /** A chosen byte that no field holds is kept by its offset. */
  private FrameLocation chosenHere() {
    if (!chosen.path().isEmpty()) {
      return locationOf(chosen.path());
    }
    LoadedFrame frame = pair().frame(chosen.side());
    return frame != null && chosen.frameOffset() >= 0 && chosen.frameOffset() < frame.sizeBytes()
        ? new FrameLocation(frame.pathAt(chosen.frameOffset()), chosen.side(), chosen.frameOffset())
        : FrameLocation.NONE;
  }
}
