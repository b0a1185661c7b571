package dev.reprise.engine.candidate.ros2;

import dev.reprise.engine.base.RepriseException;
import dev.reprise.engine.recording.delivery.DeliveryLog;
import dev.reprise.engine.recording.delivery.RosProcess;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * How to start the process that a log is replayed to, or a bag is fed to.
 *
 * @param words what follows `ros2 run`; for a replay, empty for the recorded package and executable
 * @param isDirect whether the words are instead a whole command line, which has the tap already
 */
public record ProcessCommand(List<String> words, boolean isDirect) {
  public static final ProcessCommand RECORDED = new ProcessCommand(List.of(), false);

  private static final Pattern NAME = Pattern.compile("\\w[\\w.+-]*");

  /** Whether it could be the recorded process. The tap makes sure. */
  public boolean mayBe(RosProcess recorded) {
    return !isDirect
        || words.stream().anyMatch(word -> ("/" + word).endsWith("/" + recorded.executable()));
  }

  ProcessBuilder asGiven(Consumer<String> log) {
    if (isDirect) {
      return new ProcessBuilder(words);
    }
    int start = packageIndex();
    if (words.size() < start + 2) {
      throw RepriseException.refused("`ros2 run` needs a package and an executable");
    }
    RosInstall.sourced().requireExecutable(words.get(start), words.get(start + 1));
    return ros2("run", words, log);
  }

  /** A verb of the ros2 command, with the tap. */
  public static ProcessBuilder ros2(String verb, List<String> words, Consumer<String> log) {
    ProcessBuilder builder =
        new ProcessBuilder(Stream.concat(Stream.of("ros2", verb), words.stream()).toList());
    builder.environment().put("LD_PRELOAD", TapLibrary.preload(log));
    return builder;
  }

  /** Its file's name. */
  String executable() {
    String word = words.get(isDirect ? 0 : packageIndex() + 1);
    return word.substring(word.lastIndexOf('/') + 1);
  }

  /** What follows the package and executable. */
  RosArguments arguments() {
    return RosArguments.of(
        words.subList(Math.min(words.size(), isDirect ? 1 : packageIndex() + 2), words.size()));
  }

  /** With the recorded arguments, and today's parameters. */
  ProcessCommand replaying(DeliveryLog log, Configuration configuration, Path folder)
      throws IOException {
    RosProcess recorded = log.process();
    if (isDirect) {
      return this;
    }
    RosInstall.sourced().requireDistribution(recorded.distribution(), log.path());
    int start = packageIndex();
    List<String> command = new ArrayList<>(words.subList(0, Math.min(words.size(), start + 2)));
    if (words.size() == start) {
      // The log only chooses among what the user has sourced. It can name no path and no option.
      if (!NAME.matcher(recorded.packageName()).matches()
          || !NAME.matcher(recorded.executable()).matches()) {
        throw RepriseException.refused(
            log.path()
                + " is of '"
                + recorded.name()
                + "', which was not installed in a package. Start it yourself with"
                + " REPRISE_REPLAY_DELIVERIES set; see `reprise ros2 env --help`");
      }
      command.addAll(List.of(recorded.packageName(), recorded.executable()));
    }
    List<String> plain = arguments().plain();
    command.addAll(plain.isEmpty() ? configuration.arguments().plain() : plain);
    List<String> ros = configuration.rosArguments(folder);
    if (!ros.isEmpty()) {
      command.add(RosArguments.ROS_ARGS);
      command.addAll(ros);
    }
    return new ProcessCommand(command, false);
  }

  /** Past the one option that `ros2 run` has. */
  private int packageIndex() {
    String first = words.isEmpty() ? "" : words.getFirst();
    return Math.min(
        words.size(), first.equals("--prefix") ? 2 : (first.startsWith("--prefix=") ? 1 : 0));
  }
}
