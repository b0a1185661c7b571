package dev.reprise.app.completion;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** What the scripts need to know about a command, apart from any shell's syntax. */
final class Grammar {
  private Grammar() {}

  /** The command and all below it, parents first. */
  static Stream<CommandSpec> tree(CommandSpec command) {
    return Stream.concat(Stream.of(command), subcommands(command).stream().flatMap(Grammar::tree));
  }

  static List<CommandSpec> subcommands(CommandSpec command) {
    return command.subcommands().values().stream()
        .map(picocli.CommandLine::getCommandSpec)
        .filter(subcommand -> !subcommand.usageMessage().hidden())
        .distinct()
        .toList();
  }

  static List<OptionSpec> options(CommandSpec command) {
    return command.options().stream().filter(option -> !option.hidden()).toList();
  }

  static boolean takesValue(OptionSpec option) {
    return option.arity().max() > 0;
  }

  /** Also true of free text that may be a file, such as the arguments passed on to a program. */
  static boolean takesFiles(ArgSpec argument) {
    return argument.auxiliaryTypes()[0] == Path.class
        || argument.paramLabel().matches("(BAG|FILE|DIR|FOLDER|ARG).*");
  }

  /** The fixed values of an argument. The parser takes an enum's in any case. */
  static List<String> choices(ArgSpec argument) {
    List<String> choices = new ArrayList<>();
    if (argument.completionCandidates() != null) {
      boolean isEnum = argument.auxiliaryTypes()[0].isEnum();
      argument
          .completionCandidates()
          .forEach(choice -> choices.add(isEnum ? choice.toLowerCase(Locale.ROOT) : choice));
    }
    return choices;
  }

  static List<String> positionalChoices(CommandSpec command) {
    return command.positionalParameters().stream().flatMap(each -> choices(each).stream()).toList();
  }

  static boolean takesPositionalFiles(CommandSpec command) {
    return command.positionalParameters().stream().anyMatch(Grammar::takesFiles);
  }

  /** The first sentence of a help text. */
  static String summary(String[] description) {
    return String.join(" ", description).strip().split("\\.(\\s|$)|%n|\\R", 2)[0];
  }
}
