package dev.reprise.engine.candidate.ros2;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import dev.reprise.engine.base.RepriseException;
import dev.reprise.engine.base.RunControl;
import dev.reprise.engine.base.files.Json;
import dev.reprise.engine.base.process.TetheredProcess;
import dev.reprise.engine.base.text.OutputTail;
import dev.reprise.engine.base.text.Secrets;
import dev.reprise.engine.recording.delivery.RosProcess;
import java.io.IOException;
import java.io.InputStream;
import java.lang.foreign.MemorySegment;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.IntStream;

/**
 * What a launch would start today. It is found by running the launch file with nothing started.
 *
 * @param noted the launch's words and files, as the tap lists them
 * @param lastWords the last line that the launch printed
 */
record TodaysLaunch(
    LaunchFile launch,
    List<List<String>> commands,
    List<LoadRequest> components,
    LaunchList noted,
    String lastWords) {

  /** For Python's imports, and a TimerAction. */
  private static final Duration PATIENCE = Duration.ofSeconds(60);

  /**
   * @param folder an empty one, which must last as long as the result
   */
  static TodaysLaunch of(LaunchFile launch, ProcessOptions options, Path folder, RunControl control)
      throws IOException {
    // By this name, the tap notes the files that it reads.
    Path script = folder.resolve("ros2");
    try (InputStream text = TodaysLaunch.class.getResourceAsStream("describe_launch.py")) {
      Files.copy(requireNonNull(text), script);
    }
    Path description = Files.createFile(folder.resolve("description"));
    ProcessBuilder command = Isolation.apply(launch.command(control::log), options, folder, false);
    List<String> words = new ArrayList<>(RosInstall.sourced().python());
    words.add(script.toString());
    words.addAll(command.command().subList(1, command.command().size()));
    command.command(words);
    command.environment().put("REPRISE_DESCRIPTION", description.toString());
    command.environment().put("TMPDIR", folder.toString());
    command.environment().put("ROS_LOG_DIR", folder.toString());
    OutputTail output = new OutputTail();
    long deadlineNs = System.nanoTime() + PATIENCE.toNanos();
    try (TetheredProcess child = new TetheredProcess(command)) {
      int _ =
          child
              .relayLines(output)
              .await(
                  () -> {
                    control.checkNotCancelled();
                    if (System.nanoTime() - deadlineNs > 0) {
                      child.kill();
                    }
                  });
    }
    Isolation.refuseIfUnconfined(folder);

    List<List<String>> commands = new ArrayList<>();
    List<LoadRequest> components = new ArrayList<>();
    LaunchList noted = LaunchList.EMPTY;
    for (String line : Files.readAllLines(description)) {
      JsonNode entry = Json.parseObject(line.getBytes(UTF_8)).orElse(null);
      if (entry == null) {
        continue;
      }
      noted = LaunchList.parse(HexFormat.of().parseHex(entry.path("noted").asText()));
      if (entry.has("command")) {
        commands.add(Json.texts(entry.path("command")));
      } else {
        components.add(
            LoadRequest.decode(
                MemorySegment.ofArray(HexFormat.of().parseHex(entry.path("component").asText()))));
      }
    }
    String lastWords =
        output.lines().stream()
            .filter(line -> line.contains("ERROR") || line.contains("Error"))
            .reduce("", (_, later) -> later);
    return new TodaysLaunch(
        launch, commands, components, noted, Secrets.of(List.of(launch.words())).mask(lastWords));
  }

  /** What follows the executable on the command line of the recorded process's counterpart. */
  List<String> argumentsOf(RosProcess recorded) {
    List<List<String>> ofExecutable = new ArrayList<>();
    for (List<String> command : commands) {
      IntStream.range(0, command.size())
          .filter(place -> isExecutable(command, place, recorded))
          .findFirst()
          .ifPresent(place -> ofExecutable.add(command.subList(place + 1, command.size())));
    }
    List<List<String>> named =
        ofExecutable.stream()
            .filter(arguments -> names(arguments).equals(names(recorded.arguments())))
            .toList();
    return only(named.isEmpty() ? ofExecutable : named, "'" + recorded.name() + "'");
  }

  LoadRequest counterpartOf(LoadRequest recorded) {
    return only(
        components.stream()
            .filter(
                today ->
                    today.plugin().equals(recorded.plugin())
                        && today.name().equals(recorded.name())
                        && today.namespace().equals(recorded.namespace()))
            .toList(),
        "the component " + (recorded.plugin() + " " + recorded.name()).strip());
  }

  /** Either its path, or its name after `ros2 run PACKAGE`. */
  private static boolean isExecutable(List<String> command, int place, RosProcess recorded) {
    return command.get(place).endsWith("/" + recorded.packageName() + "/" + recorded.executable())
        || (place > 0
            && command
                .subList(place - 1, place + 1)
                .equals(List.of(recorded.packageName(), recorded.executable())));
  }

  private static List<String> names(List<String> arguments) {
    return RosArguments.of(arguments).remaps().stream()
        .filter(rule -> rule.matches("__(node|name|ns):=.*"))
        .toList();
  }

  private <T> T only(List<T> found, String what) {
    if (found.isEmpty() || found.stream().distinct().count() > 1) {
      throw RepriseException.refused(
          "%s has changed, and today's version %s %s%s. So its values cannot be tested. Record again, or use --recorded-parameters"
              .formatted(
                  launch.file(),
                  found.isEmpty() ? "does not start, by itself," : "starts more than one of",
                  what,
                  lastWords.isEmpty() ? "" : " (" + lastWords + ")"));
    }
    return found.getFirst();
  }
}
