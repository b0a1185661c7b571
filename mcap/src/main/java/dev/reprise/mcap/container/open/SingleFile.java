package dev.reprise.mcap.container.open;

import dev.reprise.mcap.container.Recording;
import dev.reprise.mcap.container.RecordingException;
import dev.reprise.mcap.container.block.BlockRecording;
import dev.reprise.mcap.container.block.Part;
import dev.reprise.mcap.container.block.RecordingExtras;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/**
 * Opens a file that the user named directly, taking account of the rosbag2 folder that it may lie
 * in.
 */
final class SingleFile {
  private SingleFile() {}

  static Recording open(Path file) {
    Optional<BagMetadata> bag = bagListing(file);
    List<String> warnings = bag.map(found -> splitWarnings(file, found.files())).orElse(List.of());
    Part part = PartFiles.open(file);
    Recording stored =
        new BlockRecording(
            new RecordingExtras(file, part.info().container(), List.of(), warnings, null),
            List.of(part));
    if (bag.isEmpty()) {
      return ZstdMessages.ifDeclaredWithin(stored);
    }
    return bag.get().compressesMessages() ? new ZstdMessages(stored) : stored;
  }

  private static Optional<BagMetadata> bagListing(Path file) {
    Path metadataPath = file.resolveSibling(BagMetadata.FILE_NAME);
    if (!Files.isRegularFile(metadataPath)) {
      return Optional.empty();
    }
    try {
      return Optional.of(BagMetadata.read(metadataPath)).filter(bag -> bag.files().contains(file));
    } catch (RecordingException _) {
      // Users open a single file to get round a broken metadata.yaml, so that must not fail here.
      return Optional.empty();
    }
  }

  private static List<String> splitWarnings(Path file, List<Path> files) {
    return files.size() < 2
        ? List.of()
        : List.of(
            "%s is part %s of %s of a split bag. Open its folder to read all of it; topics sent once, such as /tf_static, may be in another part."
                .formatted(file, files.indexOf(file) + 1, files.size()));
  }
}
