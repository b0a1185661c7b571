package dev.reprise.views.search;

import dev.reprise.engine.base.text.Phrases;
import dev.reprise.engine.base.text.Printable;
import dev.reprise.engine.base.text.Units;
import dev.reprise.engine.inspect.search.ValueQuery;
import dev.reprise.engine.recording.index.IndexedRecording;
import dev.reprise.mcap.encoding.value.DecodedFrame;
import dev.reprise.views.model.EventRef;
import dev.reprise.views.model.FieldPointer;
import dev.reprise.views.model.FrameScan;
import dev.reprise.views.model.Inspection;
import dev.reprise.views.model.Requests;
import dev.reprise.views.model.RunTopics;
import dev.reprise.views.model.TopicLane;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Executor;
import javafx.beans.property.ReadOnlyBooleanProperty;
import javafx.beans.property.ReadOnlyBooleanWrapper;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.ReadOnlyObjectWrapper;
import javafx.beans.property.ReadOnlyStringProperty;
import javafx.beans.property.ReadOnlyStringWrapper;
import org.jspecify.annotations.Nullable;

/** Searches every frame of both runs in the background. A new query ends the search before it. */
public final class ValueSearch {
  /** Fewer letters than this are in almost every frame. */
  private static final int LEAST_CHARACTERS = 3;

  private final Inspection inspection;
  private final Executor background;
  private final Requests searches;
  private final Requests lookups;
  private final FieldPointer pointer;
  private final ReadOnlyObjectWrapper<List<Matches>> matches =
      new ReadOnlyObjectWrapper<>(List.of());
  private final ReadOnlyStringWrapper status = new ReadOnlyStringWrapper("");
  private final ReadOnlyBooleanWrapper running = new ReadOnlyBooleanWrapper();
  private List<RunTopics> runs = List.of();
  private String text = "";
  private @Nullable ValueQuery query;

  /** Where {@link #selectNext} goes on, in {@link #matches}. */
  private int place;

  /**
   * @param background the single thread that also reads the selected frame; see {@link
   *     FieldPointer}
   */
  public ValueSearch(Inspection inspection, Executor background, Executor ui) {
    this.inspection = inspection;
    this.background = background;
    searches = new Requests(background, ui);
    lookups = new Requests(background, ui);
    pointer = new FieldPointer(inspection, background, ui);
    inspection
        .lanesProperty()
        .subscribe(
            _ -> {
              List<RunTopics> now = RunTopics.of(inspection, _ -> true);
              if (!now.equals(runs)) {
                runs = now;
                start();
              }
            });
  }

  public void search(String typed) {
    if (!typed.strip().equals(text)) {
      text = typed.strip();
      start();
    }
  }

  /** Keeps what was found so far. */
  public void stop() {
    if (running.get()) {
      var _ = searches.next();
      finish("Values: stopped after finding " + frames());
    }
  }

  public boolean isRunning() {
    return running.get();
  }

  public boolean hasMatches() {
    return !matches.get().isEmpty();
  }

  /**
   * To the next (1) or previous (-1) stretch of matching frames: topic by topic, and round again.
   */
  public void selectNext(int direction) {
    List<Matches> all = matches.get();
    EventRef event = inspection.selection().event();
    if (all.isEmpty()) {
      return;
    }
    Matches here = all.get(place);
    boolean onIt = event != null && here.isOn(event);
    int frame = event != null && onIt ? here.stretchBeside(event.index(), direction) : -1;
    if (frame < 0) {
      here = all.get(onIt ? Math.floorMod(place + direction, all.size()) : place);
      frame = here.stretchBeside(direction > 0 ? -1 : Integer.MAX_VALUE, direction);
    }
    select(here, frame);
  }

  ReadOnlyObjectProperty<List<Matches>> matchesProperty() {
    return matches.getReadOnlyProperty();
  }

  /** How far the search has come, or what is wrong with the query; empty where there is none. */
  ReadOnlyStringProperty statusProperty() {
    return status.getReadOnlyProperty();
  }

  ReadOnlyBooleanProperty runningProperty() {
    return running.getReadOnlyProperty();
  }

