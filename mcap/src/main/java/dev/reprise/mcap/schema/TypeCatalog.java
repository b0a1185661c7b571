package dev.reprise.mcap.schema;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import org.apache.commons.codec.digest.DigestUtils;
import org.jspecify.annotations.Nullable;

/**
 * The message types that can be named. A workspace's win over a ROS install's, and those over the
 * built-in ones. Any thread may use it.
 */
public final class TypeCatalog {
  /**
   * A definition that a recording carries.
   *
   * @param encoding {@code msg} or {@code yaml}
   */
  public record Embedded(String name, String encoding, String text) {}

  private static final TypeCatalog BUILT_IN =
      new TypeCatalog(TypeSource.EMPTY, TypeSource.EMPTY, TypeSource.EMPTY);

  private final TypeSource embedded;
  private final TypeSource workspace;
  private final TypeSource rosInstall;
  private final TypeLinker linker;

  private TypeCatalog(TypeSource embedded, TypeSource workspace, TypeSource rosInstall) {
    this.embedded = embedded;
    this.workspace = workspace;
    this.rosInstall = rosInstall;
    this.linker =
        new TypeLinker(
            List.of(embedded, workspace, rosInstall, BuiltInTypes.CORE), BuiltInTypes.FURTHER);
  }

  public static TypeCatalog builtIn() {
    return BUILT_IN;
  }

  /**
   * With the folder's files as they are now: {@code pkg/msg/T.msg} and {@code pkg/T.msg} define
   * pkg/T, while {@code T.msg} and YAML files at its top define bare names. Services and actions
   * are in {@code pkg/srv} and {@code pkg/action}. It need not exist.
   *
   * @throws SchemaException if a file is unreadable, or a type is defined twice
   */
  public TypeCatalog withWorkspace(Path schemasFolder) {
    return new TypeCatalog(embedded, WorkspaceTypes.read(schemasFolder), rosInstall);
  }

  /**
   * @param amentPrefixPath the value of AMENT_PREFIX_PATH
   */
  public TypeCatalog withRosInstall(@Nullable String amentPrefixPath) {
    return new TypeCatalog(
        embedded,
        workspace,
        amentPrefixPath == null ? TypeSource.EMPTY : new RosInstallTypes(amentPrefixPath));
  }

  /** With definitions that win over all others. A broken one fails only when it is resolved. */
  public TypeCatalog withEmbedded(List<Embedded> documents, String sourceName) {
    Map<String, Definition> definitions = new HashMap<>();
    for (Embedded document : documents) {
      for (Definition definition : definitionsIn(document, document.name() + " in " + sourceName)) {
        definitions.putIfAbsent(definition.name(), definition);
      }
    }
    return new TypeCatalog(TypeSource.of(definitions), workspace, rosInstall);
  }

  /** Of messages only, not of the parts of services and actions. */
  public SortedSet<String> names() {
    return linker.names();
  }

  public Set<String> workspaceNames() {
    return workspace.names();
  }

  /** The workspace's YAML files that define no type. */
  public List<Path> emptyWorkspaceFiles() {
    return workspace.emptyFiles();
  }

  /**
   * A type with everything in it resolved.
   *
   * @param name {@code pkg/T}, {@code pkg/msg/T}, {@code pkg::T}, or a bare name that is unique
   * @throws SchemaException if it is unknown or invalid, contains itself or is nested too deep
   */
  public MessageType resolve(String name) {
    return linker.resolve(name);
  }

  /** The workspace's definitions, then the ROS install's. */
  List<TypeSource> ownSources() {
    return List.of(workspace, rosInstall);
  }

  /** Changes when any definition's text does. It reads them all, a ROS install's included. */
  public String fingerprint() {
    MessageDigest digest = DigestUtils.getSha256Digest();
    BuiltInTypes.CORE.addTo(digest);
    BuiltInTypes.FURTHER.addTo(digest);
    SortedSet<String> names = new TreeSet<>(embedded.names());
    ownSources().forEach(source -> names.addAll(source.names()));
    for (String name : names) {
      String text = textOf(name);
      digest.update((name + " " + text.length() + " " + text).getBytes(UTF_8));
    }
    return HexFormat.of().formatHex(digest.digest());
  }

  private String textOf(String name) {
    try {
      Definition definition = linker.find(name);
      return definition == null ? "" : definition.text();
    } catch (SchemaException unreadable) {
      // One bad file in a ROS install matters only to those who resolve it.
      return String.valueOf(unreadable.getMessage());
    }
  }

  private static List<Definition> definitionsIn(Embedded document, String sourceName) {
    String name = TypeNames.canonical(document.name());
    try {
      return switch (document.encoding()) {
        case "msg" -> List.of(Definition.ofMsg(name, sourceName, 1, document.text()));
        case "yaml" -> YamlSchemas.split(document.text(), sourceName);
        default ->
            throw new SchemaException(
                sourceName + ": unknown encoding `" + document.encoding() + "`");
      };
    } catch (SchemaException broken) {
      return List.of(
          new Definition(
              name,
              new SourceLine(sourceName, 0),
              document.text(),
              _ -> {
                throw broken;
              }));
    }
  }
}
