package dev.reprise.engine.live.attach;

import dev.reprise.engine.base.files.ScratchFolder;
import java.io.IOException;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.nio.file.attribute.UserPrincipal;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Where a user's running graphs have their sockets. Nobody else can enter it, and both ends check
 * who the other is.
 */
final class RunFolder {
  private static final String SUFFIX = ".sock";
  private static final Set<PosixFilePermission> PRIVATE =
      PosixFilePermissions.fromString("rwx------");

  private final Path path;
  private final UserPrincipal user;

  /** Makes it if need be. */
  RunFolder() throws IOException {
    String chosen = System.getenv().getOrDefault("REPRISE_RUN_DIR", "");
    try (ScratchFolder own = ScratchFolder.create("reprise-owner-")) {
      user = Files.getOwner(own.path());
    }
    path =
        chosen.isEmpty()
            ? Path.of(
                System.getProperty("java.io.tmpdir"),
                "reprise-runs-" + user.getName().replaceAll("\\W", "_"))
            : Path.of(chosen);
    if (!path.getFileSystem().supportedFileAttributeViews().contains("posix")) {
      throw new IOException("this system cannot tell who is at the other end of a socket");
    }
    Files.createDirectories(path, PosixFilePermissions.asFileAttribute(PRIVATE));
    PosixFileAttributes found =
        Files.readAttributes(path, PosixFileAttributes.class, LinkOption.NOFOLLOW_LINKS);
    if (!found.isDirectory()
        || !found.owner().equals(user)
        || !found.permissions().equals(PRIVATE)) {
      throw new IOException(
          path
              + " is not a folder that only you can use. Remove it, or name another in"
              + " REPRISE_RUN_DIR");
    }
  }

  Path ownSocket() {
    return path.resolve(ProcessHandle.current().pid() + SUFFIX);
  }

  List<Path> sockets() throws IOException {
    try (Stream<Path> files = Files.list(path)) {
      return files.filter(file -> file.toString().endsWith(SUFFIX)).sorted().toList();
    }
  }

  boolean isSameUser(SocketChannel peer) throws IOException {
    return peer.getOption(jdk.net.ExtendedSocketOptions.SO_PEERCRED).user().equals(user);
  }
}
