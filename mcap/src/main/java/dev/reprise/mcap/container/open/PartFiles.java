package dev.reprise.mcap.container.open;

import dev.reprise.mcap.container.RecordingException;
import dev.reprise.mcap.container.block.Part;
import dev.reprise.mcap.container.db3.Db3File;
import dev.reprise.mcap.container.io.InputFile;
import dev.reprise.mcap.container.io.LittleEndian;
import dev.reprise.mcap.container.mcap.Mcap;
import dev.reprise.mcap.container.mcap.read.McapFile;
import dev.reprise.mcap.container.rosbag.Ros1Bag;
import java.lang.foreign.MemorySegment;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;

/** Opens one file with the reader of its container, or says why there is none. */
final class PartFiles {
  private static final int LINE_END_SAMPLE_BYTES = 64 << 10;
  private static final String CONVERTED =
      "is an MCAP file that was converted as text, which changed its line ends or other bytes. Copy"
          + " it again as binary; for Git, add \"*.mcap binary\" to .gitattributes.";

  private PartFiles() {}

  static Part open(Path path) {
    return open(InputFile.open(path));
  }

  /** Takes over the file. */
  static Part open(InputFile file) {
    try {
      return switch (FileKind.of(file)) {
        case MCAP -> openMcap(file);
        case MCAP_AS_TEXT -> throw refusal(file, CONVERTED);
        case ROS1_BAG -> Ros1Bag.open(file);
        case SQLITE -> Db3File.open(file);
        case ZSTD -> ZstdFile.open(file);
        case LFS_POINTER ->
            throw refusal(
                file,
                "is a Git LFS pointer, not the recording itself. Fetch that with \"git lfs"
                    + " pull\".");
        case OTHER ->
            throw refusal(
                file,
                file.sizeBytes() == 0
                    ? "is empty (0 bytes). Copy it or record it again."
                    : "is not a recording: it does not start as an MCAP, .db3, .bag or zstd file"
                        + " does. Name one of those or a rosbag2 folder.");
      };
    } catch (RuntimeException e) {
      file.close();
      throw e;
    }
  }

  private static Part openMcap(InputFile file) {
    Part part = McapFile.open(file);
    if (part.info().damage() != null && hasOnlyCrLf(file)) {
      throw refusal(file, CONVERTED);
    }
    return part;
  }

  /** Turning LF into CRLF spares both magics, and leaves no lone LF between them. */
  private static boolean hasOnlyCrLf(InputFile file) {
    long innerBytes = file.sizeBytes() - 2 * Mcap.MAGIC_BYTES;
    if (innerBytes <= 0
        || MemorySegment.ofArray(file.bytes(Mcap.MAGIC_BYTES + innerBytes, Mcap.MAGIC_BYTES))
                .get(LittleEndian.LONG, 0)
            != Mcap.MAGIC) {
      return false;
    }
    String sample =
        new String(
            file.bytes(Mcap.MAGIC_BYTES, (int) Math.min(innerBytes, LINE_END_SAMPLE_BYTES)),
            StandardCharsets.ISO_8859_1);
    // The magic of a file that was appended or attached is no evidence.
    return sample.replace("MCAP0\r\n", "").contains("\r\n")
        && !sample.replace("\r\n", "").contains("\n");
  }

  private static RecordingException refusal(InputFile file, String reason) {
    return new RecordingException(file.path() + " " + reason);
  }
}
