package dev.reprise.app.cli;

import dev.reprise.mcap.schema.yaml.Suggestions;
import java.io.File;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import picocli.CommandLine;

/** Words a mistake in the command line by what the user probably meant. */
final class UsageMistakes {
  /** Commands of other tools that are flags here. */
  private static final Map<String, String> FLAGS =
      Map.of("help", "--help", "version", "--version", "verify", "BAG --verify");

  /** What to do with one argument too many. */
  private static final Map<String, String> SPARE_ARGUMENT =
      Map.of(
          "reprise", "To compare two recordings: reprise bag diff BASELINE CANDIDATE",
          "reprise bag cat", "Topics go after --topics",
          "reprise bag play", "Topics go after --topics, and nodes after --resim",
          "reprise graph run", "A recording to feed the graph from goes after --input");

  private UsageMistakes() {}

  static String explain(CommandLine.ParameterException mistake, List<String> arguments) {
    CommandLine command = mistake.getCommandLine();
    String name = command.getCommandSpec().qualifiedName();
    if (mistake instanceof CommandLine.UnmatchedArgumentException unmatched
        && !unmatched.isUnknownOption()
        && !unmatched.getUnmatched().isEmpty()) {
      String word = unmatched.getUnmatched().getFirst();
      if (command.getParent() == null && isNoFile(arguments.getFirst())) {
        return noSuchCommand(arguments.getFirst());
      }
      if (command.getParent() != null && !command.getSubcommands().isEmpty()) {
        Set<String> known = command.getSubcommands().keySet();
        return "`%s` has no command '%s'%s. It has: %s"
            .formatted(name, word, Suggestions.didYouMean(word, known), String.join(", ", known));
      }
      String advice = SPARE_ARGUMENT.get(name);
      return "'%s' is one argument too many for `%s`%s"
          .formatted(word, name, advice == null ? "" : ". " + advice);
    }
    if (mistake instanceof CommandLine.MissingParameterException missing
        && missing.getMissing().stream().allMatch(CommandLine.Model.ArgSpec::isPositional)
        && name.equals("reprise graph run")
        && (arguments.contains("--record") || arguments.contains("--serve"))) {
      return mistake.getMessage()
          + ". Put it first, since --record and --serve take the next word as their value";
    }
    return String.valueOf(mistake.getMessage());
  }

  /** For a first word that names neither a command nor a file. */
  static String noSuchCommand(String word) {
    List<String> meant = new ArrayList<>();
    if (FLAGS.containsKey(word)) {
      meant.add("`reprise " + FLAGS.get(word) + "`");
    }
    CommandTree.reaching(List.of())
        .getSubcommands()
        .forEach(
            (group, command) -> {
              if (command.getSubcommands().containsKey(word)) {
                meant.add("`reprise " + group + " " + word + "`");
              }
            });
    return "there is no file or command called "
        + word
        + (meant.isEmpty()
            ? Suggestions.didYouMean(word, CommandTree.names())
            : " (did you mean " + String.join(", ", meant) + "?)")
        + ". `reprise --help` lists the commands";
  }

  private static boolean isNoFile(String word) {
    return !word.startsWith("-") && !new File(word).exists();
  }
}
