package dev.reprise.engine.report;

import dev.reprise.engine.base.RepriseException;
import dev.reprise.mcap.container.Recording;
import dev.reprise.mcap.container.open.Recordings;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.List;
import org.apache.commons.codec.digest.DigestUtils;

/** Tells a recording by its content, whatever it is called today. */
public record FileIdentity(String path, long sizeBytes, String sha256) {
  private static final int BUFFER_BYTES = 1 << 20;

  /**
   * For a single file the hash is that of {@code sha256sum}; a folder's files are hashed end to
   * end.
   */
  public static FileIdentity of(Path recording) {
    try {
      MessageDigest digest = DigestUtils.getSha256Digest();
      byte[] buffer = new byte[BUFFER_BYTES];
      long sizeBytes = 0;
      for (Path file : files(recording)) {
        try (InputStream in = Files.newInputStream(file)) {
          for (int count = in.read(buffer); count >= 0; count = in.read(buffer)) {
            digest.update(buffer, 0, count);
            sizeBytes += count;
          }
        }
      }
      return new FileIdentity(
          recording.toString(), sizeBytes, HexFormat.of().formatHex(digest.digest()));
    } catch (IOException failure) {
      throw RepriseException.cannot("read " + recording, failure);
    }
  }

  private static List<Path> files(Path recording) {
    if (!Files.isDirectory(recording) && !recording.endsWith("metadata.yaml")) {
      return List.of(recording);
    }
    try (Recording folder = Recordings.open(recording)) {
      return folder.info().files();
    }
  }
}
