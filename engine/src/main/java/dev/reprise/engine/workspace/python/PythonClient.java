package dev.reprise.engine.workspace.python;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.reprise.engine.base.files.ContentHash;
import dev.reprise.mcap.schema.TypeCatalog;
import java.io.IOException;
import java.io.InputStream;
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

  /** The script that serves pdb on a socket, and connects a terminal to it. */
  public static final String PDB_TERMINAL = "reprise/_socket_pdb.py";

  private static final List<String> FILES =
      List.of(
          "__init__.py",
          "_codec.py",
          "_debug.py",
          "_imports.py",
          "_loader.py",
          "_main.py",
          "_message.py",
          "_missing.py",
          "_node.py",
          "_params.py",
          "_ports.py",
          "_random.py",
          "_session.py",
          "_socket_pdb.py",
          "_state.py",
          "_trigger.py",
          "py.typed");

  /**
   * The script that starts a node. It lies beside the package, so Python finds that first with no
   * PYTHONPATH.
   */
  private static final String LAUNCHER = "run-node.py";

  private static final String LAUNCHER_SOURCE =
      """
      import sys

      if sys.version_info < (3, 9):
          sys.exit("it needs Python 3.9 or later, and %s is %s" % (sys.executable, sys.version.split()[0]))

      # From here on, reprise._imports decides which .pyc files can be used.
      sys.pycache_prefix = None

      from reprise._main import main

      main()
      """;

  public static String key(TypeCatalog types) throws IOException {
    ContentHash hash = new ContentHash();
    clientFiles().values().forEach(hash::add);
    hash.add(types.fingerprint());
    hash.add(resource("MessageModules.class"));
    hash.add(resource("PythonField.class"));
    return hash.hex();
  }

  /** By their path within the folder. */
  public static Map<String, byte[]> files(TypeCatalog types) throws IOException {
    Map<String, byte[]> files = clientFiles();
    MessageModules.of(types)
        .forEach(
            (module, source) -> files.put("reprise/msg/" + module + ".py", source.getBytes(UTF_8)));
    return files;
  }

  private static Map<String, byte[]> clientFiles() throws IOException {
    Map<String, byte[]> files = new TreeMap<>(Map.of(LAUNCHER, LAUNCHER_SOURCE.getBytes(UTF_8)));
    for (String name : FILES) {
      files.put("reprise/" + name, resource("reprise/" + name));
    }
    return files;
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
