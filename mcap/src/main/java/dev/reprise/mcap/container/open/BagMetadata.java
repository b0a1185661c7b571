package dev.reprise.mcap.container.open;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.reprise.mcap.container.RecordingException;
import dev.reprise.mcap.container.io.InputFile;
import dev.reprise.mcap.container.io.Limits;
import java.io.ByteArrayInputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.DumperOptions;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.constructor.SafeConstructor;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.representer.Representer;
import org.yaml.snakeyaml.resolver.Resolver;

/**
 * What a rosbag2 metadata.yaml declares.
 *
 * @param compressesMessages whether each message is a zstd frame. A file that is compressed as a
 *     whole shows that itself
 */
record BagMetadata(
    Path path,
    List<Path> files,
    long messageCount,
    Map<String, Long> countsByTopic,
    boolean compressesMessages) {
  static final String FILE_NAME = "metadata.yaml";
  private static final String ROOT_KEY = "rosbag2_bagfile_information";
  private static final int HEAD_BYTES = 4096;

  static boolean isAt(Path path) {
    try (InputFile file = InputFile.open(path)) {
      return new String(file.bytes(0, (int) Math.min(HEAD_BYTES, file.sizeBytes())), UTF_8)
          .contains(ROOT_KEY);
    }
  }

  static BagMetadata read(Path path) {
    Item root = new Item(path, "the document", load(path)).get(ROOT_KEY);
    List<Path> files = new ArrayList<>();
    for (Item listed : root.get("relative_file_paths").items()) {
      // Early versions put the folder's own name in front. The files always lie beside this one.
      String name = listed.text().replaceFirst("(?s).*[/\\\\]", "");
      if (name.isEmpty() || name.indexOf('\0') >= 0 || files.contains(path.resolveSibling(name))) {
        throw listed.invalid("has an invalid or repeated entry, \"" + listed.text() + "\"");
      }
      files.add(path.resolveSibling(name));
    }
    files.replaceAll(BagMetadata::asStored);
    if (files.isEmpty()) {
      throw root.invalid("lists no files");
    }
    Map<String, Long> countsByTopic = new TreeMap<>();
    for (Item topic : root.get("topics_with_message_count").items()) {
      countsByTopic.merge(
          topic.get("topic_metadata").get("name").text(),
          topic.get("message_count").count(),
          Long::sum);
    }
    return new BagMetadata(
        path, files, root.get("message_count").count(), countsByTopic, compressesMessages(root));
  }

  /** A listed file may since have been unpacked, or packed, by hand. */
  private static Path asStored(Path listed) {
    String name = String.valueOf(listed.getFileName());
    String unpacked = FolderListing.unpackedName(name);
    Path other = listed.resolveSibling(unpacked.equals(name) ? name + ".zstd" : unpacked);
    return Files.notExists(listed) && Files.isRegularFile(other) ? other : listed;
  }

  /** Versions before 3 have neither key. */
  private static boolean compressesMessages(Item root) {
    String mode = root.lowerCaseOrEmpty("compression_mode");
    if (mode.isEmpty() || mode.equals("none")) {
      return false;
    }
    String format = root.lowerCaseOrEmpty("compression_format");
    if (!format.equals("zstd") || !(mode.equals("file") || mode.equals("message"))) {
      throw new RecordingException(
          "%s declares compression_format \"%s\" with compression_mode \"%s\". Only zstd, by file or by message, can be read. Write the bag again with \"ros2 bag convert\"."
              .formatted(root.path(), format, mode));
    }
    return mode.equals("message");
  }

  private static @Nullable Object load(Path path) {
    LoaderOptions options = new LoaderOptions();
    options.setCodePointLimit(Limits.YAML_BYTES);
    options.setAllowDuplicateKeys(false);
    Resolver everyScalarIsText =
        new Resolver() {
          @Override
          protected void addImplicitResolvers() {}
        };
    DumperOptions unused = new DumperOptions();
    Yaml yaml =
        new Yaml(
            new SafeConstructor(options),
            new Representer(unused),
            unused,
            options,
            everyScalarIsText);
    try (InputFile file = InputFile.open(path)) {
      if (file.sizeBytes() > Limits.YAML_BYTES) {
        throw new RecordingException(
            "%s has %s bytes, over the limit of 4 MiB for YAML. Open the bag's files one by one."
                .formatted(path, file.sizeBytes()));
      }
      return yaml.load(new ByteArrayInputStream(file.bytes(0, (int) file.sizeBytes())));
    } catch (YAMLException e) {
      throw new RecordingException(
          path + " is not valid YAML. Rebuild it with \"ros2 bag reindex\".\n" + e.getMessage(), e);
    }
  }

  /** A value of the document, with its key for messages. */
  private record Item(Path path, String key, @Nullable Object value) {
    String lowerCaseOrEmpty(String childKey) {
      return value instanceof Map<?, ?> map && map.containsKey(childKey)
          ? get(childKey).text().toLowerCase(Locale.ROOT)
          : "";
    }

    Item get(String childKey) {
      if (value instanceof Map<?, ?> map && map.containsKey(childKey)) {
        return new Item(path, childKey, map.get(childKey));
      }
      throw invalid("has no " + childKey);
    }

    List<Item> items() {
      if (value instanceof List<?> list) {
        return list.stream().map(item -> new Item(path, key, item)).toList();
      }
      throw invalid("is not a list");
    }

    String text() {
      if (value instanceof String text) {
        return text;
      }
      throw invalid("is not text");
    }

    long count() {
      if (!text().matches("[0-9]{1,18}")) {
        throw invalid("is \"" + text() + "\", not a count");
      }
      return Long.parseLong(text());
    }

    RecordingException invalid(String fault) {
      return new RecordingException(
          "%s does not describe a rosbag2 recording: %s %s. Rebuild it with \"ros2 bag reindex\"."
              .formatted(path, key, fault));
    }
  }
}
