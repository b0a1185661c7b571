package dev.reprise.app.window;

import dev.reprise.app.dock.Layout;
import dev.reprise.app.session.Session;
import dev.reprise.app.window.View.Selected;
import dev.reprise.engine.base.ExitCode;
import dev.reprise.engine.meaning.Meaning;
import dev.reprise.views.frame.FramePair;
import dev.reprise.views.frame.LoadedFrame;
import dev.reprise.views.model.EventRef;
import dev.reprise.views.model.NodeLane;
import java.util.Comparator;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * Brings the tabs to the front that suit the selection or explain a failure. A view that the user
 * chose stays in front while it can show the selection.
 */
final class FrontTabs {
  private final Session session;
  private final Views views;
  private final Supplier<Layout> layout;
  private final Consumer<View> bringToFront;
  private final Set<String> chosen = new HashSet<>();

  /** The topic or node that the tabs were last chosen for. */
  private String suited = "";

  private Meaning suitedMeaning = Meaning.NONE;

  /** Whether Log is in front only to explain a failure, and so gives way to any frame. */
  private boolean explaining;

  FrontTabs(Session session, Views views, Supplier<Layout> layout, Consumer<View> bringToFront) {
    this.session = session;
    this.views = views;
    this.layout = layout;
    this.bringToFront = bringToFront;
  }

  /** Starts to follow the session. */
  void follow() {
    session.inspection().baselineProperty().subscribe(this::forgetChoices);
    session.frames().headingProperty().subscribe(this::selectionShown);
    session.frames().pairProperty().subscribe(this::selectionShown);
    session
        .status()
        .bannerProperty()
        .subscribe(
            status -> {
              if (status.exit() != null
                  && !session.checks().showsEarlierRun()
                  && !session.suite().shownProperty().get()
                  && session.reports().shownProperty().get() == null) {
                explain(status.exit() == ExitCode.NODE_FAILED);
              }
            });
    session
        .reports()
        .shownProperty()
        .subscribe(
            report -> {
              if (report != null) {
                explain(!report.error().isEmpty() || report.check().findings().blamesANode());
              }
            });
  }

  void keep(String view) {
    layout.get().paneOf(view).ifPresent(pane -> pane.views().forEach(chosen::remove));
    chosen.add(view);
    explaining &= !view.equals(Views.LOG);
  }

  void forgetChoices() {
    chosen.clear();
    suited = "";
    suitSelection();
  }

  void suitSelection() {
    Selected selected = new Selected(session.inspection().selection().event(), meaning());
    for (Layout.Tabs pane : layout.get().panes()) {
      View front = views.get(pane.front());
      if (front.followsSelection()
          && (!chosen.contains(front.id) || front.suitability(selected) == 0)) {
        pane.views().stream()
            .map(views::get)
            .max(Comparator.comparingInt(view -> view.suitability(selected)))
            .filter(best -> best.suitability(selected) > front.suitability(selected))
            .ifPresent(bringToFront);
      }
    }
  }

  private void selectionShown() {
    EventRef event = session.inspection().selection().event();
    String topic = session.frames().topic();
    if (!topic.isEmpty() && !session.checks().busyProperty().getValue()) {
      explain(false);
    }
    String now =
        topic.isEmpty() && event != null && event.lane() instanceof NodeLane node
            ? node.name()
            : topic;
    if (!now.isEmpty() && !(now.equals(suited) && meaning() == suitedMeaning)) {
      suited = now;
      suitedMeaning = meaning();
      suitSelection();
    }
  }

  private void explain(boolean failed) {
    View log = views.get(Views.LOG);
    if (failed) {
      explaining |= !log.showing.get();
      bringToFront.accept(log);
    } else if (explaining) {
      explaining = false;
      layout
          .get()
          .paneOf(Views.LOG)
          .filter(pane -> pane.front().equals(Views.LOG))
          .ifPresent(pane -> bringToFront.accept(views.get(pane.views().getFirst())));
      suitSelection();
    }
  }

  private Meaning meaning() {
    FramePair pair = session.frames().pair();
    LoadedFrame frame = pair.baseline() == null ? pair.candidate() : pair.baseline();
    return frame == null ? Meaning.NONE : Meaning.of(frame.decoding());
  }
}
