package dev.reprise.views.verdict;

import dev.reprise.engine.base.text.Printable;
import dev.reprise.views.model.Finding;
import dev.reprise.views.model.Wording;
import dev.reprise.views.model.Worst;
import dev.reprise.views.theme.Controls;
import dev.reprise.views.theme.NameLabel;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.Label;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** One finding: what is wrong, what changed, where it is worst, and the details on demand. */
final class FindingCard extends VBox {
  private static final int MOST_CHARS = 400;

  /**
   * @param changes what changed, or empty
   * @param diff null where there is none to show
   */
  FindingCard(
      Finding finding,
      String changes,
      @Nullable DiffPane diff,
      boolean expanded,
      Runnable goToWorst,
      Runnable toggleDetails) {
    super(3);
    getChildren()
        .addAll(
            new NameLabel(finding.title(), "finding-title"),
            wrapped(finding.where(), "finding-where"),
            wrapped(finding.what(), "finding-what"));

    if (!changes.isEmpty()) {
      getChildren().add(wrapped(changes, "finding-change"));
    }
    if (diff != null) {
      getChildren().add(diff);
    }
    Worst worst = finding.worst();
    if (worst != null) {
      Hyperlink link = Controls.link(shown("Worst: " + worst.words()), goToWorst);
      link.getStyleClass().add("finding-worst");
      link.setTooltip(new Tooltip("Go to the worst frame (X)"));
      link.setWrapText(true);
      link.setMinHeight(USE_PREF_SIZE);
      link.setDisable(finding.event() == null);
      getChildren().add(link);
    }
    if (!finding.details().isEmpty()) {
      Hyperlink toggle = Controls.link(expanded ? "▾ Details" : "▸ Details", toggleDetails);
      toggle.getStyleClass().add("finding-toggle");
      toggle.setFocusTraversable(false);
      toggle.setTooltip(new Tooltip("Enter shows or hides them"));
      getChildren().add(toggle);
    }
    if (expanded) {
      finding.details().forEach(line -> getChildren().add(wrapped(line, "finding-detail")));
    }
  }

  static Label wrapped(String text, String styleClass) {
    Label label = Controls.label(shown(text), styleClass);
    label.setWrapText(true);
    label.setMinHeight(USE_PREF_SIZE);
    label.setMaxWidth(Double.MAX_VALUE);
    return label;
  }

  private static String shown(String text) {
    return Wording.breakable(Printable.block(Printable.cut(text, MOST_CHARS), ""));
  }
}
