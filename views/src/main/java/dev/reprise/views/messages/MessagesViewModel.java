package dev.reprise.views.messages;

import dev.reprise.engine.meaning.LogEntry;
import dev.reprise.engine.meaning.Meaning;
import dev.reprise.engine.recording.index.Events;
import dev.reprise.engine.recording.index.IndexedRecording;
import dev.reprise.views.model.Candidate;
import dev.reprise.views.model.EventRef;
import dev.reprise.views.model.FieldPointer;
import dev.reprise.views.model.FrameScan;
import dev.reprise.views.model.Inspection;
import dev.reprise.views.model.Requests;
import dev.reprise.views.model.RunTopics;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Executor;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.ReadOnlyBooleanProperty;
import javafx.beans.property.ReadOnlyBooleanWrapper;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.ReadOnlyObjectWrapper;
import javafx.beans.property.ReadOnlyStringProperty;
import javafx.beans.property.ReadOnlyStringWrapper;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import org.jspecify.annotations.Nullable;

/** The lines that both runs logged, filtered, on the shared selection. */
public final class MessagesViewModel {
  static final String ALL_NODES = "All nodes";
  private static final String NO_LOG =
      "No messages: there is no /rosout, foxglove.Log or diagnostics topic with frames.";

  private final Inspection inspection;
  private final Executor background;
  private final Requests reads;
  private final Requests filters;
  private final FieldPointer pointer;
  private final long maxBytes;
  private final BooleanProperty shown = new SimpleBooleanProperty(true);
  private final ObjectProperty<LogEntry.Level> leastLevel =
      new SimpleObjectProperty<>(LogEntry.Level.DEBUG);
  private final ObjectProperty<String> node = new SimpleObjectProperty<>(ALL_NODES);
  private final StringProperty text = new SimpleStringProperty("");
  private final BooleanProperty onlyDiffering = new SimpleBooleanProperty();
  private final ReadOnlyObjectWrapper<List<Row>> rows = new ReadOnlyObjectWrapper<>(List.of());
  private final ReadOnlyObjectWrapper<List<String>> nodes =
      new ReadOnlyObjectWrapper<>(List.of(ALL_NODES));
  private final ReadOnlyStringWrapper remark = new ReadOnlyStringWrapper("");
  private final ReadOnlyBooleanWrapper compared = new ReadOnlyBooleanWrapper();
  private List<RunTopics> runs = List.of();
  private List<RunTopics> logTopics = List.of();
  private LogRead.@Nullable Log log;
  private boolean stale = true;

  /**
   * @param background a thread of its own
   * @param reader the single thread that reads the selected frame; see {@link FieldPointer}
   */
  public MessagesViewModel(
      Inspection inspection, Executor background, Executor reader, Executor ui) {
    this(inspection, background, reader, ui, LogRead.MAX_BYTES);
  }

  MessagesViewModel(
      Inspection inspection, Executor background, Executor reader, Executor ui, long maxBytes) {
    this.inspection = inspection;
    this.background = background;
    this.maxBytes = maxBytes;
    reads = new Requests(background, ui);
    filters = new Requests(background, ui);
    pointer = new FieldPointer(inspection, reader, ui);
    inspection.onAnotherRecording(this::clearFilters);
    inspection.lanesProperty().subscribe(_ -> followRuns());
    shown.addListener((_, _, _) -> readIfStale());
    leastLevel.addListener((_, _, _) -> followLevel());
    Stream.of(node, text, onlyDiffering)
        .forEach(filter -> filter.addListener((_, _, _) -> filter()));
  }

  /** While it is false no new read starts. Bind it to whether the view can be seen. */
  public BooleanProperty shownProperty() {
    return shown;
  }

  public ObjectProperty<LogEntry.Level> leastLevelProperty() {
    return leastLevel;
  }

  public BooleanProperty onlyDifferingProperty() {
    return onlyDiffering;
  }

  public boolean hasTwoRuns() {
    return inspection.candidate() != null;
  }

  public void clearFilters() {
    leastLevel.set(LogEntry.Level.DEBUG);
    node.set(ALL_NODES);
    text.set("");
    onlyDiffering.set(false);
  }

  /** Whether the lines have been read, which starts only when the view is shown. */
  boolean isRead() {
    return log != null;
  }

  ObjectProperty<String> nodeProperty() {
    return node;
  }

  StringProperty textProperty() {
    return text;
  }

  ReadOnlyObjectProperty<List<Row>> rowsProperty() {
    return rows.getReadOnlyProperty();
  }

  /** {@link #ALL_NODES}, and then each node that logged. */
  ReadOnlyObjectProperty<List<String>> nodesProperty() {
    return nodes.getReadOnlyProperty();
  }

