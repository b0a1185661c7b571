package dev.reprise.views.tree;

import dev.reprise.engine.base.text.Phrases;
import dev.reprise.engine.base.text.Printable;
import dev.reprise.views.model.Lane;
import dev.reprise.views.model.Mark;
import dev.reprise.views.model.NodeLane;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * A row of the tree. It holds names only, so it outlives the lanes and any thread may read it.
 *
 * @param lane the topic's or node's name; for a heading, its title
 * @param field the path without indexes, or empty
 * @param count of frames, fires or entries, as shown
 * @param changed whether the field, or one inside it, differs between the runs
 */
public record Entry(
    Kind kind,
    String lane,
    String field,
    String type,
    String count,
    @Nullable Mark mark,
    boolean changed) {
  public enum Kind {
    HEADING,
    TOPIC,
    FIELD,
    NODE
  }

  boolean isOn(Lane other) {
    return kind != Kind.HEADING
        && lane.equals(other.name())
        && (kind == Kind.NODE) == (other instanceof NodeLane);
  }

  /** The same for a row before and after a new verdict. */
  List<Object> key() {
    return List.of(kind, lane, field);
  }

  String fullName() {
    return field.isEmpty() ? lane : lane + " " + field;
  }

  String description() {
    return Printable.line(
        Phrases.join(
            ", ",
            fullName(),
            type,
            count.isEmpty() || kind == Kind.HEADING
                ? count
                : count + (kind == Kind.NODE ? " fire" : " frame") + (count.equals("1") ? "" : "s"),
            mark == null ? "" : mark.name().toLowerCase(Locale.ROOT),
            changed ? "changed" : ""));
  }
}
