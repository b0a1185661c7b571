package dev.reprise.views.verdict;

import dev.reprise.engine.base.text.Printable;
import dev.reprise.engine.workspace.git.CodeDiff;
import dev.reprise.views.theme.Controls;
import dev.reprise.views.theme.Palette;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.Label;
import javafx.scene.control.OverrunStyle;
import javafx.scene.control.ScrollPane;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.VBox;
import org.controlsfx.control.PopOver;

/**
 * A node's edits: each file as a link that opens it, its first changed lines, and all on demand.
 */
final class DiffPane extends VBox {
  private static final int FILES_SHOWN = 3;
  private static final int LINES_SHOWN = 4;
  private static final int LINE_CHARS = 160;

  DiffPane(CodeDiff diff, Consumer<String> open) {
    getStyleClass().add("code-diff");
    for (CodeDiff.FileDiff file : diff.files().stream().limit(FILES_SHOWN).toList()) {
      List<CodeDiff.Line> changed =
          file.lines().stream()
              .filter(line -> line.kind() != CodeDiff.Kind.CONTEXT && !line.text().isBlank())
              .toList();
      Hyperlink link =
          Controls.link(
              Printable.line(file.name().substring(file.name().lastIndexOf('/') + 1))
                  + (changed.isEmpty() ? "" : ":" + changed.getFirst().number()),
              () -> open.accept(file.name()));
      link.setTextOverrun(OverrunStyle.LEADING_ELLIPSIS);
      link.setTooltip(new Tooltip("Open " + Printable.line(file.name())));
      getChildren().add(link);
      changed.stream().limit(LINES_SHOWN).forEach(line -> getChildren().add(excerpt(line)));
    }
    if (diff.files().stream().anyMatch(file -> !file.lines().isEmpty())) {
      getChildren().add(Controls.link("Whole diff", () -> showWhole(diff)));
    }
    if (!diff.note().isEmpty()) {
      getChildren().add(FindingCard.wrapped(diff.note(), "finding-where"));
    }
  }

  private static Label excerpt(CodeDiff.Line line) {
    Label label = FindingCard.wrapped("", styleClass(line));
    // In a monospaced font the hair spaces that help other text to wrap would look like code.
    label.setText(sign(line) + Printable.line(Printable.cut(line.text().strip(), LINE_CHARS)));
    return label;
  }

  private void showWhole(CodeDiff diff) {
    VBox lines = new VBox();
    for (CodeDiff.FileDiff file : diff.files()) {
      lines.getChildren().add(Controls.label(Printable.line(file.name()), "diff-file"));
      for (CodeDiff.Line line : file.lines()) {
        String number = line.kind() == CodeDiff.Kind.REMOVED ? "" : String.valueOf(line.number());
        Label label =
            Controls.label(
                String.format(
                    Locale.ROOT,
                    "%4s %s%s",
                    number,
                    sign(line),
                    Printable.line(Printable.cut(line.text(), LINE_CHARS))),
                styleClass(line));
        label.setMaxWidth(Double.MAX_VALUE);
        lines.getChildren().add(label);
      }
    }
    ScrollPane scroll = new ScrollPane(lines);
    scroll.setId("whole-diff");
    scroll.setMaxSize(860, 480);
    scroll.getStylesheets().add(Palette.viewsStylesheet());
    PopOver popOver = new PopOver(scroll);
    popOver.getRoot().getStylesheets().add(Palette.viewsStylesheet());
    popOver.setDetachable(false);
    // Without a compositor, X11 fills the room around an arrow or a shadow with white.
    popOver.setArrowSize(0);
    popOver.setCornerRadius(0);
    popOver.setAnimated(false);
    popOver.show(this);
  }

  private static String sign(CodeDiff.Line line) {
    return switch (line.kind()) {
      case CONTEXT -> "  ";
      case REMOVED -> "−\u00a0";
      case ADDED -> "+\u00a0";
    };
  }

  private static String styleClass(CodeDiff.Line line) {
    return "diff-" + line.kind().name().toLowerCase(Locale.ROOT);
  }
}