  Inspection inspection() {
    return inspection;
  }

  Optional<EventRef> frame(Matches found, int index) {
    return inspection.topic(found.topic()).map(lane -> EventRef.at(lane, found.side(), index));
  }

  /** Selects the frame, and the value in it that matches. */
  void select(Matches found, int index) {
    ValueQuery asked = query;
    IndexedRecording run = inspection.run(found.side());
    EventRef event = frame(found, index).orElse(null);
    if (asked == null || run == null || event == null) {
      return;
    }
    place = Math.max(0, matches.get().indexOf(found));
    long locator = ((TopicLane) event.lane()).locator(found.side(), index);
    inspection.selection().select(event);
    lookups
        .next()
        .run(
            () -> asked.sought().findIn(FrameScan.decodeAt(run, locator).fields()).orElse(""),
            path -> {
              if (event.equals(inspection.selection().event())) {
                pointer.select(event, path);
              }
            },
            status::set);
  }

  private void start() {
    Requests.Request request = searches.next();
    running.set(false);
    matches.set(List.of());
    place = 0;
    query = null;
    if (text.length() < LEAST_CHARACTERS || runs.isEmpty()) {
      finish("");
      return;
    }
    ValueQuery asked;
    try {
      asked = ValueQuery.parse(text);
    } catch (IllegalArgumentException malformed) {
      finish(
          "Not a condition: " + malformed.getMessage() + ". To find it as text, put it in quotes.");
      return;
    }
    query = asked;
    running.set(true);
    status.set("Searching values…");
    List<RunTopics> named = RunTopics.of(inspection, asked::isFor);
    request.run(
        () -> named.stream().map(run -> run.withType(asked.sought()::suits)).toList(),
        suited -> {
          if (named.isEmpty()) {
            finish("No topic has \"" + asked.topic() + "\" in its name.");
          } else if (suited.stream().allMatch(run -> run.frames() == 0)) {
            finish(
                ValueQuery.isComparison(text)
                    ? "No topic has every field that this names. Text goes in quotes, as in"
                        + " frame_id == \"map\"."
                    : "No value matches");
          } else {
            new FrameScan(suited, request, new Search(asked, request), this::finish)
                .start(background);
          }
        },
        this::finish);
  }

  private void finish(String outcome) {
    running.set(false);
    status.set(Printable.line(outcome));
  }

  private String frames() {
    return Units.count(
        matches.get().stream().mapToLong(found -> found.frames().cardinality()).sum(), "frame");
  }

  private final class Search implements FrameScan.Visitor {
    private final ValueQuery asked;
    private final Requests.Request request;
    private final Map<List<Object>, Matches> found = new LinkedHashMap<>();
    private long undecoded;

    Search(ValueQuery asked, Requests.Request request) {
      this.asked = asked;
      this.request = request;
    }

    @Override
    public boolean visit(FrameScan.Scanned frame) {
      DecodedFrame decoded = frame.decoded();
      if (decoded == null) {
        undecoded++;
        return true;
      }
      asked
          .sought()
          .findIn(decoded.fields())
          .ifPresent(
              path ->
                  found
                      .computeIfAbsent(
                          List.of(frame.topic(), frame.side()),
                          _ -> new Matches(frame.topic(), frame.side(), path, new BitSet()))
                      .frames()
                      .set(frame.index()));
      return true;
    }

    @Override
    public void advanced(double share) {
      show(() -> status.set("Searching values… " + (int) (100 * share) + "%"));
    }

    @Override
    public void finished() {
      String skipped = undecoded == 0 ? "" : Units.count(undecoded, "frame") + " cannot be decoded";
      show(
          () ->
              finish(
                  Phrases.join(
                      " · ",
                      hasMatches() ? "Values in " + frames() : "No value matches",
                      skipped)));
    }

    private void show(Runnable then) {
      List<Matches> copy =
          found.values().stream()
              .map(
                  one ->
                      new Matches(
                          one.topic(), one.side(), one.path(), (BitSet) one.frames().clone()))
              .toList();
      request.deliver(
          () -> {
            matches.set(copy);
            then.run();
          });
    }
  }
}
