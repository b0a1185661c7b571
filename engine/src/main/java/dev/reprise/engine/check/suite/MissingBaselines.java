package dev.reprise.engine.check.suite;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.reprise.engine.compare.tolerance.NearbyTolerances;
import dev.reprise.mcap.schema.yaml.YamlException;
import dev.reprise.mcap.schema.yaml.YamlNode;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Tells which of a suite's other files stand for a baseline that cannot be verified. */
final class MissingBaselines {
  /** A recording's name, and what was added to it: .gz, .sha256, .part, .active and so on. */
  private static final Pattern NAMED_AFTER_RECORDING =
      Pattern.compile("(?is)(.+?\\.(?:mcap|db3|bag))((?:[.~-].*)?)");

  private static final Pattern COMPRESSED =
      Pattern.compile("(?is)(.+)\\.(gz|xz|bz2|lz4|lzma|lz|br|zstd?)");
  private static final Pattern DOCUMENT =
      Pattern.compile("(?is).*\\.(md|txt|log|html|xml|json|csv|pdf|png|jpe?g|svg|mp4|py|sh)");
  private static final Pattern TOLERANCE = Pattern.compile("(?s)(?:(.+)\\.)?tolerance\\.ya?ml");
  private static final Pattern POINTER = Pattern.compile("version https://git-lfs|/annex/objects/");
  private static final int POINTER_HEAD_BYTES = 32;

  private final Set<Path> recordings = new HashSet<>();
  private final Set<Path> stems = new HashSet<>();
  private final Set<Path> folders = new HashSet<>();

  MissingBaselines(List<Path> verified) {
    for (Path recording : verified) {
      String name = String.valueOf(recording.getFileName());
      recordings.add(sibling(recording, name));
      recordings.add(sibling(recording, name.replaceFirst("\\.zstd?$", "")));
      stems.add(sibling(recording, NearbyTolerances.stem(recording)));
      for (Path path = recording.toAbsolutePath(); path != null; path = path.getParent()) {
        folders.add(path);
      }
    }
  }

  /** What is wrong and what to do, as words that follow the file's name. */
  Optional<String> problem(Path file) {
    try {
      return examine(file);
    } catch (IOException | YamlException unreadable) {
      return Optional.of(
          "may stand for a recording, and cannot be read: " + unreadable.getMessage());
    }
  }

  private Optional<String> examine(Path file) throws IOException {
    String name = String.valueOf(file.getFileName());
    Matcher tolerance = TOLERANCE.matcher(name);
    Matcher named = NAMED_AFTER_RECORDING.matcher(name);
    Matcher compressed = COMPRESSED.matcher(name);
    if (name.endsWith(".dvc")) {
      return when(isUnfetched(file), "stands for data that was not fetched. Run `dvc pull`");
    }
    if (tolerance.matches()) {
      String stem = tolerance.group(1);
      return when(
          stem == null
              ? !folders.contains(folderOf(file))
              : !stems.contains(sibling(file, stem)) && !isVerified(file, stem),
          "judges no recording. Restore the recording, or remove this file");
    }
    if (DOCUMENT.matcher(name).matches() || !mayHoldRecordings(name)) {
      return Optional.empty();
    }
    if (named.matches() && isVerified(file, named.group(1))) {
      return Optional.empty();
    }
    if (isPointer(file)) {
      return Optional.of(
          "stands for data that was not fetched. Run `git lfs pull` or `git annex get`");
    }
    if (Archives.EXTENSION.matcher(name).find()) {
      return when(
          !isUnpacked(file),
          "is an archive, and a suite verifies nothing in one. Unpack it there, or move it out");
    }
    if (compressed.matches()) {
      return when(
          !isVerified(file, compressed.group(1)),
          "is compressed in a way that Reprise does not read. Decompress it there, or move it out");
    }
    return named.matches()
        ? Optional.of(
            "is named after %s, which is not there. Restore that recording, or remove this file"
                .formatted(named.group(1)))
        : Optional.empty();
  }

  /** By its name, which for a bag folder or a renamed recording has no extension. */
  static boolean mayHoldRecordings(String name) {
    Matcher compressed = COMPRESSED.matcher(name);
    return namesRecordings(name)
        || !(compressed.matches() ? compressed.group(1) : name).matches("(?s).*\\.\\p{Alpha}\\w*");
  }

  private static boolean namesRecordings(String name) {
    return !DOCUMENT.matcher(name).matches()
        && (NAMED_AFTER_RECORDING.matcher(name).matches()
            || Archives.EXTENSION.matcher(name).find());
  }

  /** Whether each recording in it is there too, or at least one where it cannot be listed. */
  private boolean isUnpacked(Path archive) {
    String stem =
        Archives.EXTENSION.matcher(String.valueOf(archive.getFileName())).replaceFirst("");
    return Archives.list(archive)
        .map(
            entries ->
                entries.stream()
                    .filter(entry -> !entry.matches("(.*/)?\\.[^./].*") && namesRecordings(entry))
                    .allMatch(
                        entry -> exists(archive, entry) || exists(archive, stem + "/" + entry)))
        .orElseGet(() -> !stem.isEmpty() && folders.contains(sibling(archive, stem)));
  }

  private static boolean isUnfetched(Path pointer) throws IOException {
    YamlNode written = YamlNode.read(pointer);
    YamlNode outputs = written.get("outs");
    if (outputs == null) {
      return !exists(pointer, String.valueOf(pointer.getFileName()).replaceFirst("\\.dvc$", ""));
    }
    YamlNode base = written.get("wdir");
    for (YamlNode output : outputs.asList()) {
      YamlNode path = output.get("path");
      YamlNode fileCount = output.get("nfiles");
      if (path == null) {
        return true;
      }
      String name = (base == null ? "" : base.asText() + "/") + path.asText();
      if (!exists(pointer, name)) {
        if (fileCount != null || mayHoldRecordings(name)) {
          return true;
        }
      } else if (fileCount != null && countFiles(sibling(pointer, name)) < fileCount.asLong()) {
        return true;
      }
    }
    return false;
  }

  private static long countFiles(Path folder) throws IOException {
    try (Stream<Path> paths = Files.walk(folder)) {
      return paths.filter(Files::isRegularFile).count();
    }
  }

  private static boolean isPointer(Path file) throws IOException {
    try (InputStream content = Files.newInputStream(file)) {
      return POINTER.matcher(new String(content.readNBytes(POINTER_HEAD_BYTES), UTF_8)).lookingAt();
    }
  }

  private boolean isVerified(Path beside, String name) {
    return recordings.contains(sibling(beside, name));
  }

  private static boolean exists(Path beside, String name) {
    try {
      return Files.exists(sibling(beside, name));
    } catch (InvalidPathException noSuchName) {
      return false;
    }
  }

  private static Path sibling(Path file, String name) {
    return folderOf(file).resolve(name);
  }

  private static Path folderOf(Path file) {
    return requireNonNull(file.toAbsolutePath().getParent());
  }

  private static Optional<String> when(boolean wrong, String problem) {
    return wrong ? Optional.of(problem) : Optional.empty();
  }
}
