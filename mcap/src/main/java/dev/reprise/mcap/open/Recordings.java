package dev.reprise.mcap.open;

import dev.reprise.mcap.block.BlockRecording;
import dev.reprise.mcap.block.Bundle;
import dev.reprise.mcap.block.Part;
import dev.reprise.mcap.io.InputFile;
import dev.reprise.mcap.recording.Recording;
import dev.reprise.mcap.recording.RecordingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** The way to open a recording. */
public final class Recordings {
  private Recordings() {}

  /**
   * Opens an MCAP file of any name, a rosbag2 folder, or such a folder's metadata.yaml. A damaged
   * recording opens as far as it can: see {@link RecordingInfo#damage}.
   *
   * @throws RecordingException if nothing of it can be read
   */
  public static Recording open(Path path) {
    if (Files.isDirectory(path)) {
      return BagFolder.open(path, BagMetadata.read(metadataIn(path)));
    }
    if (path.endsWith(BagMetadata.FILE_NAME)) {
      return BagFolder.open(path, BagMetadata.read(path));
    }
    List<String> warnings = BagFolder.loneFileWarnings(path);
    Part part = PartFiles.open(path);
    return new BlockRecording(
        new Bundle(path, part.info().container(), List.of(), warnings, null), List.of(part));
  }

  private static Path metadataIn(Path folder) {
    Path metadata = folder.resolve(BagMetadata.FILE_NAME);
    if (Files.exists(metadata)) {
      return metadata;
    }
    List<String> names = BagFolder.mcapNames(folder);
    throw new RecordingException(
        names.isEmpty()
            ? folder
                + " is a folder with no recording: it has no metadata.yaml and no MCAP file. Name"
                + " an MCAP file or a rosbag2 folder."
            : "%s has no metadata.yaml, so it is not a finished rosbag2 folder. Name one of its files, such as %s, or run \"ros2 bag reindex\"."
                .formatted(folder, folder.resolve(names.getFirst())));
  }

  /**
   * Whether the path is meant as a recording, sound or not, including the kinds that {@link #open}
   * refuses by name. Magic bytes that other files share count only with a recording's extension.
   * Never throws.
   */
  public static boolean looksLikeRecording(Path path) {
    try {
      if (Files.isDirectory(path)) {
        return BagMetadata.isAt(path.resolve(BagMetadata.FILE_NAME));
      }
      if (path.endsWith(BagMetadata.FILE_NAME)) {
        return BagMetadata.isAt(path);
      }
      try (InputFile file = InputFile.open(path)) {
        return switch (FileKind.of(file)) {
          case MCAP, MCAP_AS_TEXT, ROS1_BAG -> true;
          case SQLITE, ZSTD, LFS_POINTER ->
              path.toString().matches("(?is).*\\.(mcap|db3|bag)(\\.zstd)?");
          case OTHER -> false;
        };
      }
    } catch (RecordingException _) {
      return false;
    }
  }
}
