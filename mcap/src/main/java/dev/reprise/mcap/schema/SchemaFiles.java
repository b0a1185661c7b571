package dev.reprise.mcap.schema;

import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads the folders and files that hold definitions. */
final class SchemaFiles {
  static final String MSG = ".msg";

  private static final long MAX_BYTES = 4 << 20;

  private SchemaFiles() {}

  /** Sorted, without hidden files; empty if there is no such folder. */
  static List<Path> list(Path folder) {
    if (!Files.isDirectory(folder)) {
      return List.of();
    }
    try (Stream<Path> entries = Files.list(folder)) {
      return entries.filter(entry -> !nameOf(entry).startsWith(".")).sorted().toList();
    } catch (IOException e) {
      throw unreadable(folder, e);
    }
  }

  static List<Path> msgFilesIn(Path folder) {
    return list(folder).stream().filter(file -> nameOf(file).endsWith(MSG)).toList();
  }

  static String nameOf(Path file) {
    return String.valueOf(file.getFileName());
  }

  static String typeNameOf(Path msgFile) {
    String name = nameOf(msgFile);
    return name.substring(0, name.length() - MSG.length());
  }

  /**
   * A message that is derived from a service or action, or null if the folder has no file for it.
   *
   * @param packagesFolder holds {@code pkg/srv/T.srv} or {@code pkg/action/T.action}
   */
  static @Nullable Definition derived(Path packagesFolder, String name) {
    if (!TypeNames.isDerived(name) || !TypeNames.isValid(name)) {
      return null;
    }
    String source = DerivedMessages.sourceOf(name);
    Path file = packagesFolder.resolve(interfaceFile(source));
    if (!Files.isRegularFile(file)) {
      return null;
    }
    return DerivedMessages.expand(new MsgSection(source, 1, read(file))).stream()
        .filter(message -> message.name().equals(name))
        .map(message -> message.definition(file.toString()))
        .findFirst()
        .orElseThrow(
            () ->
                new SchemaException(
                    file
                        + ": does not define "
                        + name
                        + "; a service has one `---` line, and an action two"));
  }

  /** {@code pkg/srv/T.srv} for {@code pkg/srv/T}, and the same for an action. */
  static String interfaceFile(String interfaceName) {
    return interfaceName + (interfaceName.contains("/srv/") ? ".srv" : ".action");
  }

  static String read(Path file) {
    try {
      if (Files.size(file) > MAX_BYTES) {
        throw new SchemaException(file + ": is larger than 4 MiB, the limit for a schema");
      }
      return Files.readString(file);
    } catch (CharacterCodingException e) {
      throw new SchemaException(file + ": is not UTF-8 text; save it as UTF-8");
    } catch (IOException e) {
      throw unreadable(file, e);
    }
  }

  private static SchemaException unreadable(Path path, IOException cause) {
    String reason =
        switch (cause) {
          case AccessDeniedException _ -> "permission denied";
          case NoSuchFileException _ -> "no such file";
          default -> String.valueOf(cause.getMessage());
        };
    return new SchemaException(path + ": cannot be read: " + reason);
  }
}
