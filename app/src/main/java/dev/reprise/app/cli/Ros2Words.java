package dev.reprise.app.cli;

import dev.reprise.engine.base.RepriseException;
import dev.reprise.engine.check.BagRun;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import picocli.CommandLine;

/**
 * Reads the value of {@code suite --ros2}, which is written as what follows {@code reprise ros2}.
 */
final class Ros2Words {
  private static final Pattern WORD = Pattern.compile("(?:'[^']*+'|\"[^\"]*+\"|\\S)++");
  private static final Pattern QUOTED = Pattern.compile("'([^']*)'|\"([^\"]*)\"");
  private static final Set<String> FLAGS =
      Set.of("--topics", "--skip", "--load", "--intra-process");

  private Ros2Words() {}

  /** At spaces, except within quotes. */
  static List<String> split(String text) {
    return WORD.matcher(text)
        .results()
        .map(word -> QUOTED.matcher(word.group()).replaceAll("$1$2"))
        .toList();
  }

  static BagRun parse(String text) {
    List<String> words = split(text);
    String verb = words.isEmpty() ? "" : words.getFirst();
    if (!verb.equals("launch") && !verb.equals("run")) {
      throw RepriseException.refused(
          "--ros2 takes 'launch [PACKAGE] FILE ...' or 'run PACKAGE EXECUTABLE ...'");
    }
    CommandLine command =
        new CommandLine(verb.equals("launch") ? Ros2LaunchCommand.class : Ros2RunCommand.class)
            .setExpandAtFiles(false);
    for (CommandLine.Model.OptionSpec option :
        command.parseArgs(words.subList(1, words.size()).toArray(String[]::new)).matchedOptions()) {
      if (!FLAGS.contains(option.longestName())) {
        throw RepriseException.refused(option.longestName() + " cannot go inside --ros2");
      }
    }
    return command.getCommand() instanceof Ros2LaunchCommand launch
        ? launch.bagRun()
        : command.<Ros2RunCommand>getCommand().bagRun();
  }
}
