package dev.reprise.engine.candidate.ros2;

import static java.util.Objects.requireNonNull;

import dev.reprise.engine.base.RepriseException;
import dev.reprise.engine.base.RunControl;
import dev.reprise.engine.recording.delivery.DeliveryLog;
import dev.reprise.engine.recording.delivery.RosProcess;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The parameters that a recorded process gets today: today's content of its parameter files, and
 * then whatever the user adds.
 *
 * <p>A launch also copies values out of files, into temporary files and into the requests that load
 * components. An edit to the file is made to those copies too. If the launch file itself has
 * changed, all comes from today's version of that.
 */
final class Configuration {
  /** Repeats what -p says, which by itself loses to a file that names the node. */
  static final String OVERRIDES_FILE = ParameterFiles.INLINE_PREFIX + "overrides.yaml";

  private record Edit(String path, byte[] then, byte[] now) {}

  private final DeliveryLog log;
  private final RosArguments given;
  private final ParameterFiles files;
  private final boolean readsTodaysFiles;

  /** Null unless the launch has changed. */
  private final @Nullable TodaysLaunch todaysLaunch;

  private RosOverrides overrides = new RosOverrides(List.of());
  private final Map<String, Path> located = new LinkedHashMap<>();
  private final List<Edit> edits = new ArrayList<>();

  Configuration(
      DeliveryLog log,
      RosArguments given,
      ProcessOptions options,
      ParameterFiles files,
      @Nullable TodaysLaunch todaysLaunch) {
    this.log = log;
    this.given = given;
    this.files = files;
    this.todaysLaunch = todaysLaunch;
    readsTodaysFiles = readsTodaysFiles(given, options);
    if (readsTodaysFiles && todaysLaunch == null) {
      RosProcess recorded = log.process();
      Map<String, byte[]> contents = new LinkedHashMap<>(recorded.launchFiles());
      contents
          .entrySet()
          .removeIf(
              file ->
                  log.nodes().stream()
                      .allMatch(node -> valuesFor(node, file.getValue(), file.getKey()).isEmpty()));
      contents.putAll(recorded.files());
      contents.keySet().removeIf(files::isGenerated);
      contents.forEach(
          (path, then) -> {
            Path today = files.locate(path);
            located.put(path, today);
            byte[] now = ParameterFiles.read(today);
            if (!Arrays.equals(then, now)) {
              edits.add(new Edit(today.toString(), then, now));
            }
          });
    }
  }

  /** These win over every other value. Returns this. */
  Configuration with(RosOverrides values) {
    overrides = values;
    return this;
  }

  /**
   * @param scratch must last as long as the result
   */
  static Configuration of(
      DeliveryLog log,
      ProcessCommand command,
      ProcessOptions options,
      Path scratch,
      RunControl control)
      throws IOException {
    ParameterFiles files =
        new ParameterFiles(log.process(), RecordedPaths.here(log.process().workingFolder()));
    // A whole command line has today's arguments already.
    LaunchFile edited =
        command.isDirect() || !readsTodaysFiles(command.arguments(), options)
            ? null
            : new LaunchSources(log, files).launchIfEdited().orElse(null);
    TodaysLaunch launch = null;
    if (edited != null) {
      control.log(
          "the launch has changed, so today's "
              + edited.file()
              + " is asked for the process's arguments");
      launch =
          TodaysLaunch.of(edited, options, Files.createTempDirectory(scratch, "launch"), control);
    }
    return new Configuration(log, command.arguments(), options, files, launch);
  }

  private static boolean readsTodaysFiles(RosArguments given, ProcessOptions options) {
    return !options.recordedParameters() && given.parameterFiles().isEmpty();
  }

  /** For the log that the run writes. */
  LaunchList launchList() {
    if (todaysLaunch != null) {
      return todaysLaunch.noted();
    }
    List<Path> parameterFiles =
        log.process().launchFiles().keySet().stream()
            .map(located::get)
            .filter(Objects::nonNull)
            .toList();
    return readsTodaysFiles
        ? new LaunchSources(log, files).today(parameterFiles)
        : LaunchList.EMPTY;
  }

  /** Those of today's launch if that has changed, and otherwise the recorded ones. */
  RosArguments arguments() {
    return RosArguments.of(
        todaysLaunch == null ? log.process().arguments() : todaysLaunch.argumentsOf(log.process()));
  }

  /** Today's request for a component that was loaded by this one. */
  LoadRequest reload(String node, LoadRequest recorded) {
    LoadRequest request = todaysLaunch == null ? recorded : todaysLaunch.counterpartOf(recorded);
    return request.withParameters(forComponent(node, request.parameters()));
  }

