package dev.reprise.app.window;

import dev.reprise.engine.meaning.LogEntry;
import dev.reprise.views.messages.MessagesView;
import dev.reprise.views.messages.MessagesViewModel;
import dev.reprise.views.picture.PictureView;
import dev.reprise.views.picture.PictureViewModel;
import dev.reprise.views.plot.PlotAction;
import dev.reprise.views.plot.PlotView;
import dev.reprise.views.plot.PlotViewModel;
import dev.reprise.views.search.ValueSearch;
import javafx.beans.property.BooleanProperty;

/** The commands of Plot, Picture, Messages and the search of values. */
final class ViewCommands {
  private ViewCommands() {}

  static void add(View view, PlotViewModel model, PlotView plot) {
    for (PlotAction action : PlotAction.values()) {
      Command command =
          view.command(action.title(), () -> plot.run(action))
              .ownKeys(action.keyName())
              .onlyIf(() -> plot.isPossible(action), action.advice());
      if (action.isSwitch()) {
        command.onWhile(() -> plot.isOn(action));
      }
    }
    view.command("Show or hide a line", plot::focusLegend)
        .ownKeys("1 to 9")
        .onlyIf(plot::hasSeveralLines, "That is for a plot with several lines.");
    view.command("Unpin all", model::unpinAll);
  }

  static void add(View view, PictureViewModel model, PictureView picture) {
    view.command("Difference of the images", model::toggleDifference)
        .ownKeys("D")
        .onWhile(model::showsDifference)
        .onlyIf(model::isCompared, "Select an image that both runs have first.");
    view.command("Zoom in", () -> picture.zoom(1)).ownKeys("W");
    view.command("Zoom out", () -> picture.zoom(-1)).ownKeys("S");
    view.command("Fit", picture::fit).ownKeys("F");
  }

  static void add(View view, MessagesViewModel model, MessagesView messages) {
    String twoRuns = "That is for two runs. Run, or compare with a recording, first.";
    view.command("Filter by text", messages::focusFilter);
    view.command("Filter by node", messages::chooseNode);
    for (LogEntry.Level level : MessagesView.LEVELS) {
      view.command(MessagesView.titleOf(level), () -> model.leastLevelProperty().set(level))
          .onWhile(() -> model.leastLevelProperty().get() == level);
    }
    BooleanProperty differing = model.onlyDifferingProperty();
    view.command("Only lines that differ", () -> differing.set(!differing.get()))
        .onWhile(differing::get)
        .onlyIf(model::hasTwoRuns, twoRuns);
    view.command("Clear the filters", model::clearFilters);
    view.command("Next line that differs", () -> messages.selectDiffering(1))
        .ownKeys("E")
        .onlyIf(model::hasTwoRuns, twoRuns);
    view.command("Previous line that differs", () -> messages.selectDiffering(-1))
        .ownKeys("Shift+E")
        .onlyIf(model::hasTwoRuns, twoRuns);
  }

  static void add(View view, ValueSearch search) {
    String first = "Search for a value first, such as base_scan or linear.x > 0.4.";
    view.command("Next matching value", () -> search.selectNext(1))
        .keys("F3")
        .onlyIf(search::hasMatches, first);
    view.command("Previous matching value", () -> search.selectNext(-1))
        .keys("Shift+F3")
        .onlyIf(search::hasMatches, first);
    view.command("Stop searching values", search::stop)
        .onlyIf(search::isRunning, "No search is running.");
  }
}
