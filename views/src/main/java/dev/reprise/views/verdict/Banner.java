package dev.reprise.views.verdict;

import dev.reprise.engine.base.text.Printable;
import dev.reprise.views.model.Wording;
import dev.reprise.views.theme.Controls;
import javafx.beans.value.ObservableValue;
import javafx.css.PseudoClass;
import javafx.scene.control.Label;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;

/** The outcome in a word, an exit code and a sentence. */
public final class Banner extends VBox {
  private static final int MAX_TEXT_PIXELS = 58;

  public Banner(ObservableValue<Status> status) {
    Label badge = new Label();
    badge.setId("badge");
    badge.getStyleClass().add("badge");
    badge.setMinWidth(USE_PREF_SIZE);
    badge.textProperty().bind(status.map(Status::badge));
    HBox line = new HBox(badge, wrapped("sentence", status.map(Status::sentence)));
    line.getStyleClass().add("banner");
    status.subscribe(
        shown -> {
          line.pseudoClassStateChanged(
              PseudoClass.getPseudoClass("passed"), shown.tone() == Status.Tone.PASSED);
          line.pseudoClassStateChanged(
              PseudoClass.getPseudoClass("failed"), shown.tone() == Status.Tone.FAILED);
        });
    getChildren().add(line);
    setMinHeight(USE_PREF_SIZE);
  }

  /** Whatever qualifies the outcome. It takes no room while there is nothing to say. */
  public static Label notice(ObservableValue<String> notice) {
    Label caveat = wrapped("notice", notice);
    caveat.getStyleClass().add("notice");
    Controls.showWhile(caveat, caveat.textProperty().isNotEmpty());
    return caveat;
  }

  /** A few lines at most; the tooltip has the rest. */
  private static Label wrapped(String id, ObservableValue<String> text) {
    Label label = new Label();
    label.setId(id);
    label.setWrapText(true);
    label.setMaxSize(Double.MAX_VALUE, MAX_TEXT_PIXELS);
    label.textProperty().bind(text.map(lines -> Printable.block(Wording.inflected(lines), "")));
    Tooltip whole = new Tooltip();
    whole.setWrapText(true);
    whole.setMaxWidth(900);
    whole.textProperty().bind(label.textProperty());
    label.setTooltip(whole);
    return label;
  }
}