  /**
   * The recorded arguments for ROS, with today's files, and then the given ones.
   *
   * @param folder for the files that have to be written
   */
  List<String> rosArguments(Path folder) throws IOException {
    // Of two remaps the first wins, and of two parameters the last.
    List<String> ros = new ArrayList<>();
    given.remaps().forEach(remap -> ros.addAll(List.of("-r", remap)));
    for (Iterator<String> word = arguments().ros().iterator(); word.hasNext(); ) {
      String next = word.next();
      if (!next.equals(RosArguments.PARAMS_FILE) || !word.hasNext()) {
        ros.add(next);
      } else if (!given.parameterFiles().isEmpty()) {
        String _ = word.next();
      } else {
        Path copy = folder.resolve(ParameterFiles.INLINE_PREFIX + ros.size() + ".yaml");
        ros.addAll(List.of(RosArguments.PARAMS_FILE, file(word.next(), copy).toString()));
      }
    }
    ros.addAll(given.ros());
    ParameterValues settings = new ParameterValues().addSettings(given.settings());
    ParameterValues byNode = new ParameterValues();
    log.nodes().stream()
        .filter(node -> node.matches("[/\\w]+"))
        .forEach(node -> byNode.section(node).putAll(settings.forNode(node)));
    if (!overrides.addTo(byNode).toYaml().isEmpty()) {
      Path file = Files.writeString(folder.resolve(OVERRIDES_FILE), byNode.toYaml());
      ros.addAll(List.of(RosArguments.PARAMS_FILE, file.toString()));
    }
    return ros;
  }

  /** Today's values for a component that was loaded with these. */
  Map<String, Object> forComponent(String node, Map<String, Object> recorded) {
    Map<String, Object> values = edited(node, recorded);
    if (!given.parameterFiles().isEmpty()) {
      ParameterValues replaced = new ParameterValues();
      log.process().files().forEach((path, content) -> replaced.addFile(content, path));
      log.process().launchFiles().forEach((path, content) -> replaced.addFile(content, path));
      replaced.forNode(node).forEach(values::remove);
    }
    values.putAll(valuesOf(given).forNode(node));
    values.putAll(overrides.forNode(node));
    return values;
  }

  /** What a command line's files and settings say. */
  static ParameterValues valuesOf(RosArguments arguments) {
    ParameterValues values = new ParameterValues();
    arguments
        .parameterFiles()
        .forEach(path -> values.addFile(ParameterFiles.read(Path.of(path)), path));
    // Last, so that it wins over a section that names the node.
    ParameterValues settings = new ParameterValues().addSettings(arguments.settings());
    settings.sections().forEach((pattern, own) -> values.section(pattern).putAll(own));
    values.sections().forEach((pattern, own) -> own.putAll(settings.forNode(pattern)));
    return values;
  }

  private Path file(String path, Path copy) throws IOException {
    if (todaysLaunch != null) {
      return Path.of(path);
    }
    if (located.containsKey(path)) {
      return requireNonNull(located.get(path));
    }
    byte[] content = log.process().files().getOrDefault(path, new byte[0]);
    if (!edits.isEmpty() && files.isGenerated(path)) {
      ParameterValues then = new ParameterValues().addFile(content, path);
      ParameterValues now = new ParameterValues();
      then.sections().forEach((node, values) -> now.section(node).putAll(edited(node, values)));
      if (!now.equals(then)) {
        return Files.writeString(copy, now.toYaml().isEmpty() ? "{}\n" : now.toYaml());
      }
    }
    return Files.write(copy, content);
  }

  private Map<String, Object> edited(String node, Map<String, Object> copied) {
    Map<String, Object> values = new LinkedHashMap<>(copied);
    for (Edit edit : edits) {
      Map<String, Object> then = valuesFor(node, edit.then(), edit.path());
      Map<String, Object> now = valuesFor(node, edit.now(), edit.path());
      Set<String> names = new LinkedHashSet<>(then.keySet());
      names.addAll(now.keySet());
      names.removeIf(name -> Objects.equals(then.get(name), now.get(name)));
      for (String name : names) {
        if (copied.containsKey(name) && !copied.get(name).equals(then.get(name))) {
          throw RepriseException.refused(
              "%s has changed in %s, but the launch gave %s a value of its own for it, so the edit cannot be tested. Record again, or set it with -p after the package and executable, and --recorded-parameters"
                  .formatted(name, edit.path(), node));
        }
        if (!now.containsKey(name)) {
          values.remove(name);
        } else if (copied.containsKey(name) || !then.containsKey(name)) {
          values.put(name, now.get(name));
        }
      }
    }
    return values;
  }

  /** A launch may have moved the file's nodes into a namespace. */
  private static Map<String, Object> valuesFor(String node, byte[] content, String path) {
    ParameterValues file = new ParameterValues().addFile(content, path);
    Map<String, Object> values = new LinkedHashMap<>();
    for (int at = node.lastIndexOf('/'); at >= 0; at = node.lastIndexOf('/', at - 1)) {
      values.putAll(file.forNode(node.substring(at)));
    }
    return values;
  }
}
