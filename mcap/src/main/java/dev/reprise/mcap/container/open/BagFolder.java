package dev.reprise.mcap.container.open;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.reprise.mcap.container.Recording;
import dev.reprise.mcap.container.RecordingException;
import dev.reprise.mcap.container.block.BlockRecording;
import dev.reprise.mcap.container.block.Part;
import dev.reprise.mcap.container.block.RecordingExtras;
import dev.reprise.mcap.container.io.DamageException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Opens a rosbag2 folder as one recording, and holds it to its metadata.yaml. */
final class BagFolder {
  private BagFolder() {}

  /**
   * @param named the folder or its metadata file, as the user gave it
   */
  static Recording open(Path named, BagMetadata metadata) {
    List<Part> parts = new ArrayList<>();
    try {
      String damage = openParts(metadata.path(), metadata.files(), parts);
      List<Path> otherFiles =
          new ArrayList<>(metadata.files().subList(parts.size(), metadata.files().size()));
      otherFiles.add(metadata.path());
      List<String> unlisted = unlisted(metadata);
      damage = damage != null ? damage : countMismatch(metadata, parts);
      damage = damage != null ? damage : unlistedPart(metadata, unlisted);
      Recording stored =
          new BlockRecording(
              new RecordingExtras(
                  named,
                  container(metadata.files(), parts),
                  otherFiles,
                  unlisted.stream()
                      .map(
                          name ->
                              "%s is not listed in %s and was left out."
                                  .formatted(name, metadata.path()))
                      .toList(),
                  damage),
              parts);
      return metadata.compressesMessages() ? new ZstdMessages(stored) : stored;
    } catch (RuntimeException e) {
      parts.forEach(Part::close);
      throw e;
    }
  }

  /** Opens a bag with no metadata.yaml. A recorder writes that last, so files may be missing. */
  static Recording openUnfinished(Path folder) {
    List<Path> files = FolderListing.ofOneBag(folder);
    List<Part> parts = new ArrayList<>();
    try {
      String fileDamage = openParts(folder, files, parts);
      String damage =
          "%s has no metadata.yaml, so it is not a finished rosbag2 folder and messages may be missing. Name one of its files, such as %s, or run \"ros2 bag reindex\"."
              .formatted(folder, files.getFirst());
      return ZstdMessages.ifDeclaredWithin(
          new BlockRecording(
              new RecordingExtras(
                  folder,
                  container(files, parts),
                  files.subList(parts.size(), files.size()),
                  List.of(),
                  damage + " " + requireNonNullElse(fileDamage, DamageException.RECOVERY)),
              parts));
    } catch (RuntimeException e) {
      parts.forEach(Part::close);
      throw e;
    }
  }

  private static String container(List<Path> files, List<Part> parts) {
    return "rosbag2 folder (%s %s file%s)"
        .formatted(files.size(), parts.getFirst().info().container(), files.size() == 1 ? "" : "s");
  }

  /** Opens the listed files up to the first damage, which it returns. */
  private static @Nullable String openParts(Path listing, List<Path> files, List<Part> parts) {
    for (Path file : files) {
      try {
        if (Files.notExists(file)) {
          throw new RecordingException(
              "%s lists %s, which is missing. Copy the whole folder again."
                  .formatted(listing, file.getFileName()));
        }
        parts.add(PartFiles.open(file));
      } catch (RecordingException e) {
        if (parts.isEmpty() || Thread.currentThread().isInterrupted()) {
          throw e;
        }
        return e.getMessage();
      }
      String damage = parts.getLast().info().damage();
      if (damage != null) {
        return damage;
      }
    }
    return null;
  }

  /**
   * Compares the declared counts. That is enough, because a full read checks each file against its
   * own.
   */
  private static @Nullable String countMismatch(BagMetadata metadata, List<Part> parts) {
    Map<String, Long> found = new TreeMap<>();
    metadata.countsByTopic().keySet().forEach(topic -> found.put(topic, 0L));
    for (Part part : parts) {
      part.info()
          .channels()
          .forEach(
              channel -> found.merge(channel.topic(), part.info().frameCount(channel), Long::sum));
    }
    long total = 0;
    for (Map.Entry<String, Long> topic : found.entrySet()) {
      long declared = metadata.countsByTopic().getOrDefault(topic.getKey(), 0L);
      if (declared != topic.getValue()) {
        return mismatch(metadata, declared, "on " + topic.getKey(), topic.getValue());
      }
      total += declared;
    }
    return total == metadata.messageCount()
        ? null
        : mismatch(metadata, metadata.messageCount(), "in all", total);
  }

  private static String mismatch(BagMetadata metadata, long declared, String scope, long found) {
    return "%s declares %s messages %s, but the bag's files hold %s. Copy the whole folder again or, if the files are right, run \"ros2 bag reindex\"."
        .formatted(metadata.path(), declared, scope, found);
  }

  /**
   * A file that looks like a further part of the bag, but is not listed. A converted copy of a
   * listed part does not count.
   */
  private static @Nullable String unlistedPart(BagMetadata metadata, List<String> unlisted) {
    List<String> listedStems =
        metadata.files().stream()
            .map(file -> FolderListing.stem(String.valueOf(file.getFileName())))
            .toList();
    return unlisted.stream()
        .filter(
            name ->
                FolderListing.isNamedAsPart(name)
                    && !listedStems.contains(FolderListing.stem(name)))
        .findFirst()
        .map(
            name ->
                "%s does not list %s, which is named as a part of a bag, so messages may be missing. If it belongs to this bag, run \"ros2 bag reindex\"; if not, move it out of the folder."
                    .formatted(metadata.path(), name))
        .orElse(null);
  }

  private static List<String> unlisted(BagMetadata metadata) {
    List<String> listed =
        metadata.files().stream()
            .map(file -> FolderListing.unpackedName(String.valueOf(file.getFileName())))
            .toList();
    return FolderListing.namesIn(requireNonNull(metadata.path().toAbsolutePath().getParent()))
        .stream()
        .filter(name -> !listed.contains(FolderListing.unpackedName(name)))
        .toList();
  }
}
