package dev.reprise.mcap.container.open;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.reprise.mcap.container.io.InputFile;
import java.util.Arrays;
import java.util.regex.Pattern;

/** What a file is, by its first bytes. */
enum FileKind {
  MCAP("\\x89MCAP0\r\n"),
  /** The first byte re-encoded as UTF-8, or the line end changed. */
  MCAP_AS_TEXT("(\\x89|\\xc2\\x89|\\xef\\xbf\\xbd)MCAP0(\n|\r[\\s\\S])"),
  ROS1_BAG("#ROS(BAG|RECORD|LOG) V"),
  SQLITE("SQLite format 3\\x00"),
  /** A frame of data, or the skippable frame that pzstd puts first. */
  ZSTD("\\x28\\xb5\\x2f\\xfd|[\\x50-\\x5f]\\x2a\\x4d\\x18"),
  LFS_POINTER("version https://git-lfs"),
  OTHER("");

  static final int HEAD_BYTES = 32;

  private final Pattern magic;

  FileKind(String magicRegex) {
    magic = Pattern.compile(magicRegex);
  }

  static FileKind of(InputFile file) {
    return of(file.bytes(0, (int) Math.min(HEAD_BYTES, file.sizeBytes())));
  }

  static FileKind of(byte[] firstBytes) {
    String head = new String(firstBytes, ISO_8859_1);
    return Arrays.stream(values())
        .filter(kind -> kind.magic.matcher(head).lookingAt())
        .findFirst()
        .orElse(OTHER);
  }
}
