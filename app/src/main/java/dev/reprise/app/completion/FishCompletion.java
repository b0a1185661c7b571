package dev.reprise.app.completion;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** Completion for fish. */
final class FishCompletion {
  private static final String SCRIPT =
      """
      # Made by `reprise completions fish`.
      function __reprise_in
          set -l command reprise
          for word in (commandline -opc)[2..]
              contains -- "$command $word" %s
              and set command "$command $word"
          end
          test "$command" = "$argv"
      end
      complete -c reprise -f
      %s
      """;

  private FishCompletion() {}

  static String script(CommandSpec root) {
    return SCRIPT.formatted(
        Grammar.tree(root).skip(1).map(each -> quote(each.qualifiedName())).collect(joining(" ")),
        Grammar.tree(root).flatMap(FishCompletion::rules).collect(joining("\n")));
  }

  private static Stream<String> rules(CommandSpec command) {
    List<String> offers = new ArrayList<>();
    for (CommandSpec subcommand : Grammar.subcommands(command)) {
      offers.add(" -a " + subcommand.name() + help(subcommand.usageMessage().description()));
    }
    Grammar.positionalChoices(command).forEach(choice -> offers.add(" -a " + quote(choice)));
    if (Grammar.takesPositionalFiles(command)) {
      offers.add(" -F");
    }
    Grammar.options(command).forEach(option -> offers.add(offer(option)));
    String rule = "complete -c reprise -n " + quote("__reprise_in " + command.qualifiedName());
    return offers.stream().map(offer -> rule + offer);
  }

  private static String offer(OptionSpec option) {
    StringBuilder offer = new StringBuilder();
    for (String name : option.names()) {
      offer.append(name.startsWith("--") ? " -l " + name.substring(2) : " -s " + name.substring(1));
    }
    if (Grammar.takesValue(option)) {
      offer.append(option.arity().min() > 0 ? " -r" : "");
      offer.append(
          Grammar.takesFiles(option)
              ? " -F"
              : " -f -a " + quote(String.join(" ", Grammar.choices(option))));
    }
    return offer + help(option.description());
  }

  private static String help(String[] description) {
    return " -d " + quote(Grammar.summary(description));
  }

  /** Unlike other shells, fish reads backslashes inside single quotes. */
  private static String quote(String text) {
    return "'" + text.replaceAll("['\\\\]", "\\\\$0") + "'";
  }
}
