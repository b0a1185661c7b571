package dev.reprise.views.recording;

import dev.reprise.engine.base.text.Printable;
import dev.reprise.engine.compare.pair.Side;
import dev.reprise.engine.compare.verdict.DiffSubject;
import dev.reprise.engine.compare.verdict.Verdict;
import dev.reprise.engine.recording.index.IndexedRecording;
import dev.reprise.engine.recording.trace.Change;
import dev.reprise.engine.recording.trace.Reserved;
import dev.reprise.mcap.container.Attachment;
import dev.reprise.mcap.container.Recording;
import dev.reprise.views.model.Inspection;
import dev.reprise.views.model.Requests;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Executor;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.ReadOnlyObjectWrapper;
import org.jspecify.annotations.Nullable;

/** For each open run, an overview and a page for each attachment. */
public final class RecordingViewModel {
  /**
   * @param attachment null for the run's overview
   */
  public record Page(Side side, String title, @Nullable Attachment attachment) {}

  private final Inspection inspection;
  private final Requests requests;
  private final ReadOnlyObjectWrapper<List<Page>> pages = new ReadOnlyObjectWrapper<>(List.of());
  private final ReadOnlyObjectWrapper<@Nullable Page> page = new ReadOnlyObjectWrapper<>();
  private final ReadOnlyObjectWrapper<Content> content =
      new ReadOnlyObjectWrapper<>(Content.remark(""));

  public RecordingViewModel(Inspection inspection, Executor background, Executor ui) {
    this.inspection = inspection;
    requests = new Requests(background, ui);
    inspection.baselineProperty().addListener((_, _, _) -> list());
    inspection.candidateProperty().addListener((_, _, _) -> list());
    inspection.verdictProperty().subscribe(_ -> list());
  }

  ReadOnlyObjectProperty<List<Page>> pagesProperty() {
    return pages.getReadOnlyProperty();
  }

  ReadOnlyObjectProperty<@Nullable Page> pageProperty() {
    return page.getReadOnlyProperty();
  }

  ReadOnlyObjectProperty<Content> contentProperty() {
    return content.getReadOnlyProperty();
  }

  public void open(@Nullable Page chosen) {
    Requests.Request request = requests.next();
    IndexedRecording run = chosen == null ? null : inspection.run(chosen.side());
    page.set(chosen);
    if (chosen == null || run == null) {
      content.set(Content.remark("No recording is open."));
      return;
    }
    Recording recording = run.recording();
    Attachment attachment = chosen.attachment();
    String damage = run.index().damage().orElse(null);
    Verdict verdict = inspection.verdict();
    List<String> changes =
        verdict == null
                || chosen.side() != Side.BASELINE
                || (verdict.subject() instanceof DiffSubject
                    && verdict.subject().changes().isEmpty())
            ? null
            : verdict.subject().changes().stream().map(Change::describe).toList();
    content.set(Content.remark("Reading…"));
    request.run(
        () ->
            attachment == null
                ? new Content(Facts.read(recording, damage, changes), "", "")
                : Preview.read(recording, attachment),
        content::set,
        problem -> content.set(Content.remark(Printable.line(problem))));
  }

  private void list() {
    List<Page> all = new ArrayList<>();
    for (Side side : Side.values()) {
      IndexedRecording run = inspection.run(side);
      if (run != null) {
        all.add(
            new Page(
                side,
                inspection.candidate() == null
                    ? "Overview"
                    : "Overview: " + Inspection.nameOf(side),
                null));
        // Of several with one name, the last is the one that is read.
        Map<String, Attachment> byName = new LinkedHashMap<>();
        run.recording()
            .info()
            .attachments()
            .forEach(attachment -> byName.put(attachment.name(), attachment));
        byName.values().stream()
            .sorted(Comparator.comparing(attachment -> !attachment.name().equals(Reserved.GRAPH)))
            .forEach(
                attachment ->
                    all.add(new Page(side, Printable.line(attachment.name()), attachment)));
      }
    }
    Page before = page.get();
    pages.set(List.copyOf(all));
    open(all.contains(before) ? before : all.stream().findFirst().orElse(null));
  }
}
