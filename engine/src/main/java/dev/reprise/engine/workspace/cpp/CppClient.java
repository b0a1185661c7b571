package dev.reprise.engine.workspace.cpp;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.reprise.engine.base.files.ContentHash;
import dev.reprise.mcap.schema.MessageType;
import dev.reprise.mcap.schema.MsgText;
import dev.reprise.mcap.schema.SchemaException;
import dev.reprise.mcap.schema.TypeCatalog;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The files of the CMake package {@code Reprise}, with a header for every known message type. */
public final class CppClient {
  private static final int HASH_LENGTH = 16;

  private static final List<String> FILES =
      List.of(
          "RepriseConfig.cmake",
          "include/reprise/detail/codec.hpp",
          "include/reprise/detail/failure.hpp",
          "include/reprise/detail/json.hpp",
          "include/reprise/detail/link.hpp",
          "include/reprise/detail/session.hpp",
          "include/reprise/message.hpp",
          "include/reprise/node.hpp",
          "include/reprise/params.hpp",
          "include/reprise/ports.hpp",
          "include/reprise/random.hpp",
          "include/reprise/setup.hpp",
          "include/reprise/state.hpp",
          "include/reprise/trigger.hpp");

  private CppClient() {}

  /** Changes when any of the files does. */
  public static String key(TypeCatalog types) throws IOException {
    ContentHash hash = new ContentHash();
    clientFiles().values().forEach(hash::add);
    hash.add(types.fingerprint());
    hash.add(resource("MessageHeader.class"));
    hash.add(resource("CppNames.class"));
    return hash.hex();
  }

  /** By their path within the package's folder. */
  public static Map<String, byte[]> files(TypeCatalog types) throws IOException {
    Map<String, byte[]> files = clientFiles();
    for (String name : types.names()) {
      // Two names can differ in case alone. Their header then defines both.
      files.merge(
          "include/" + CppNames.header(name),
          header(name, types).getBytes(UTF_8),
          (first, second) ->
              (new String(first, UTF_8) + new String(second, UTF_8)).getBytes(UTF_8));
    }
    return files;
  }

  /**
   * What a program declares with each port, so that one which was compiled against another
   * definition is not given fields that it would misread. Compiled programs hold it, so it must
   * never change.
   */
  public static String definitionHash(MessageType type) {
    ContentHash hash = new ContentHash();
    hash.add(MsgText.of(type));
    return hash.hex().substring(0, HASH_LENGTH);
  }

  /** A broken type stops only the nodes that include it. */
  private static String header(String name, TypeCatalog types) {
    try {
      return MessageHeader.of(types.resolve(name));
    } catch (SchemaException broken) {
      return "#error " + CppNames.quote(name + " cannot be used: " + broken.getMessage()) + "\n";
    }
  }

  private static Map<String, byte[]> clientFiles() throws IOException {
    Map<String, byte[]> files = new TreeMap<>();
    for (String name : FILES) {
      files.put(name, resource("client/" + name));
    }
    return files;
  }

  private static byte[] resource(String name) throws IOException {
    try (InputStream content = CppClient.class.getResourceAsStream(name)) {
      return requireNonNull(content, name).readAllBytes();
    }
  }
}
