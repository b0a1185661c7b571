package dev.reprise.app.completion;

import static java.util.stream.Collectors.joining;

import dev.reprise.engine.base.text.Shell;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** Completion for zsh. It works both as a file on {@code fpath} and when sourced. */
final class ZshCompletion {
  private static final String SCRIPT =
      """
      #compdef reprise
      # Made by `reprise completions zsh`.
      _reprise() {
        local command=reprise files= result=1
        local -a options choices
        while ((CURRENT > 2)); do
          case "$command $words[2]" in
            %s) command+=" $words[2]"; shift words; ((CURRENT--)) ;;
            *) break ;;
          esac
        done
        case $command in
      %s  esac
        local curcontext=$curcontext state state_descr line
        local -A opt_args
        _arguments -C $options '*: :->operand' && result=0
        if [[ $state == operand ]]; then
          ((CURRENT == 2)) && _describe command choices && result=0
          [[ -n $files ]] && _files && result=0
        fi
        return result
      }
      if [[ $zsh_eval_context[-1] == loadautofunc ]]; then _reprise "$@"; else compdef _reprise reprise; fi
      """;

  private static final String BRANCH =
      """
          %s)
            files=%s
            choices=(%s)
            options=(%s) ;;
      """;

  private ZshCompletion() {}

  static String script(CommandSpec root) {
    return SCRIPT.formatted(
        Grammar.tree(root)
            .skip(1)
            .map(command -> Shell.quote(command.qualifiedName()))
            .collect(joining(" | ")),
        Grammar.tree(root).map(ZshCompletion::branch).collect(joining()));
  }

  private static String branch(CommandSpec command) {
    Stream<String> subcommands =
        Grammar.subcommands(command).stream()
            .map(each -> each.name() + ":" + Grammar.summary(each.usageMessage().description()));
    return BRANCH.formatted(
        Shell.quote(command.qualifiedName()),
        Grammar.takesPositionalFiles(command) ? "yes" : "",
        array(Stream.concat(subcommands, Grammar.positionalChoices(command).stream())),
        array(Grammar.options(command).stream().flatMap(ZshCompletion::specifications)));
  }

  private static Stream<String> specifications(OptionSpec option) {
    String repeats = option.isMultiValue() ? "*" : "";
    String help = "[" + escape(Grammar.summary(option.description())) + "]";
    String rest = Grammar.takesValue(option) ? "=" + help + value(option) : help;
    return Arrays.stream(option.names()).map(name -> repeats + name + rest);
  }

  private static String value(OptionSpec option) {
    List<String> choices = Grammar.choices(option);
    String otherwise = Grammar.takesFiles(option) ? "_files" : " ";
    return (option.arity().min() == 0 ? "::" : ":")
        + escape(option.paramLabel())
        + ":"
        + (choices.isEmpty() ? otherwise : "(" + String.join(" ", choices) + ")");
  }

  private static String array(Stream<String> items) {
    return items.map(item -> "\n        " + Shell.quote(item)).collect(joining());
  }

  private static String escape(String text) {
    return text.replaceAll("[\\[\\]:\\\\]", "\\\\$0");
  }
}