  /** How many lines there are, or why there are none. */
  ReadOnlyStringProperty remarkProperty() {
    return remark.getReadOnlyProperty();
  }

  /** Whether both runs recorded a log topic. */
  ReadOnlyBooleanProperty comparedProperty() {
    return compared.getReadOnlyProperty();
  }

  Inspection inspection() {
    return inspection;
  }

  void select(Row row) {
    LogLine line = row.line();
    inspection
        .topic(line.topic())
        .map(lane -> EventRef.at(lane, line.side(), line.frame()))
        .ifPresent(frame -> pointer.select(frame, line.entry().path()));
  }

  /** The row of the selected frame; else the last that is not later, or -1. */
  int rowAtSelection() {
    EventRef event = inspection.selection().event();
    List<Row> all = rows.get();
    if (event == null || !inspection.lanes().contains(event.lane())) {
      return -1;
    }
    Events times = Events.of(all.size(), index -> all.get(index).line().timeNs());
    int end = times.firstAfter(event.timeNs());
    return IntStream.range(times.firstAtOrAfter(event.timeNs()), end)
        .filter(index -> all.get(index).isAt(event))
        .findFirst()
        .orElse(end - 1);
  }

  private void followRuns() {
    List<RunTopics> now = RunTopics.of(inspection, _ -> true);
    if (!now.equals(runs) || now.isEmpty()) {
      runs = now;
      discard();
    }
  }

  /**
   * A log that was too long may fit at a higher level, and one read at that level lacks the lower.
   */
  private void followLevel() {
    if (log == null
        || log.untilNs().isPresent()
        || leastLevel.get().compareTo(log.leastLevel()) < 0) {
      discard();
    } else {
      filter();
    }
  }

  private void discard() {
    var _ = reads.next();
    var _ = filters.next();
    log = null;
    stale = true;
    rows.set(List.of());
    readIfStale();
  }

  private void readIfStale() {
    if (!stale || !shown.get()) {
      return;
    }
    stale = false;
    remark.set("Reading…");
    List<RunTopics> all = runs;
    Requests.Request request = reads.next();
    request.run(
        () ->
            all.stream()
                .map(run -> run.withType(type -> Meaning.of(type.type()) == Meaning.LOG))
                .toList(),
        found -> read(request, found),
        remark::set);
  }

  private void read(Requests.Request request, List<RunTopics> found) {
    logTopics = found.stream().filter(run -> run.frames() > 0).toList();
    Set<String> inBoth = new HashSet<>();
    for (RunTopics run : logTopics) {
      run.topics().values().stream()
          .map(RunTopics.Topic::name)
          .filter(this::isRecordedInBoth)
          .forEach(inBoth::add);
    }
    compared.set(!inBoth.isEmpty());
    LogRead visitor =
        new LogRead(
            inBoth,
            leastLevel.get(),
            maxBytes,
            share -> request.deliver(() -> remark.set("Reading… " + (int) (100 * share) + "%")),
            read -> request.deliver(() -> show(read)));
    new FrameScan(logTopics, request, visitor, remark::set).start(background);
  }

  /** A run that has the topic and no frame on it logged nothing, which is a difference too. */
  private boolean isRecordedInBoth(String topic) {
    IndexedRecording baseline = inspection.baseline();
    Candidate candidate = inspection.candidate();
    return baseline != null
        && candidate != null
        && hasChannel(baseline, topic)
        && hasChannel(candidate.run(), candidate.ownTopic(topic));
  }

  private static boolean hasChannel(IndexedRecording run, String topic) {
    return run.recording().info().channels().stream()
        .anyMatch(channel -> channel.topic().equals(topic));
  }

  private void show(LogRead.Log read) {
    log = read;
    nodes.set(
        Stream.concat(
                Stream.of(ALL_NODES),
                Stream.concat(
                        read.rows().stream().map(row -> row.line().entry().node()),
                        Stream.of(node.get()).filter(chosen -> !chosen.equals(ALL_NODES)))
                    .distinct()
                    .sorted())
            .toList());
    filter();
  }

  private void filter() {
    LogRead.Log read = log;
    if (read == null) {
      return;
    }
    LogFilter wanted =
        new LogFilter(
            leastLevel.get(), node.get(), text.get(), onlyDiffering.get() && compared.get());
    filters
        .next()
        .run(
            () -> wanted.apply(read.rows()),
            kept -> {
              rows.set(kept);
              remark.set(
                  logTopics.isEmpty()
                      ? NO_LOG
                      : LogSummary.of(read, kept.size(), compared.get(), inspection));
            },
            remark::set);
  }
}
