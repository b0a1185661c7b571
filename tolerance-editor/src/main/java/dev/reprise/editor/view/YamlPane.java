package dev.reprise.editor.view;

import static java.util.stream.Collectors.joining;

import atlantafx.base.theme.Styles;
import dev.reprise.editor.model.Analysis;
import dev.reprise.editor.model.FieldRef;
import dev.reprise.editor.model.ToleranceViewModel;
import dev.reprise.editor.yaml.Replacement;
import dev.reprise.engine.compare.tolerance.Problem;
import dev.reprise.views.theme.Controls;
import java.util.Comparator;
import javafx.css.PseudoClass;
import javafx.scene.TraversalDirection;
import javafx.scene.control.Label;
import javafx.scene.control.ListCell;
import javafx.scene.control.ListView;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import org.fxmisc.flowless.VirtualizedScrollPane;
import org.fxmisc.richtext.CodeArea;
import org.fxmisc.richtext.LineNumberFactory;
import org.fxmisc.richtext.util.UndoUtils;
import org.jspecify.annotations.Nullable;

/** The file's text, with its problems underlined and listed. */
final class YamlPane extends VBox {
  private static final int PROBLEM_PIXELS = 36;

  private final ToleranceViewModel model;
  private final CodeArea area = new CodeArea();
  private final ListView<Problem> problems = new ListView<>();
  private boolean following;

  YamlPane(ToleranceViewModel model) {
    this.model = model;
    area.setId("tolerance-yaml");
    area.setAccessibleText("Tolerance file as YAML");
    area.setParagraphGraphicFactory(LineNumberFactory.get(area));
    area.setUndoManager(UndoUtils.noOpUndoManager());
    area.setWrapText(true);
    Label hint =
        new Label(
            "No rules yet, so everything is exact.\nChoose a metric above, or type YAML here.");
    hint.getStyleClass().add(Styles.TEXT_MUTED);
    area.setPlaceholder(hint);
    area.textProperty()
        .addListener(
            (_, _, typed) -> {
              if (!following) {
                model.typeYaml(typed);
              }
            });
    area.addEventFilter(KeyEvent.KEY_PRESSED, this::handleKey);
    area.addEventFilter(MouseEvent.MOUSE_PRESSED, _ -> model.endGesture());
    model.loading().subscribe(loading -> area.setEditable(!loading));
    model.yaml().subscribe(this::show);
    VirtualizedScrollPane<CodeArea> scroller = new VirtualizedScrollPane<>(area);
    scroller.setMinHeight(40);
    // The list of problems takes its room from the text, and must not cover the line being typed.
    area.heightProperty()
        .addListener(
            (_, _, _) -> {
              if (area.isFocused()) {
                area.requestFollowCaret();
              }
            });
    setVgrow(scroller, Priority.ALWAYS);
    setUpProblems();
    getChildren().addAll(scroller, problems);
    model.selectionProperty().subscribe(_ -> revealRule());
  }

  private void setUpProblems() {
    problems.setId("tolerance-problems");
    problems.setAccessibleText("Problems in the tolerance file");
    problems.managedProperty().bind(problems.visibleProperty());
    problems.setCellFactory(
        _ ->
            new ListCell<>() {
              @Override
              protected void updateItem(@Nullable Problem problem, boolean empty) {
                super.updateItem(problem, empty);
                setWrapText(true);
                setPrefWidth(0);
                setText(problem == null ? null : describe(problem));
                pseudoClassStateChanged(
                    PseudoClass.getPseudoClass("failing"),
                    problem != null && problem.severity() == Problem.Severity.ERROR);
              }
            });
    problems.setOnMouseClicked(_ -> goToProblem());
    problems.setOnKeyPressed(
        key -> {
          if (key.getCode() == KeyCode.ENTER) {
            goToProblem();
          }
        });
    Controls.copyWithKeys(
        problems,
        () -> problems.getItems().stream().map(YamlPane::describe).collect(joining("\n")));
    model
        .problemsProperty()
        .subscribe(
            found -> {
              problems
                  .getItems()
                  .setAll(found.stream().sorted(Comparator.comparing(Problem::severity)).toList());
              problems.setVisible(!found.isEmpty());
              problems.setPrefHeight(Math.min(2, found.size()) * PROBLEM_PIXELS + 4);
              problems.setMinHeight(PROBLEM_PIXELS + 4);
              highlight();
            });
  }

  private void show(String text) {
    if (!text.equals(area.getText())) {
      Replacement change = Replacement.between(area.getText(), text);
      following = true;
      area.replaceText(change.start(), change.end(), change.text());
      following = false;
      if (change.text().length() == text.length()) {
        area.moveTo(0);
      }
      area.requestFollowCaret();
    }
    highlight();
  }

  private void highlight() {
    area.setStyleSpans(0, Highlighter.spans(area.getText(), model.problemsProperty().get()));
  }

  private void revealRule() {
    FieldRef ref = model.selectionProperty().get();
    Analysis analysis = model.analysisProperty().get();
    int line = ref == null || analysis == null || area.isFocused() ? 0 : analysis.line(ref);
    if (line > 0 && line <= area.getParagraphs().size()) {
      area.showParagraphInViewport(line - 1);
    }
  }

  private void goToProblem() {
    Problem problem = problems.getSelectionModel().getSelectedItem();
    if (problem != null) {
      area.moveTo(Highlighter.offset(area.getText(), problem));
      area.requestFollowCaret();
      area.requestFocus();
    }
  }

  /** YAML has no use for tabs, so Tab moves the focus, and Enter keeps the indentation. */
  private void handleKey(KeyEvent key) {
    KeyCode code = key.getCode();
    if (code.isNavigationKey() || code.isWhitespaceKey() || key.isShortcutDown()) {
      model.endGesture();
    }
    if (code == KeyCode.TAB && !key.isShortcutDown()) {
      area.requestFocusTraversal(
          key.isShiftDown() ? TraversalDirection.PREVIOUS : TraversalDirection.NEXT);
      key.consume();
    } else if (code == KeyCode.ENTER && area.isEditable()) {
      String before = area.getText(area.getCurrentParagraph()).substring(0, area.getCaretColumn());
      area.replaceSelection("\n" + " ".repeat(before.length() - before.stripLeading().length()));
      area.requestFollowCaret();
      key.consume();
    }
  }

  private static String describe(Problem problem) {
    String kind =
        switch (problem.severity()) {
          case ERROR -> "Error";
          case WARNING -> "Warning";
          case PORTABILITY -> "Note";
        };
    return kind
        + (problem.line() == 0 ? "" : " at " + problem.line() + ":" + problem.column())
        + ": "
        + problem.message();
  }
}
