package dev.reprise.mcap.schema;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Finds the definitions in a workspace's schemas folder. */
final class WorkspaceTypes implements TypeSource {
  private final List<Path> emptyFiles = new ArrayList<>();
  private final Map<String, Definition> definitions = new TreeMap<>();

  private final Path folder;

  private WorkspaceTypes(Path folder) {
    this.folder = folder;
  }

  static TypeSource read(Path schemasFolder) {
    var types = new WorkspaceTypes(schemasFolder);
    types.addMsgFiles(schemasFolder, "");
    for (Path entry : SchemaFiles.list(schemasFolder)) {
      String name = SchemaFiles.nameOf(entry);
      if (Files.isDirectory(entry)) {
        types.addMsgFiles(entry, name + "/");
        types.addMsgFiles(entry.resolve("msg"), name + "/");
      } else if (name.endsWith(".yaml") || name.endsWith(".yml")) {
        List<Definition> found = YamlSchemas.split(SchemaFiles.read(entry), entry.toString());
        found.forEach(types::add);
        if (found.isEmpty()) {
          types.emptyFiles.add(entry);
        }
      }
    }
    return types;
  }

  @Override
  public @Nullable Definition find(String name) {
    Definition message = definitions.get(name);
    return message != null ? message : SchemaFiles.derived(folder, name);
  }

  @Override
  public Set<String> names() {
    return Collections.unmodifiableSet(definitions.keySet());
  }

  @Override
  public List<Path> emptyFiles() {
    return List.copyOf(emptyFiles);
  }

  private void addMsgFiles(Path msgFolder, String namePrefix) {
    for (Path file : SchemaFiles.msgFilesIn(msgFolder)) {
      add(
          Definition.ofMsg(
              namePrefix + SchemaFiles.typeNameOf(file),
              file.toString(),
              1,
              SchemaFiles.read(file)));
    }
  }

  private void add(Definition definition) {
    if (!TypeNames.isValid(definition.name())) {
      throw definition
          .origin()
          .error(
              "`%s` cannot name a type; use letters, digits and underscores"
                  .formatted(definition.name()));
    }
    Definition earlier = definitions.put(definition.name(), definition);
    if (earlier != null) {
      throw definition
          .origin()
          .error(
              "`%s` is already defined in %s; keep one of them"
                  .formatted(definition.name(), earlier.origin()));
    }
  }
}
