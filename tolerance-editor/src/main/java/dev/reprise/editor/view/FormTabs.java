package dev.reprise.editor.view;

import dev.reprise.editor.model.EntryKind;
import dev.reprise.editor.model.FieldRef;
import dev.reprise.editor.model.ToleranceViewModel;
import dev.reprise.views.theme.NameLabel;
import java.util.Locale;
import java.util.function.ObjLongConsumer;
import javafx.scene.Node;
import javafx.scene.control.ToggleButton;
import javafx.scene.control.ToggleGroup;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import org.controlsfx.control.SegmentedButton;

/** The three forms under the field tree: the selected field's rule, matching, and checks. */
final class FormTabs extends BorderPane {
  private final ToggleGroup tabs = new ToggleGroup();

  FormTabs(ToleranceViewModel model, ObjLongConsumer<FieldRef> showFrame) {
    ErrorPlot plot = new ErrorPlot(model, showFrame);
    VBox.setVgrow(plot, Priority.ALWAYS);
    NameLabel title = new NameLabel();
    title.getStyleClass().add("rule-title");
    title.setMaxWidth(Double.MAX_VALUE);

    model
        .selectionProperty()
        .subscribe(
            ref ->
                title.setName(
                    ref == null
                        ? "Select a field"
                        : ref.field().isEmpty() ? ref.topic() : ref.field()));
    HBox.setHgrow(title, Priority.ALWAYS);
    ToggleButton rule = tab("Rule", new VBox(new RulePane(model), plot));
    SegmentedButton choice =
        new SegmentedButton(
            rule,
            tab(
                "Matching",
                new EntryPane(
                    model,
                    "tolerance-matching",
                    EntryKind.MATCHING,
                    "Say which elements of an array, or which frames of a topic, go with which.")),
            tab(
                "Checks",
                new EntryPane(
                    model,
                    "tolerance-checks",
                    EntryKind.CHECKING,
                    "A check needs no baseline. Add a signal, then a condition on it.")));
    choice.setToggleGroup(tabs);
    choice.setMinWidth(USE_PREF_SIZE);
    choice.setFocusTraversable(false);
    HBox bar = new HBox(title, choice);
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

  private ToggleButton tab(String name, Node form) {
    ToggleButton tab = new ToggleButton(name);
    tab.setId("tolerance-tab-" + name.toLowerCase(Locale.ROOT));

    tab.setMinWidth(USE_PREF_SIZE);
    tab.setToggleGroup(tabs);
    tab.setUserData(form);
    return tab;
  }
}
