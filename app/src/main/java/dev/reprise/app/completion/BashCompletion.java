package dev.reprise.app.completion;

import static java.util.stream.Collectors.joining;

import dev.reprise.engine.base.text.Shell;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** Completion for bash, with or without the bash-completion package. */
final class BashCompletion {
  private static final String SCRIPT =
      """
      # Made by `reprise completions bash`.
      _reprise() {
        local command=reprise current=$2 previous=$3 word words= options= files=
        for word in "${COMP_WORDS[@]:1:COMP_CWORD-1}"; do
          case "$command $word" in
            %s) command+=" $word" ;;
          esac
        done
        # Bash splits --option=value into three words.
        [[ $previous == = ]] && previous=${COMP_WORDS[COMP_CWORD-2]}
        [[ $current == -* ]] && previous=
        case "$command:$previous" in
      %s  esac
        [[ $current == -* ]] && words=$options files=
        COMPREPLY=($(compgen -W "$words" -- "$current"))
        if [[ $files ]]; then
          compopt -o filenames 2>/dev/null
          while IFS= read -r word; do COMPREPLY+=("$word"); done < <(compgen -f -- "$current")
        fi
      }
      complete -F _reprise reprise
      """;

  private BashCompletion() {}

  static String script(CommandSpec root) {
    return SCRIPT.formatted(
        Grammar.tree(root)
            .skip(1)
            .map(command -> Shell.quote(command.qualifiedName()))
            .collect(joining(" | ")),
        Grammar.tree(root).map(BashCompletion::branches).collect(joining()));
  }

  private static String branches(CommandSpec command) {
    String prefix = Shell.quote(command.qualifiedName() + ":");
    StringBuilder branches = new StringBuilder();
    List<String> optionNames = new ArrayList<>();
    for (OptionSpec option : Grammar.options(command)) {
      optionNames.addAll(List.of(option.names()));
      if (Grammar.takesValue(option)) {
        branches.append(
            branch(
                Arrays.stream(option.names()).map(name -> prefix + name).collect(joining(" | ")),
                Grammar.choices(option),
                List.of(),
                Grammar.takesFiles(option)));
      }
    }
    List<String> words = new ArrayList<>(Grammar.positionalChoices(command));
    Grammar.subcommands(command).forEach(subcommand -> words.add(subcommand.name()));
    return branches
        + branch(prefix + "*", words, optionNames, Grammar.takesPositionalFiles(command));
  }

  private static String branch(
      String pattern, List<String> words, List<String> options, boolean files) {
    return "    %s) words=%s options=%s files=%s ;;\n"
        .formatted(
            pattern,
            Shell.quote(String.join(" ", words)),
            Shell.quote(String.join(" ", options)),
            files ? "yes" : "");
  }
}
