package dev.reprise.mcap.schema;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The messages of a sourced ROS 2 install. An earlier prefix overlays a later one. */
final class RosInstallTypes implements TypeSource {
  private final List<Path> shareFolders;

  RosInstallTypes(String amentPrefixPath) {
    shareFolders =
        Pattern.compile(File.pathSeparator)
            .splitAsStream(amentPrefixPath)
            .filter(prefix -> !prefix.isBlank())
            .map(prefix -> Path.of(prefix, "share"))
            .toList();
  }

  @Override
  public @Nullable Definition find(String name) {
    for (Path share : shareFolders) {
      Definition derived = SchemaFiles.derived(share, name);
      if (derived != null) {
        return derived;
      }
    }
    String packageName = TypeNames.packageOf(name);
    String typeName = TypeNames.withoutPackage(name);
    if (!TypeNames.isValid(name) || !name.equals(packageName + "/" + typeName)) {
      return null;
    }
    for (Path share : shareFolders) {
      Path file = share.resolve(packageName, "msg", typeName + SchemaFiles.MSG);
      if (Files.isRegularFile(file)) {
        return Definition.ofMsg(name, file.toString(), 1, SchemaFiles.read(file)).qualified();
      }
    }
    return null;
  }

  @Override
  public Set<String> names() {
    Set<String> names = new HashSet<>();
    for (Path share : shareFolders) {
      for (Path packageFolder : SchemaFiles.list(share)) {
        for (Path file : SchemaFiles.msgFilesIn(packageFolder.resolve("msg"))) {
          String name = SchemaFiles.nameOf(packageFolder) + "/" + SchemaFiles.typeNameOf(file);
          if (TypeNames.isValid(name) && Files.isRegularFile(file)) {
            names.add(name);
          }
        }
      }
    }
    return names;
  }
}
