package dev.reprise.views.tree;

import dev.reprise.engine.base.text.Printable;
import dev.reprise.engine.inspect.search.ValueQuery;
import dev.reprise.engine.recording.index.IndexedRecording;
import dev.reprise.views.model.Candidate;
import dev.reprise.views.model.EventRef;
import dev.reprise.views.model.FieldPointer;
import dev.reprise.views.model.Inspection;
import dev.reprise.views.model.Lane;
import dev.reprise.views.model.NodeLane;
import dev.reprise.views.model.Requests;
import dev.reprise.views.model.SharedSelection;
import dev.reprise.views.model.TopicLane;
import dev.reprise.views.search.ValueSearch;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Executor;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.ReadOnlyObjectWrapper;
import javafx.beans.property.ReadOnlyStringProperty;
import javafx.beans.property.ReadOnlyStringWrapper;
import org.jspecify.annotations.Nullable;

/** The topics, fields and nodes of both runs, and a search over them. */
public final class OutlineViewModel {
  /**
   * The outermost rows. Each is new, so that equal rows with other children still count as a
   * change.
   */
  record Rows(Outline outline, List<Entry> entries, boolean matches) {}

  private final Inspection inspection;
  private final FieldPointer pointer;
  private final ValueSearch values;
  private final Requests shapeReads;
  private final Requests searches;
  private final ReadOnlyStringWrapper remark = new ReadOnlyStringWrapper("");
  private Outline outline = new Outline(List.of(), Map.of());
  private final ReadOnlyObjectWrapper<Rows> rows =
      new ReadOnlyObjectWrapper<>(new Rows(outline, List.of(), false));
  private Map<String, TopicShape> shapes = Map.of();
  private String query = "";
  private String answered = "";
  private @Nullable Runnable waiting;

  /**
   * @param background the single thread that also reads the selected frame; see {@link
   *     FieldPointer}
   */
  public OutlineViewModel(Inspection inspection, Executor background, Executor ui) {
    this.inspection = inspection;
    shapeReads = new Requests(background, ui);
    searches = new Requests(background, ui);
    values = new ValueSearch(inspection, background, ui);
    pointer = new FieldPointer(inspection, background, ui);
    inspection.baselineProperty().addListener((_, _, _) -> shapes = Map.of());
    inspection.lanesProperty().subscribe(_ -> readShapes());
    // A recording with no topics leaves the lanes as they were.
    inspection.baselineProperty().addListener((_, _, _) -> ui.execute(() -> search(query)));
  }

  public void search(String text) {
    waiting = text.strip().equals(query) ? waiting : null;
    query = text.strip();
    values.search(query);
    String asked = query;
    Outline searched = outline;
    Requests.Request request = searches.next();
    if (asked.isEmpty()) {
      answered = asked;
      rows.set(new Rows(searched, searched.headings(), false));
      remark.set(
          inspection.baseline() == null
              ? "No recording is open."
              : inspection.lanes().isEmpty() ? "The recording has no topics." : "");
      return;
    }
    if (ValueQuery.isComparison(asked)) {
      answered = asked;
      rows.set(new Rows(searched, List.of(), true));
      remark.set("");
      return;
    }
    request.run(
        () -> new Rows(searched, searched.search(asked), true), this::showMatches, remark::set);
  }

  /** Selects the entry's lane at the event nearest the selection's time, and then its field. */
  public void choose(Entry entry) {
    Lane lane = inspection.lanes().stream().filter(entry::isOn).findFirst().orElse(null);
    if (lane == null) {
      return;
    }
    // It was a name that was sought, and the search would slow the views that now read.
    values.stop();
    EventRef from = inspection.selection().event();

    EventRef to = from != null && from.lane().isSameAs(lane) ? from : EventRef.near(lane, from);
    if (to == null) {
      remark.set(
          Printable.line(lane.name())
              + (lane instanceof NodeLane ? " never fired." : " has no frames."));
      return;
    }
    remark.set("");
    pointer.select(to, entry.field().isEmpty() ? "" : firstChange(lane, entry.field()));
  }

  /** The same query, looked for in the frames. */
  public ValueSearch values() {
    return values;
  }

  /** Runs the action once the rows are those of the query, since Enter can come before they do. */
  void whenAnswered(Runnable action) {
    if (answered.equals(query)) {
      action.run();
    } else {
      waiting = action;
    }
  }

  void onAnotherRecording(Runnable action) {
    inspection.onAnotherRecording(action);
  }

  ReadOnlyObjectProperty<Rows> rowsProperty() {
    return rows.getReadOnlyProperty();
  }

  ReadOnlyStringProperty remarkProperty() {
    return remark.getReadOnlyProperty();
  }

  SharedSelection selection() {
    return inspection.selection();
  }

  /** Within arrays, the element that first differed is of more interest than the first. */
  private static String firstChange(Lane lane, String field) {
    return lane instanceof TopicLane topic && topic.result() != null
        ? topic.result().fields().changed().stream()
            .filter(changed -> changed.field().equals(field))
            .map(changed -> changed.first().path())
            .findFirst()
            .orElse(field)
        : field;
  }

  private void showMatches(Rows found) {
    rows.set(found);
    int count = found.entries().size();
    remark.set(
        count == 0
            ? "No name matches."
            : count == Outline.MAX_MATCHES ? "Showing the best " + count + " matches." : "");
    answered = query;
    Runnable action = waiting;
    waiting = null;
    if (action != null) {
      action.run();
    }
  }

  private void readShapes() {
    Requests.Request request = shapeReads.next();
    IndexedRecording baseline = inspection.baseline();
    Candidate candidate = inspection.candidate();
    rebuild();
    if (baseline != null) {
      request.run(
          () -> TopicShape.read(baseline, candidate),
          read -> {
            shapes = read;
            rebuild();
          },
          problem -> remark.set("Fields cannot be listed: " + Printable.line(problem)));
    }
  }

  private void rebuild() {
    outline = new Outline(inspection.lanes(), shapes);
    search(query);
  }
}
