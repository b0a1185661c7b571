package dev.reprise.engine.pynode;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.reprise.engine.files.ContentHash;
import dev.reprise.engine.files.OutputFiles;
import dev.reprise.mcap.types.TypeCatalog;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * The package {@code reprise}, with a class for every known message type, in a workspace's cache.
 *
 * @param key changes when anything in the folder does
 */
public record PythonClient(Path folder, String key) {
  /** Output is unbuffered, C's too, so that what a node printed before a crash is not lost. */
  public static final Map<String, String> ENVIRONMENT =
      Map.of("PYTHONDONTWRITEBYTECODE", "1", "PYTHONUNBUFFERED", "1", "PYTHONUTF8", "1");

  private static final int KEY_LENGTH = 24;

  private static final List<String> FILES =
      List.of(
          "__init__.py",
          "_codec.py",
          "_loader.py",
          "_main.py",
          "_message.py",
          "_node.py",
          "_params.py",
          "_ports.py",
          "_random.py",
          "_session.py",
          "_state.py",
          "_trigger.py",
          "py.typed");

  /** As a script beside the package, it is found with no PYTHONPATH, and nothing can hide it. */
  private static final String LAUNCHER = "run-node.py";

  private static final String LAUNCHER_SOURCE =
      """
      import sys

      if sys.version_info < (3, 9):
          sys.exit("it needs Python 3.9 or later, and %s is %s" % (sys.executable, sys.version.split()[0]))

      from reprise._main import main

      main()
      """;

  /**
   * Editors get a copy at a path that stays the same. Nodes run from one that is named by its key,
   * so that a build with other types cannot change it under them. The caller holds the cache's
   * lock.
   */
  public static PythonClient unpack(Path cache, TypeCatalog types) throws IOException {
    Map<String, byte[]> files = new TreeMap<>(Map.of(LAUNCHER, LAUNCHER_SOURCE.getBytes(UTF_8)));
    for (String name : FILES) {
      files.put("reprise/" + name, resource("reprise/" + name));
    }
    ContentHash hash = new ContentHash();
    files.values().forEach(hash::add);
    hash.add(types.fingerprint());
    hash.add(resource("MessageModules.class"));
    hash.add(resource("PythonField.class"));
    String key = hash.hex();
    Path folder = cache.resolve("python-builds").resolve(key.substring(0, KEY_LENGTH));
    write(folder, key, files, types);
    write(cache.resolve("python"), key, files, types);
    return new PythonClient(folder, key);
  }

  private static void write(Path folder, String key, Map<String, byte[]> client, TypeCatalog types)
      throws IOException {
    Path stamp = folder.resolve(".generated-from");
    if (!Files.exists(stamp) || !Files.readString(stamp).equals(key)) {
      OutputFiles.deleteTree(folder);
      Map<String, byte[]> files = new TreeMap<>(client);
      MessageModules.of(types)
          .forEach(
              (module, source) ->
                  files.put("reprise/msg/" + module + ".py", source.getBytes(UTF_8)));
      for (var file : files.entrySet()) {
        OutputFiles.replace(folder.resolve(file.getKey()), file.getValue());
      }
      Files.writeString(stamp, key);
    }
  }

  public List<String> command(List<String> interpreter, List<String> arguments) {
    return Stream.of(interpreter, List.of(folder.resolve(LAUNCHER).toString()), arguments)
        .flatMap(List::stream)
        .toList();
  }

  private static byte[] resource(String name) throws IOException {
    try (InputStream content = PythonClient.class.getResourceAsStream(name)) {
      return requireNonNull(content, name).readAllBytes();
    }
  }
}
