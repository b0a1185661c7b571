package dev.reprise.views.model;

import java.util.Objects;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.ReadOnlyObjectWrapper;
import org.jspecify.annotations.Nullable;

/** The one selection that every view follows: a frame or a fire, and a field and byte in it. */
public final class SharedSelection {
  private final ReadOnlyObjectWrapper<@Nullable EventRef> event = new ReadOnlyObjectWrapper<>();
  private final ReadOnlyObjectWrapper<FrameLocation> location =
      new ReadOnlyObjectWrapper<>(FrameLocation.NONE);

  private final ReadOnlyObjectWrapper<@Nullable String> wantedField = new ReadOnlyObjectWrapper<>();

  /** Set for a moment by {@link #select(EventRef, String)}, for whoever reads the frames. */
  public ReadOnlyObjectProperty<@Nullable String> wantedFieldProperty() {
    return wantedField.getReadOnlyProperty();
  }

  public ReadOnlyObjectProperty<@Nullable EventRef> eventProperty() {
    return event.getReadOnlyProperty();
  }

  public ReadOnlyObjectProperty<FrameLocation> locationProperty() {
    return location.getReadOnlyProperty();
  }

  public @Nullable EventRef event() {
    return event.get();
  }

  public FrameLocation location() {
    return location.get();
  }

  public void select(@Nullable EventRef chosen) {
    if (!Objects.equals(chosen, event.get())) {
      event.set(chosen);
    }
  }

  /**
   * Also points at the value in a field that differs most, once the frames are read.
   *
   * @param field a path, with or without indexes
   */
  public void select(EventRef chosen, String field) {
    select(chosen);
    wantedField.set(field);
    wantedField.set(null);
  }

  public void point(FrameLocation chosen) {
    location.set(chosen);
  }

  /** Moves along the selected lane, and stays put at its ends. */
  public void stepBy(int events) {
    EventRef from = event.get();
    EventRef to =
        from == null ? null : EventRef.at(from.lane(), from.side(), (long) from.index() + events);
    if (to != null) {
      event.set(to);
    }
  }
}
