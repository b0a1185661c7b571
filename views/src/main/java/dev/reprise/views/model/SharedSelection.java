package dev.reprise.views.model;

import java.util.Objects;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.ReadOnlyObjectWrapper;
import org.jspecify.annotations.Nullable;

/** The one selection that every view follows: a frame or a fire, and a field and byte in it. */
public final class SharedSelection {
  private final ReadOnlyObjectWrapper<@Nullable Pick> pick = new ReadOnlyObjectWrapper<>();
  private final ReadOnlyObjectWrapper<Spot> spot = new ReadOnlyObjectWrapper<>(Spot.NONE);

  public ReadOnlyObjectProperty<@Nullable Pick> pickProperty() {
    return pick.getReadOnlyProperty();
  }

  public ReadOnlyObjectProperty<Spot> spotProperty() {
    return spot.getReadOnlyProperty();
  }

  public @Nullable Pick pick() {
    return pick.get();
  }

  public Spot spot() {
    return spot.get();
  }

  public void select(@Nullable Pick chosen) {
    if (!Objects.equals(chosen, pick.get())) {
      pick.set(chosen);
    }
  }

  public void point(Spot chosen) {
    spot.set(chosen);
  }

  /** Moves along the selected lane, and stays put at its ends. */
  public void stepBy(int events) {
    Pick from = pick.get();
    Pick to = from == null ? null : Pick.at(from.lane(), from.side(), (long) from.index() + events);
    if (to != null) {
      pick.set(to);
    }
  }
}
