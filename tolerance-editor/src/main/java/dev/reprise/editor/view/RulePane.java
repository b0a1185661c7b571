package dev.reprise.editor.view;

import dev.reprise.editor.model.FieldRef;
import dev.reprise.editor.model.ToleranceViewModel;
import dev.reprise.engine.base.text.Decimals;
import dev.reprise.engine.compare.metric.Metric;
import dev.reprise.engine.compare.metric.Metrics;
import dev.reprise.engine.compare.metric.Rule;
import java.util.List;
import java.util.Optional;
import javafx.geometry.Pos;
import javafx.scene.control.Button;
import javafx.scene.control.CheckBox;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Label;
import javafx.scene.control.TextField;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import javafx.util.StringConverter;
import org.jspecify.annotations.Nullable;

/** The selected field's metric and bound. */
final class RulePane extends VBox {
  private final ToleranceViewModel model;

  private final ComboBox<Metric> metric = new ComboBox<>();
  private final TextField bound = new TextField();
  private final CheckBox nonFinite = new CheckBox("non_finite: match");
  private final Button tolerate = new Button("Tolerate this");
  private final Button remove = new Button("Remove");
  private final Label boundKey = new Label();
  private final Label complaint = new Label();
  private boolean showing;
  private boolean typing;

  RulePane(ToleranceViewModel model) {
    this.model = model;
    getStyleClass().add("rule-pane");
    complaint.setWrapText(true);
    complaint.getStyleClass().add("complaint");
    complaint.managedProperty().bind(complaint.textProperty().isNotEmpty());
    metric.setId("tolerance-metric");
    metric.setAccessibleText("Metric");
    metric.setPrefWidth(140);
    metric.setVisibleRowCount(12);
    metric.setMinWidth(USE_PREF_SIZE);
    metric.setConverter(
        new StringConverter<>() {
          @Override
          public String toString(@Nullable Metric shown) {
            return shown == null ? "" : shown.spelling();
          }

          @Override
          public Metric fromString(String spelling) {
            return Metrics.named(spelling).orElseThrow();
          }
        });
    metric
        .valueProperty()
        .addListener(
            (_, _, chosen) -> {
              if (!showing && chosen != null) {
                model.rule().chooseMetric(chosen);
              }
            });
    bound.setId("tolerance-bound");
    bound.textProperty().addListener((_, _, typed) -> typeBound(typed));
    bound.focusedProperty().addListener((_, _, _) -> model.endGesture());
    bound.setOnAction(_ -> model.endGesture());
    nonFinite.setId("tolerance-non-finite");
    nonFinite.setTooltip(new Tooltip("NaN equals NaN, and an infinity the same infinity"));
    nonFinite.setMnemonicParsing(false);
    nonFinite.setMaxWidth(Double.MAX_VALUE);
    nonFinite.setOnAction(_ -> model.rule().matchNonFinite(nonFinite.isSelected()));
    tolerate.setId("tolerance-tolerate");
    tolerate.setTooltip(new Tooltip("Write the rule that fits, with a margin"));
    tolerate.setOnAction(
        _ -> {
          FieldRef ref = model.selectionProperty().get();
          if (ref != null) {
            model.tolerate(ref.topic(), ref.field());
          }
        });
    HBox.setHgrow(bound, Priority.ALWAYS);
    HBox.setHgrow(nonFinite, Priority.ALWAYS);
    remove.setId("tolerance-remove");
    remove.setTooltip(new Tooltip("Remove the rule that is written on this field"));
    remove.setOnAction(_ -> model.rule().remove());
    remove.setMinWidth(USE_PREF_SIZE);
    tolerate.setMinWidth(USE_PREF_SIZE);
    boundKey.setMinWidth(USE_PREF_SIZE);
    boundKey.setLabelFor(bound);
    bound.setPrefColumnCount(4);
    HBox main = new HBox(6, metric, boundKey, bound);
    main.setAlignment(Pos.CENTER_LEFT);
    HBox actions = new HBox(6, nonFinite, remove, tolerate);
    actions.setAlignment(Pos.CENTER_LEFT);
    getChildren()
        .addAll(main, new SettingsPane(model.rule(), complaint::setText), complaint, actions);
    setMinHeight(USE_PREF_SIZE);
    model.selectionProperty().subscribe(_ -> show());
    model.rule().ruleProperty().subscribe(_ -> show());
    model.promptProperty().subscribe(_ -> show());
    model.yaml().subscribe(_ -> show());
  }

  private void typeBound(String typed) {
    if (!showing) {
      typing = true;
      complaint.setText(model.rule().typeBound(typed));
      typing = false;
    }
  }

  private void show() {
    Rule rule = model.rule().ruleProperty().get();
    List<Metric> suitable = model.rule().metrics();
    showing = true;
    remove.setDisable(!model.rule().canRemove());
    if (!metric.getItems().equals(suitable)) {
      metric.getItems().setAll(suitable);
    }
    metric.setValue(rule == null ? null : Metrics.kindOf(rule.metric()));
    metric.setDisable(rule == null || suitable.isEmpty());
    Optional<String> key = rule == null ? Optional.empty() : rule.metric().boundKey();
    if (!typing) {
      bound.setText(rule == null || key.isEmpty() ? "" : Decimals.compact(rule.bound()));
      complaint.setText("");
    }
    bound.setPromptText(model.rule().takesBound() ? key.orElse("max_abs threshold") : "");
    boundKey.setText(
        Optional.ofNullable(rule)
            .flatMap(shown -> shown.metric().bound())
            .map(found -> found.key() + (found.unit().isEmpty() ? "" : ", " + found.unit()))
            .orElse(""));
    bound.setAccessibleText(key.orElse("threshold"));
    bound.setDisable(!model.rule().takesBound());
    nonFinite.setSelected(rule != null && rule.matchNonFinite());
    nonFinite.setDisable(rule == null || !rule.metric().takesNonFinite());
    tolerate.setDisable(rule == null);
    showing = false;
  }
}
