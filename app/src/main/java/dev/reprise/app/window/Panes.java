package dev.reprise.app.window;

import dev.reprise.app.session.Session;
import dev.reprise.app.settings.Settings;
import dev.reprise.editor.view.ToleranceEditor;
import dev.reprise.views.model.Inspection;
import dev.reprise.views.theme.Controls;
import dev.reprise.views.theme.Palette;
import dev.reprise.views.timeline.TimelineView;
import dev.reprise.views.timeline.TimelineViewModel;
import dev.reprise.views.tree.OutlineView;
import dev.reprise.views.tree.OutlineViewModel;
import dev.reprise.views.verdict.Banner;
import dev.reprise.views.verdict.DivergenceList;
import java.util.List;
import javafx.application.Platform;
import javafx.beans.value.ObservableValue;
import javafx.geometry.Orientation;
import javafx.geometry.Side;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;

/**
 * The views of an open recording, laid out: lists on the left, the timeline over the details, and
 * the editor on the right. A report without its recording has only the findings and the details.
 */
final class Panes extends StackPane {
  private final TimelineView timeline;
  private final OutlineView outline;
  private final ToleranceEditor editor;
  private final Details details;
  private final DivergenceList findings;
  private final SidePane left;
  private final SidePane bottom;
  private final SidePane right;
  private final ObservableValue<Boolean> onlyExcerpt;

  Panes(Session session, ObservableValue<Palette> palette, Settings settings) {
    Inspection inspection = session.inspection();
    timeline = new TimelineView(inspection, new TimelineViewModel(inspection), palette);
    outline =
        new OutlineView(
            new OutlineViewModel(inspection, session.threads()::read, Platform::runLater), palette);
    editor = new ToleranceEditor(session.tolerances());
    details =
        new Details(
            session,
            palette,
            settings,
            (topic, field) -> {
              showEditor();
              session.tolerances().tolerate(topic, field);
            });
    findings = new DivergenceList(session.frames(), palette);
    findings.setMinSize(0, 0);
    details.setMinSize(0, 0);
    StackPane findingsPlace = new StackPane();
    StackPane detailsPlace = new StackPane();
    Region lists =
        SidePane.split("lists", Orientation.VERTICAL, 0.42, findingsPlace, outline, settings);
    bottom = new SidePane("details", Side.BOTTOM, timeline, detailsPlace, 0.45, settings);
    left = new SidePane("left", Side.LEFT, bottom, lists, 0.21, settings);
    // Notes come and go as a bound is dragged, so they must not move the editor.
    BorderPane noticed = new BorderPane(left);
    noticed.setTop(Banner.notice(session.status().noticeProperty()));
    right = new SidePane("editor", Side.RIGHT, noticed, editor, 0.765, settings);
    StackPane excerptFindings = new StackPane();
    StackPane excerptDetails = new StackPane();
    BorderPane excerpt =
        new BorderPane(
            SidePane.split(
                "excerpt",
                Orientation.HORIZONTAL,
                0.24,
                excerptFindings,
                excerptDetails,
                settings));
    excerpt.setTop(Banner.notice(session.status().noticeProperty()));
    onlyExcerpt =
        session.reports().shownProperty().isNotNull().and(inspection.baselineProperty().isNull());
    onlyExcerpt.subscribe(
        only -> {
          (only ? excerptFindings : findingsPlace).getChildren().setAll(findings);
          (only ? excerptDetails : detailsPlace).getChildren().setAll(details);
          getChildren().setAll(only ? excerpt : right);
          requestFocus();
        });
  }

  @Override
  public void requestFocus() {
    // A split pane holds its parts only once it has a skin.
    applyCss();
    (onlyExcerpt.getValue() ? findings : timeline).requestFocus();
  }

  TimelineView timeline() {
    return timeline;
  }

  SidePane left() {
    return left;
  }

  SidePane bottom() {
    return bottom;
  }

  SidePane right() {
    return right;
  }

  ToleranceEditor showEditor() {
    right.setShowDetailNode(true);
    return editor;
  }

  /** Not isFocusWithin, which a table's selected row keeps true wherever the focus is. */
  boolean isEditorFocused() {
    return Controls.hasFocusWithin(editor, getScene());
  }

  void focusSearch() {
    left.setShowDetailNode(true);
    outline.focusSearch();
  }

  List<String> detailNames() {
    return details.names();
  }

  void showDetail(String name) {
    bottom.setShowDetailNode(true);
    details.show(name);
  }
}
