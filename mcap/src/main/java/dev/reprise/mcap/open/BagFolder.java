package dev.reprise.mcap.open;

import static java.util.Objects.requireNonNull;

import dev.reprise.mcap.block.BlockRecording;
import dev.reprise.mcap.block.Bundle;
import dev.reprise.mcap.block.Part;
import dev.reprise.mcap.io.IoFailures;
import dev.reprise.mcap.recording.Recording;
import dev.reprise.mcap.recording.RecordingException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Opens a rosbag2 folder as one recording, and holds it to its metadata.yaml. */
final class BagFolder {
  private BagFolder() {}

  /**
   * @param named the folder or its metadata file, as the user gave it
   */
  static Recording open(Path named, BagMetadata metadata) {
    if (!metadata.compressionMode().isEmpty()) {
      throw new RecordingException(
          "%s uses rosbag2's zstd compression of each %s, which cannot be read. Write it again without, using \"ros2 bag convert\"."
              .formatted(named, metadata.compressionMode()));
    }
    List<Part> parts = new ArrayList<>();
    try {
      String damage = openParts(metadata, parts);
      List<Path> otherFiles =
          new ArrayList<>(metadata.files().subList(parts.size(), metadata.files().size()));
      otherFiles.add(metadata.path());
      int fileCount = metadata.files().size();
      String container =
          "rosbag2 folder (%s %s file%s)"
              .formatted(fileCount, parts.getFirst().info().container(), fileCount == 1 ? "" : "s");
      return new BlockRecording(
          new Bundle(named, container, otherFiles, unlistedWarnings(metadata), damage), parts);
    } catch (RuntimeException e) {
      parts.forEach(Part::close);
      throw e;
    }
  }

  /** Opens the listed files up to the first damage, which it returns. */
  private static @Nullable String openParts(BagMetadata metadata, List<Part> parts) {
    for (Path file : metadata.files()) {
      try {
        if (Files.notExists(file)) {
          throw new RecordingException(
              "%s lists %s, which is missing. Copy the whole folder again."
                  .formatted(metadata.path(), file.getFileName()));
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
    return countMismatch(metadata, parts);
  }

  /** A full read holds each file to its own counts, so comparing those is enough. */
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

  private static List<String> unlistedWarnings(BagMetadata metadata) {
    return mcapNames(requireNonNull(metadata.path().toAbsolutePath().getParent())).stream()
        .filter(name -> !metadata.files().contains(metadata.path().resolveSibling(name)))
        .map(name -> "%s is not listed in %s and was left out.".formatted(name, metadata.path()))
        .toList();
  }

  static List<String> mcapNames(Path folder) {
    try (Stream<Path> entries = Files.list(folder)) {
      return entries
          .map(entry -> String.valueOf(entry.getFileName()))
          .filter(name -> name.endsWith(".mcap"))
          .sorted()
          .toList();
    } catch (IOException e) {
      throw IoFailures.cannot("list", folder, e);
    }
  }

  /**
   * A warning if the file is one of several in a bag, since latched topics lie only in the first.
   */
  static List<String> loneFileWarnings(Path file) {
    Path metadataPath = file.resolveSibling(BagMetadata.FILE_NAME);
    if (!Files.isRegularFile(metadataPath)) {
      return List.of();
    }
    List<Path> files;
    try {
      files = BagMetadata.read(metadataPath).files();
    } catch (RecordingException _) {
      // Opening a file alone is the way round a broken metadata.yaml, so that must not stop it.
      return List.of();
    }
    if (files.size() < 2 || !files.contains(file)) {
      return List.of();
    }
    return List.of(
        "%s is part %s of %s of a split bag. Open its folder to read all of it; topics sent once, such as /tf_static, may be in another part."
            .formatted(file, files.indexOf(file) + 1, files.size()));
  }
}
