package dev.reprise.mcap.container.open;

import dev.reprise.mcap.container.io.FileWindow;
import dev.reprise.mcap.container.io.InputFile;
import dev.reprise.mcap.container.io.NativeBuffer;
import dev.reprise.mcap.container.mcap.Chunks;
import dev.reprise.mcap.container.mcap.FileRecords;
import dev.reprise.mcap.container.mcap.Mcap;
import dev.reprise.mcap.container.mcap.McapRecord;
import dev.reprise.mcap.container.mcap.MemoryRecords;
import java.nio.file.Path;
import java.util.function.Consumer;

/** Streams every record of a file, with each chunk replaced by its content. */
final class AllRecords {
  private AllRecords() {}

  static void forEach(Path path, Consumer<McapRecord> action) {
    try (InputFile file = InputFile.open(path);
        NativeBuffer buffer = new NativeBuffer();
        NativeBuffer unpacked = new NativeBuffer()) {
      FileRecords records =
          new FileRecords(
              new FileWindow(file, buffer, file.sizeBytes() - Mcap.MAGIC_BYTES), Mcap.MAGIC_BYTES);
      while (records.next()) {
        McapRecord record = records.parse();
        if (record instanceof McapRecord.Chunk chunk) {
          MemoryRecords inner =
              new MemoryRecords(Chunks.unpack(chunk, unpacked, records.place()), records.place());
          while (inner.next()) {
            action.accept(inner.parse());
          }
        } else {
          action.accept(record);
        }
      }
    }
  }
}
