package dev.reprise.editor.view;

import atlantafx.base.theme.Styles;
import dev.reprise.editor.model.EntryKind;
import dev.reprise.editor.model.ToleranceViewModel;
import java.util.Locale;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.OverrunStyle;
import javafx.scene.control.ToggleButton;
import javafx.scene.control.ToggleGroup;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;

/** The three forms under the field tree: the selected field's rule, matching, and checks. */
final class FormTabs extends BorderPane {
  private final ToggleGroup tabs = new ToggleGroup();

  FormTabs(ToleranceViewModel model) {
    ErrorPlot plot = new ErrorPlot(model);
    VBox.setVgrow(plot, Priority.ALWAYS);
    Label title = new Label();
    title.getStyleClass().add("rule-title");
    title.setMaxWidth(Double.MAX_VALUE);
    title.setTextOverrun(OverrunStyle.CENTER_ELLIPSIS);
    model
        .selectionProperty()
        .subscribe(ref -> title.setText(ref == null ? "Select a field" : ref.describe()));
    HBox.setHgrow(title, Priority.ALWAYS);
    ToggleButton rule = tab("Rule", Styles.LEFT_PILL, new VBox(new RulePane(model), plot));
    HBox bar =
        new HBox(
            title,
            rule,
            tab(
                "Matching",
                Styles.CENTER_PILL,
                new EntryPane(
                    model,
                    "tolerance-matching",
                    EntryKind.MATCHING,
                    "Say which elements of an array, or which frames of a topic, go with which.")),
            tab(
                "Checks",
                Styles.RIGHT_PILL,
                new EntryPane(
                    model,
                    "tolerance-checks",
                    EntryKind.CHECKING,
                    "A check needs no baseline. Add a signal, then a condition on it.")));
    bar.getStyleClass().add("form-tabs");
    setTop(bar);
    tabs.selectedToggleProperty()
        .addListener(
            (_, before, chosen) -> {
              if (chosen == null) {
                before.setSelected(true);
              } else {
                setCenter((Node) chosen.getUserData());
              }
            });
    rule.setSelected(true);
  }

  private ToggleButton tab(String name, String pill, Node form) {
    ToggleButton tab = new ToggleButton(name);
    tab.setId("tolerance-tab-" + name.toLowerCase(Locale.ROOT));
    tab.getStyleClass().add(pill);
    tab.setMinWidth(USE_PREF_SIZE);
    tab.setToggleGroup(tabs);
    tab.setUserData(form);
    return tab;
  }
}
