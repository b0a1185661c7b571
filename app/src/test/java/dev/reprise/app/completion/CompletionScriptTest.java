package dev.reprise.app.completion;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.reprise.app.cli.CommandTree;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** Gives the scripts to the real shells. */
class CompletionScriptTest {
  private static final String ASK_BASH =
      """
      source ./script
      IFS=' ' read -ra COMP_WORDS <<<"$1"
      [[ $1 == *' ' ]] && COMP_WORDS+=('')
      COMP_CWORD=$((${#COMP_WORDS[@]} - 1))
      _reprise reprise "${COMP_WORDS[COMP_CWORD]}" "${COMP_WORDS[COMP_CWORD-1]}"
      for word in "${COMPREPLY[@]}"; do echo "$word"; done
      """;

  private static final CommandSpec ROOT = withALaterCommand();

  @TempDir Path scratch;

  private static CommandSpec withALaterCommand() {
    CommandSpec later = CommandSpec.create();
    later.usageMessage().description("It's [odd]: `touch ran` $(touch ran) \\");
    later.addOption(OptionSpec.builder("--shown").description("It's [odd]: $(touch ran)").build());
    later.addOption(OptionSpec.builder("--secret").hidden(true).build());
    return CommandTree.reaching(List.of()).addSubcommand("later", later).getCommandSpec();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "reprise ba | bag;base run.mcap",
        "reprise bag inf | info",
        "reprise graph va | validate",
        "reprise bag info ba | base run.mcap",
        "reprise x.mcap --veri | --verify",
        "reprise x.mcap --tolerance ba | base run.mcap",
        "reprise bag diff a b --pair-by st | stamp",
        "reprise bag diff a b --topics ba | ''",
        "reprise completions z | zsh",
        "reprise later --s | --shown"
      })
  void bashAndFishOfferWhatFits(String typed, String offers) throws Exception {
    Files.createFile(scratch.resolve("base run.mcap"));
    String[] expected = offers.isEmpty() ? new String[0] : offers.split(";", 0);
    assertThat(run(CompletionScript.BASH, "-c", ASK_BASH, "bash", typed))
        .containsExactlyInAnyOrder(expected);
    assertThat(run(CompletionScript.FISH, "-N", "-c", "source ./script; complete -C $argv", typed))
        .map(line -> line.split("\t", 2)[0])
        .containsExactlyInAnyOrder(expected);
    assertThat(scratch.resolve("ran")).doesNotExist();
  }

  @ParameterizedTest
  @EnumSource
  void helpTextsDoNotBreakTheSyntax(CompletionScript shell) throws Exception {
    assertThat(run(shell, "-n", "script")).isEmpty();
  }

  private List<String> run(CompletionScript shell, String... arguments) throws Exception {
    assumeTrue(
        Boolean.getBoolean("reprise.requireTools")
            || Arrays.stream(System.getenv("PATH").split(File.pathSeparator, 0))
                .anyMatch(folder -> Files.isExecutable(Path.of(folder, shell.toString()))),
        shell + " is not installed");
    Files.writeString(scratch.resolve("script"), shell.of(ROOT));
    ProcessBuilder command =
        new ProcessBuilder(
                Stream.concat(Stream.of(shell.toString()), Stream.of(arguments)).toList())
            .directory(scratch.toFile())
            .redirectErrorStream(true);
    command.environment().put("HOME", scratch.toString());
    Process process = command.start();
    List<String> lines = process.inputReader().readAllLines();
    assertThat(process.waitFor()).as("exit code, with output %s", lines).isZero();
    return lines;
  }
}
