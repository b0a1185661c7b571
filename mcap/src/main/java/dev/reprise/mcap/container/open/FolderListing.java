package dev.reprise.mcap.container.open;

import dev.reprise.mcap.container.RecordingException;
import dev.reprise.mcap.container.io.IoFailures;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Lists the recordings in a folder, by their names alone. */
final class FolderListing {
  private static final Pattern RECORDING =
      Pattern.compile("(?is)[^.].*\\.(mcap|db3|bag|bag\\.active)(\\.zstd)?");

  /** The two ways in which rosbag2 numbers its files: name_0.mcap and 0_name_date-time.mcap. */
  private static final List<Pattern> NUMBERED =
      List.of(
          Pattern.compile(
              "(?s)(?<number>\\d{1,9})_(?<bag>.*)_\\d{4}(_\\d\\d){2}-\\d\\d(_\\d\\d){2}\\.(?<type>mcap|db3)"),
          Pattern.compile("(?s)(?<bag>.*)_(?<number>\\d{1,9})\\.(?<type>mcap|db3)"));

  private static final int MAX_NAMED_FILES = 10;

  private record Numbered(String name, String bag, int number) {}

  private FolderListing() {}

  /**
   * The names of the recordings. Of a file and its compressed copy, which may be unfinished, only
   * the file is listed.
   */
  static List<String> namesIn(Path folder) {
    try (Stream<Path> entries = Files.list(folder)) {
      return entries
          .filter(entry -> !Files.isDirectory(entry))
          .map(entry -> String.valueOf(entry.getFileName()))
          .filter(name -> RECORDING.matcher(name).matches())
          .filter(
              name ->
                  unpackedName(name).equals(name)
                      || Files.notExists(folder.resolve(unpackedName(name))))
          .sorted()
          .toList();
    } catch (IOException e) {
      throw IoFailures.cannot("list", folder, e);
    }
  }

  static String unpackedName(String name) {
    return name.replaceFirst("\\.zstd$", "");
  }

  /** Without the endings of its container and compression. */
  static String stem(String name) {
    return unpackedName(name).replaceFirst("\\.[^.]*$", "");
  }

  static boolean isNamedAsPart(String name) {
    return numbered(name).isPresent();
  }

  /** Whether the folder's recordings are named as rosbag2 names the files of one bag. */
  static boolean areOneBag(Path folder) {
    return !inBagOrder(namesIn(folder)).isEmpty();
  }

  /** The folder's only recording, or the parts of its one split bag in order. */
  static List<Path> ofOneBag(Path folder) {
    List<String> names = namesIn(folder);
    if (names.isEmpty()) {
      throw new RecordingException(
          folder
              + " is a folder with no recording: it has no metadata.yaml and no MCAP, .db3 or .bag"
              + " file. Name one of those or a rosbag2 folder.");
    }
    List<String> ordered = names.size() == 1 ? names : inBagOrder(names);
    if (ordered.isEmpty()) {
      throw new RecordingException(
          "%s has no metadata.yaml, and its %s recordings do not look like the parts of one bag: %s%s. Name one of them."
              .formatted(
                  folder,
                  names.size(),
                  String.join(", ", names.subList(0, Math.min(names.size(), MAX_NAMED_FILES))),
                  names.size() > MAX_NAMED_FILES ? " and others" : ""));
    }
    return ordered.stream().map(folder::resolve).toList();
  }

  /** Empty unless they share a name and count up from 0, which run_1 and run_2 do not. */
  private static List<String> inBagOrder(List<String> names) {
    List<Numbered> parts =
        names.stream()
            .flatMap(name -> numbered(name).stream())
            .sorted(Comparator.comparingInt(Numbered::number))
            .toList();
    for (int i = 0; i < names.size(); i++) {
      if (i == parts.size()
          || parts.get(i).number() != i
          || !parts.get(i).bag().equals(parts.getFirst().bag())) {
        return List.of();
      }
    }
    return parts.stream().map(Numbered::name).toList();
  }

  private static Optional<Numbered> numbered(String name) {
    return NUMBERED.stream()
        .map(pattern -> pattern.matcher(unpackedName(name)))
        .filter(Matcher::matches)
        .findFirst()
        .map(
            match ->
                new Numbered(
                    name,
                    match.group("bag") + "." + match.group("type"),
                    Integer.parseInt(match.group("number"))));
  }
}
