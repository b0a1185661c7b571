package dev.reprise.engine.base.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.codec.digest.DigestUtils;

/** SHA-256 over a series of parts. Contents decide whether a build is current, never file times. */
public final class ContentHash {
  private final MessageDigest digest = DigestUtils.getSha256Digest();

  public void add(String text) {
    add(text.getBytes(UTF_8));
  }

  public void add(byte[] bytes) {
    addLength(bytes.length);
    digest.update(bytes);
  }

  /** A file, or every file in a folder with its name. */
  public void addContents(Path path) throws IOException {
    try (Stream<Path> paths = Files.walk(path, java.nio.file.FileVisitOption.FOLLOW_LINKS)) {
      addFiles(path, paths.filter(Files::isRegularFile).sorted().toList());
    }
  }

  /** Each with its name within the folder. */
  public void addFiles(Path folder, List<Path> files) throws IOException {
    for (Path file : files) {
      add(folder.relativize(file).toString());
      addLength(Files.size(file));
      Files.copy(file, new DigestOutputStream(OutputStream.nullOutputStream(), digest));
    }
  }

  public String hex() {
    return HexFormat.of().formatHex(digest.digest());
  }

  private void addLength(long length) {
    digest.update(ByteBuffer.allocate(Long.BYTES).putLong(length).array());
  }
}
