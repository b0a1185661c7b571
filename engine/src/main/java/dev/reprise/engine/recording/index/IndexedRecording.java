package dev.reprise.engine.recording.index;

import dev.reprise.engine.base.RunControl;
import dev.reprise.mcap.container.Recording;
import dev.reprise.mcap.container.open.Recordings;
import dev.reprise.mcap.encoding.Decoders;
import dev.reprise.mcap.schema.TypeCatalog;
import java.nio.file.Path;

/** An open recording with all that is needed to jump to any frame and decode it. */
public record IndexedRecording(Recording recording, FrameIndex index, Decoders decoders)
    implements AutoCloseable {

  /** Reads the whole recording. */
  public static IndexedRecording open(Path path, TypeCatalog types, RunControl control) {
    return of(Recordings.open(path), types, control);
  }

  /**
   * As {@link #open}, for a recording that is already open. It takes ownership of the recording,
   * even if it throws.
   */
  public static IndexedRecording of(Recording recording, TypeCatalog types, RunControl control) {
    try {
      return new IndexedRecording(
          recording, FrameIndex.of(recording, control), Decoders.of(recording, types));
    } catch (RuntimeException | Error failure) {
      recording.close();
      throw failure;
    }
  }

  @Override
  public void close() {
    index.close();
    recording.close();
  }
}
