package dev.reprise.engine.check.suite;

import dev.reprise.engine.base.process.TetheredProcess;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/** Lists archives without unpacking them. */
final class Archives {
  static final Pattern EXTENSION =
      Pattern.compile("(?i)\\.(zip|7z|rar|tar|tgz|txz|tbz2?|tzst)(\\.\\w+)*$");

  private Archives() {}

  /** The paths in it; nothing where it cannot be read here. */
  static Optional<List<String>> list(Path archive) {
    if (!archive.toString().toLowerCase(Locale.ROOT).endsWith(".zip")) {
      return TetheredProcess.output(List.of("tar", "-tf", archive.toAbsolutePath().toString()))
          .map(text -> text.lines().toList())
          .filter(entries -> !entries.isEmpty());
    }
    try (ZipFile zip = new ZipFile(archive.toFile(), StandardCharsets.ISO_8859_1)) {
      return Optional.of(zip.stream().map(ZipEntry::getName).toList());
    } catch (IOException notAZip) {
      return Optional.empty();
    }
  }
}
