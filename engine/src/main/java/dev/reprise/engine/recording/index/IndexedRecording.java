package dev.reprise.engine.recording.index;

import dev.reprise.engine.base.RunControl;
import dev.reprise.mcap.container.Recording;
import dev.reprise.mcap.encoding.Decoders;
import dev.reprise.mcap.schema.TypeCatalog;

/** An open recording with all that is needed to jump to any frame and decode it. */
public record IndexedRecording(Recording recording, FrameIndex index, Decoders decoders)
    implements AutoCloseable {

  /** Reads the whole recording. It takes ownership of it, even if it throws. */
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
