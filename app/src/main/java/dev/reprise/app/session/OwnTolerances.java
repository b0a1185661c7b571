package dev.reprise.app.session;

import dev.reprise.editor.model.ToleranceViewModel;
import dev.reprise.engine.compare.tolerance.NearbyTolerances;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * Gives the editor each recording's own tolerance file, so that the window judges as {@code
 * --verify} does. A file that the user chose, and unsaved edits, stay.
 */
final class OwnTolerances {
  private final ToleranceViewModel editor;
  private boolean exact;

  /** The file that was last put in the editor because it was a recording's own. */
  private @Nullable Path opened;

  OwnTolerances(ToleranceViewModel editor) {
    this.editor = editor;
  }

  /** For as long as the window is open. */
  void leaveUnused() {
    exact = true;
  }

  /**
   * @param recording null where two recordings are compared, which have no file of their own
   * @throws RepriseException if it has two such files
   */
  void follow(@Nullable Path recording) {
    Path held = editor.fileProperty().get();
    if (exact || editor.dirtyProperty().get() || (held != null && !isOpened(held))) {
      return;
    }
    Path own = recording == null ? null : NearbyTolerances.own(recording.toAbsolutePath());
    opened = own == null ? null : own.normalize();
    if (own != null && (held == null || !isOpened(held))) {
      editor.open(own);
    } else if (own == null && held != null) {
      editor.openText("");
    }
  }

  private boolean isOpened(Path file) {
    return file.toAbsolutePath().normalize().equals(opened);
  }
}
