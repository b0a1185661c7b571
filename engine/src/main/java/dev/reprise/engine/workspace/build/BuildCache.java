package dev.reprise.engine.workspace.build;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.reprise.engine.base.files.ContentHash;
import dev.reprise.engine.base.files.OutputFiles;
import dev.reprise.engine.base.files.ScratchFolder;
import dev.reprise.engine.base.files.SourceFiles;
import dev.reprise.engine.workspace.Workspace;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A workspace's builds, locked against other processes while this is open. Each is stored with a
 * checksum, and is made again if that does not match. Where the workspace cannot be written, its
 * builds are still used, and missing ones go to a temporary folder.
 */
final class BuildCache implements AutoCloseable {
  private static final String STAMP = ".generated-from";

  @FunctionalInterface
  interface Maker<T> {
    T make() throws IOException;
  }

  /** Made on first use, and shared by all runs of this process. */
  private static final class Temporary {
    static final ScratchFolder FOLDER = ScratchFolder.create("reprise-builds-");

    static {
      Runtime.getRuntime().addShutdownHook(new Thread(FOLDER::close));
    }
  }

  private final Path own;
  private final @Nullable FileChannel lock;

  BuildCache(Workspace workspace) throws IOException {
    own = workspace.cache();
    lock = Files.isWritable(Files.exists(own) ? own : workspace.root()) ? openLock() : null;
    if (lock != null) {
      lock.lock();
    }
  }

  boolean isReadOnly() {
    return lock == null;
  }

  /** Empty where the workspace is read-only. */
  String lockFile() {
    return isReadOnly() ? "" : own.resolve("lock").toString();
  }

  /** Where something of this name is written. */
  Path writable(String name) {
    return (isReadOnly() ? Temporary.FOLDER.path() : own).resolve(name);
  }

  /**
   * @param name must change with everything that goes into the file
   */
  Path file(String name, Maker<byte[]> content) throws IOException {
    if (isIntact(own.resolve(name), "")) {
      return own.resolve(name);
    }
    Path file = writable(name);
    if (!isIntact(file, "")) {
      byte[] bytes = content.make();
      OutputFiles.replace(file, bytes);
      OutputFiles.replace(stampOf(file), stamp(file, ""));
    }
    return file;
  }

  /**
   * @param key must change with everything that goes into the folder
   * @param files by their path within it
   */
  Path folder(String name, String key, Maker<Map<String, byte[]>> files) throws IOException {
    if (isIntact(own.resolve(name), key)) {
      return own.resolve(name);
    }
    Path folder = writable(name);
    if (!isIntact(folder, key)) {
      Map<String, byte[]> contents = files.make();
      OutputFiles.deleteTree(folder);
      for (Map.Entry<String, byte[]> entry : contents.entrySet()) {
        Path file = folder.resolve(entry.getKey());
        OutputFiles.createParent(file);
        Files.write(file, entry.getValue());
      }
      OutputFiles.replace(stampOf(folder), stamp(folder, key));
    }
    return folder;
  }

  /**
   * Keeps a folder up to date for editors. No node runs from it, so its contents are not verified.
   */
  void offer(String name, String key, Maker<Map<String, byte[]>> files) throws IOException {
    Path stamp = own.resolve(name).resolve(STAMP);
    if (!isReadOnly()
        && !(Files.exists(stamp) && new String(Files.readAllBytes(stamp), UTF_8).startsWith(key))) {
      Path _ = folder(name, key, files);
    }
  }

  @Override
  public void close() throws IOException {
    if (lock != null) {
      lock.close();
    }
  }

  private static boolean isIntact(Path build, String key) {
    try {
      return Arrays.equals(Files.readAllBytes(stampOf(build)), stamp(build, key));
    } catch (IOException missingOrUnreadable) {
      return false;
    }
  }

  private static byte[] stamp(Path build, String key) throws IOException {
    ContentHash hash = new ContentHash();
    hash.addFiles(build, Files.isDirectory(build) ? SourceFiles.in(build) : List.of(build));
    return (key + hash.hex()).getBytes(UTF_8);
  }

  static Path stampOf(Path build) {
    return Files.isDirectory(build) ? build.resolve(STAMP) : Path.of(build + ".checksum");
  }

  /** Null if another user made the lock, and so owns the builds. */
  private @Nullable FileChannel openLock() throws IOException {
    Path file = Files.createDirectories(own).resolve("lock");
    if (Files.exists(file) && !Files.isWritable(file)) {
      return null;
    }
    if (!Files.exists(own.resolve(".gitignore"))) {
      Files.writeString(own.resolve(".gitignore"), "*\n");
    }
    return FileChannel.open(file, StandardOpenOption.CREATE, StandardOpenOption.WRITE);
  }
}
