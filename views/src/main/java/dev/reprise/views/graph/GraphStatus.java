package dev.reprise.views.graph;

import dev.reprise.engine.compare.verdict.TopicResult;
import dev.reprise.views.model.Mark;
import dev.reprise.views.theme.Glyphs;
import dev.reprise.views.theme.Palette;
import java.util.Locale;
import javafx.geometry.VPos;
import javafx.scene.canvas.GraphicsContext;
import javafx.scene.text.TextAlignment;
import org.jspecify.annotations.Nullable;

/** What the verdict says of a whole topic or node, worst first. */
enum GraphStatus {
  FAILED("failed", "✕"),
  SCHEDULE("schedule diverged", Mark.CAUSE),
  CAUSE("cause", Mark.CAUSE),
  /** In a comparison without steps, which cannot tell cause from effect. */
  DIFFERS("differs", Mark.CAUSE),
  DOWNSTREAM("downstream", Mark.DOWNSTREAM),
  TOLERATED("within tolerance", Mark.TOLERATED),
  /** It differs in the order of its elements, or in its encoding. */
  SAME_VALUES("same values", Mark.TOLERATED),
  PASSED("passed", "✓"),
  NOT_COMPARED("not compared", "–"),
  NOT_JUDGED("", "");

  private final String words;
  private final String sign;
  private final @Nullable Mark mark;

  GraphStatus(String words, String sign) {
    this.words = words;
    this.sign = sign;
    mark = null;
  }

  GraphStatus(String words, Mark mark) {
    this.words = words;
    this.mark = mark;
    sign = "";
  }

  static GraphStatus ofTopic(@Nullable TopicResult result) {
    if (result == null) {
      return NOT_COMPARED;
    }
    if (!result.passed()) {
      return result.first() == null ? FAILED : result.first().mayBeCause() ? CAUSE : DOWNSTREAM;
    }
    if (result.pairedFrames() == 0 || result.everyFieldIgnored()) {
      return NOT_COMPARED;
    }
    if (result.passedExactly()) {
      return PASSED;
    }
    return result.fields().changed().isEmpty()
            && result.marks().unpairedFrames() == 0
            && result.fields().schemaChanges().isEmpty()
        ? SAME_VALUES
        : TOLERATED;
  }

  /** Of the frames that one node wrote, where others write the topic too. */
  static GraphStatus ofWriter(@Nullable TopicResult result, @Nullable String node) {
    if (result == null
        || result.passed()
        || node == null
        || result.first() == null
        || result.first().frame().node() == null) {
      return ofTopic(result);
    }
    return result
        .divergences()
        .filter(first -> node.equals(first.frame().node()))
        .map(first -> first.mayBeCause() ? CAUSE : DOWNSTREAM)
        .findFirst()
        .orElse(NOT_COMPARED);
  }

  String words() {
    return words;
  }

  String styleClass() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  /** The timeline's shape where there is one, and else a sign. */
  void draw(GraphicsContext graphics, Palette palette, double x, double y) {
    if (mark != null) {
      Glyphs.draw(graphics, palette, mark, x, y);
    } else {
      graphics.setFill(
          this == FAILED
              ? palette.cause()
              : this == PASSED ? palette.tolerated() : palette.mutedText());
      graphics.setTextAlign(TextAlignment.CENTER);
      graphics.setTextBaseline(VPos.CENTER);
      graphics.fillText(sign, x, y);
    }
  }
}
