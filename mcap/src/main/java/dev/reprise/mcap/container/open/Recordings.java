package dev.reprise.mcap.container.open;

import dev.reprise.mcap.container.Recording;
import dev.reprise.mcap.container.RecordingException;
import dev.reprise.mcap.container.io.InputFile;
import java.nio.file.Files;
import java.nio.file.Path;

/** Opens a recording in any supported container. */
public final class Recordings {
  private Recordings() {}

  /**
   * Opens an MCAP, .db3 or ROS 1 bag file of any name, plain or compressed with zstd, a rosbag2
   * folder, or such a folder's metadata.yaml. A damaged recording opens as far as it can: see
   * {@link RecordingInfo#damage}.
   *
   * @throws RecordingException if nothing of it can be read
   */
  public static Recording open(Path path) {
    if (Files.isDirectory(path)) {
      Path metadata = path.resolve(BagMetadata.FILE_NAME);
      return Files.exists(metadata)
          ? BagFolder.open(path, BagMetadata.read(metadata))
          : BagFolder.openUnfinished(path);
    }
    if (path.endsWith(BagMetadata.FILE_NAME)) {
      return BagFolder.open(path, BagMetadata.read(path));
    }
    return SingleFile.open(path);
  }

  /**
   * Whether the path is meant as a recording, sound or not, including the kinds that {@link #open}
   * refuses by name. Magic bytes that other files share count only with a recording's extension.
   * Never throws.
   */
  public static boolean looksLikeRecording(Path path) {
    try {
      if (Files.isDirectory(path)) {
        Path metadata = path.resolve(BagMetadata.FILE_NAME);
        return Files.exists(metadata) ? BagMetadata.isAt(metadata) : FolderListing.areOneBag(path);
      }
      if (path.endsWith(BagMetadata.FILE_NAME)) {
        return BagMetadata.isAt(path);
      }
      try (InputFile file = InputFile.open(path)) {
        return switch (FileKind.of(file)) {
          case MCAP, MCAP_AS_TEXT, ROS1_BAG -> true;
          case SQLITE, ZSTD, LFS_POINTER ->
              path.toString().matches("(?is).*\\.(mcap|db3|bag)(\\.zstd?)?");
          case OTHER -> false;
        };
      }
    } catch (RecordingException _) {
      return false;
    }
  }
}
