package dev.reprise.editor.view;

import dev.reprise.editor.model.Analysis;
import dev.reprise.editor.model.Judgement;
import dev.reprise.editor.model.ToleranceViewModel;
import dev.reprise.engine.base.RepriseException;
import dev.reprise.views.model.Wording;
import dev.reprise.views.theme.Controls;
import javafx.css.PseudoClass;
import javafx.scene.control.Label;
import javafx.scene.control.ScrollPane;
import javafx.scene.layout.VBox;

/** What the unsaved change hides and what still fails. It is never out of sight. */
final class SummaryPane extends ScrollPane {
  private final Label hides = new Label();
  private final Label fails = new Label();

  SummaryPane(ToleranceViewModel model) {
    hides.setId("tolerance-hides");
    fails.setId("tolerance-fails");
    hides.setWrapText(true);
    fails.setWrapText(true);
    VBox lines = new VBox(hides, fails);
    lines.getStyleClass().add("summary-lines");
    lines.opacityProperty().bind(model.busyProperty().map(busy -> busy ? 0.5 : 1));
    setContent(lines);
    getStyleClass().add("summary");
    setFitToWidth(true);
    setPrefHeight(92);
    setFocusTraversable(true);
    setAccessibleText("What the change hides, and what still fails");
    Controls.copyWithKeys(this, () -> Wording.unbroken(hides.getText() + "\n" + fails.getText()));
    model.judgementProperty().subscribe(_ -> show(model));
    model.analysisProperty().subscribe(_ -> show(model));
  }

  private void show(ToleranceViewModel model) {
    Analysis analysis = model.analysisProperty().get();
    Judgement judgement = model.judgementProperty().get();
    RepriseException failure = judgement == null ? null : judgement.failure();
    if (analysis != null) {
      hides.setText(Wording.breakable(analysis.summary().describeHidden()));
      fails.setText(Wording.breakable(Wording.inflected(analysis.summary().describeFailing())));
    } else {
      hides.setText(judgement == null ? "Compare two runs to see what these rules hide." : "");
      fails.setText(
          failure == null
              ? ""
              : "No verdict (exit " + failure.exitCode().code() + "): " + failure.getMessage());
    }
    hides.setManaged(!hides.getText().isEmpty());
    hides.pseudoClassStateChanged(
        PseudoClass.getPseudoClass("hiding"),
        analysis != null && !analysis.summary().hidden().isEmpty());
    fails.pseudoClassStateChanged(
        PseudoClass.getPseudoClass("failing"),
        analysis == null || !analysis.summary().failing().isEmpty());
  }
}
