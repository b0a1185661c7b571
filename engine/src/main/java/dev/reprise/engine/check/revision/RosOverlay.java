package dev.reprise.engine.check.revision;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.reprise.engine.base.RepriseException;
import dev.reprise.engine.base.RunControl;
import dev.reprise.engine.base.files.ScratchFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The ROS 2 packages that a build has installed. */
final class RosOverlay {
  /** Where colcon installs by default. */
  static final String FOLDER = "install";

  private static final String PREFIXES = "AMENT_PREFIX_PATH";
  private static final String INDEX = "share/ament_index/resource_index/packages";
  private static final Pattern PACKAGE_NAME = Pattern.compile("<name>\\s*(\\w+)\\s*</name>");

  private RosOverlay() {}

  /** The variables after sourcing the folder's overlay, if it has one and ROS 2 is in use. */
  static Map<String, String> sourced(Commands commands, RunControl control) {
    Path install = commands.folder().resolve(FOLDER);
    Path script =
        Stream.of("local_setup.bash", "setup.bash")
            .map(install::resolve)
            .filter(Files::isRegularFile)
            .findFirst()
            .orElse(null);
    if (script == null || !commands.variables().containsKey(PREFIXES)) {
      return commands.variables();
    }
    try (ScratchFolder scratch = ScratchFolder.create("reprise-setup-")) {
      Path file = scratch.path().resolve("variables");
      Commands.Ended ended =
          commands.run(
              List.of(
                  "bash",
                  "-c",
                  "reprise_script=$1 reprise_file=$2; set --; source \"$reprise_script\" && env -0"
                      + " >\"$reprise_file\"",
                  "bash",
                  script.toString(),
                  file.toString()),
              control);
      if (ended.status() != 0) {
        throw RepriseException.refused("cannot source " + script + "\n" + ended.lastLines());
      }
      Map<String, String> variables = new HashMap<>();
      Stream.of(new String(Files.readAllBytes(file), UTF_8).split("\0", 0))
          .map(entry -> entry.split("=", 2))
          .filter(parts -> parts.length == 2)
          .forEach(parts -> variables.put(parts[0], parts[1]));
      return variables;
    } catch (IOException failure) {
      throw RepriseException.cannot("source " + script, failure);
    }
  }

  static List<Path> prefixes(Map<String, String> variables) {
    return Stream.of(variables.getOrDefault(PREFIXES, "").split(":", 0))
        .filter(prefix -> !prefix.isEmpty())
        .map(Path::of)
        .filter(Files::isDirectory)
        .map(Revisions::real)
        .toList();
  }

  /**
   * @param tree a revision's files
   * @param wasBuilt whether a build has run in it
   * @throws RepriseException if a package of the tree would come from a build of other code
   */
  static void requireOwnBuild(Path tree, Map<String, String> variables, boolean wasBuilt) {
    List<Path> prefixes = prefixes(variables);
    String advice =
        wasBuilt
            ? "The command of --build must install into ./" + FOLDER + ", as `colcon build` does"
            : "Add --build COMMAND, such as --build 'colcon build'";
    boolean hasOwnPrefix = prefixes.stream().anyMatch(prefix -> prefix.startsWith(tree));
    if (!hasOwnPrefix && wasBuilt) {
      throw RepriseException.refused("the build installed no ROS 2 package. " + advice);
    }
    for (String name : packagesIn(tree)) {
      Path prefix =
          prefixes.stream()
              .filter(each -> Files.exists(each.resolve(INDEX).resolve(name)))
              .findFirst()
              .orElse(null);
      if (prefix == null ? !hasOwnPrefix : !prefix.startsWith(tree)) {
        throw RepriseException.refused(
            "the package '"
                + name
                + "' "
                + (prefix == null ? "is not built" : "would come from " + prefix + ", and not")
                + " from this revision. "
                + advice);
      }
    }
  }

  /** As colcon finds them. */
  private static List<String> packagesIn(Path folder) {
    if (Stream.of("COLCON_IGNORE", "AMENT_IGNORE")
        .anyMatch(name -> Files.exists(folder.resolve(name)))) {
      return List.of();
    }
    Path manifest = folder.resolve("package.xml");
    try (Stream<Path> children = Files.list(folder)) {
      if (Files.isRegularFile(manifest)) {
        return PACKAGE_NAME
            .matcher(new String(Files.readAllBytes(manifest), UTF_8))
            .results()
            .limit(1)
            .map(name -> name.group(1))
            .toList();
      }
      return children
          .filter(
              child ->
                  Files.isDirectory(child, LinkOption.NOFOLLOW_LINKS)
                      && !String.valueOf(child.getFileName()).startsWith("."))
          .flatMap(child -> packagesIn(child).stream())
          .toList();
    } catch (IOException failure) {
      throw RepriseException.cannot("search " + folder + " for packages", failure);
    }
  }
}
