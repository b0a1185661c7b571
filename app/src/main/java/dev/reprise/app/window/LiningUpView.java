package dev.reprise.app.window;

import static java.util.Objects.requireNonNull;

import dev.reprise.app.session.LiningUpViewModel;
import dev.reprise.app.session.PairingOption;
import dev.reprise.engine.base.text.Printable;
import dev.reprise.engine.base.text.Shell;
import dev.reprise.engine.candidate.recording.DiffRequest.PairBy;
import dev.reprise.views.theme.Controls;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import javafx.beans.value.ObservableValue;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.CheckBox;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Label;
import javafx.scene.control.ScrollPane;
import javafx.scene.control.TextField;
import javafx.scene.control.ToggleButton;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.VBox;
import org.controlsfx.control.SegmentedButton;

/** Every pairing option of {@code bag diff}, showing the values that are in force. */
final class LiningUpView extends ScrollPane {
  private static final String RUN_START = "Each run's start";

  private final LiningUpViewModel model;
  private final Form form = new Form();
  private final List<Runnable> refreshes = new ArrayList<>();

  LiningUpView(LiningUpViewModel model, ObservableValue<Boolean> showing) {
    this.model = model;
    form.heading("Pair frames");
    form.row("By", pairBy());
    form.row("Align on", alignOn());
    field("Offset (s)", PairingOption.OFFSET, "0", "Added to the candidate's times");
    field("Window (s)", PairingOption.WINDOW, "0.1", "How far apart paired frames may be");

    form.heading("Frames with no partner");
    check("Only where both runs overlap", PairingOption.OVERLAP_ONLY);
    field(
        "Allow (%)",
        PairingOption.ALLOW_UNPAIRED, "0", "The share of each topic that may go unpaired");
    form.heading("What is compared");
    field("Topics", PairingOption.TOPICS, "All, or /odom, /tf*", "Names or patterns, with commas");
    field("Except", PairingOption.EXCLUDE, "None, or /rosout", "Names or patterns, with commas");
    field("Renamed", PairingOption.MAP, "/old=/new", "The baseline's name = the candidate's");
    field("Match by", PairingOption.MATCH_BY, "objects=id", "An array = the key of its elements");
    check("Equal values need equal bytes", PairingOption.STRICT_BYTES);

    Label flags = Controls.label("", "flags");
    flags.setId("pairing-flags");
    flags.setWrapText(true);
    flags
        .textProperty()
        .bind(
            model
                .requestProperty()
                .map(request -> requireNonNull(request).flags())
                .map(
                    given ->
                        given.isEmpty()
                            ? "Every topic, by position"
                            : Printable.line(Shell.command(given))));
    Button reset = new Button("Reset");
    reset.setMinWidth(USE_PREF_SIZE);
    reset.setOnAction(_ -> model.reset());
    BorderPane inForce = new BorderPane(flags, null, reset, null, null);
    BorderPane.setAlignment(flags, Pos.CENTER_LEFT);
    VBox options =
        new VBox(
            6,
            Controls.label("In force", "form-heading"),
            inForce,
            Form.remark("Shift+drag in the timeline moves the candidate."),
            Form.problem(model.problemProperty()),
            form);
    options.getStyleClass().add("form");
    Label idle =
        Controls.label(
            "Lining up is for two recordings. Choose Compare with a recording.", "remark");
    idle.setWrapText(true);
    setFitToWidth(true);
    model.requestProperty().subscribe(request -> setContent(request == null ? idle : options));
    model.requestProperty().subscribe(this::refresh);
    showing.subscribe(this::refresh);
  }

  private void refresh() {
    refreshes.forEach(Runnable::run);
  }

  private Node pairBy() {
    SegmentedButton methods = new SegmentedButton();
    for (PairBy method : PairBy.values()) {
      ToggleButton button = new ToggleButton(method.name().toLowerCase(Locale.ROOT));
      button.setId("pair-by-" + button.getText());
      button.setMinWidth(USE_PREF_SIZE);
      button.setOnAction(
          _ -> {
            model.set(PairingOption.PAIR_BY, method.name());
            refresh();
          });
      refreshes.add(
          () -> button.setSelected(model.text(PairingOption.PAIR_BY).equals(method.name())));
      methods.getButtons().add(button);
    }
    // In a toggle group, the arrow keys would select a button without acting.
    methods.setToggleGroup(null);
    methods.setFocusTraversable(false);
    return methods;
  }

  private Node alignOn() {
    ComboBox<String> topics = new ComboBox<>();
    topics.setId("align-on");
    topics.setMaxWidth(Double.MAX_VALUE);
    topics.setPrefWidth(0);
    Runnable fill =
        () -> {
          String now = model.text(PairingOption.ALIGN_ON);
          List<String> choices =
              Stream.concat(Stream.of(RUN_START), model.topics().stream()).toList();
          if (!choices.equals(topics.getItems())) {
            topics.getItems().setAll(choices);
          }
          topics.setValue(now.isEmpty() ? RUN_START : now);
        };
    topics.setOnShowing(_ -> fill.run());
    topics.setOnAction(
        _ -> {
          String chosen = topics.getValue();
          if (chosen != null && topics.isFocused()) {
            model.set(PairingOption.ALIGN_ON, chosen.equals(RUN_START) ? "" : chosen);
          }
        });
    refreshes.add(fill);
    return topics;
  }

  private void field(String name, PairingOption option, String prompt, String meaning) {
    TextField field = Form.field(prompt, typed -> model.set(option, typed));
    field.setId("pairing-" + option.name().toLowerCase(Locale.ROOT));
    field.setTooltip(new Tooltip(meaning));
    refreshes.add(() -> field.setText(model.text(option)));
    form.row(name, field);
  }

  private void check(String name, PairingOption option) {
    CheckBox box = new CheckBox(name);
    box.setOnAction(_ -> model.set(option, String.valueOf(box.isSelected())));
    refreshes.add(() -> box.setSelected(Boolean.parseBoolean(model.text(option))));
    form.wide(box);
  }
}
