package dev.reprise.app.cli;

import dev.reprise.app.completion.CompletionScript;
import dev.reprise.app.terminal.Terminal;
import dev.reprise.engine.base.ExitCode;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "completions",
    description = "Print the script that makes a shell complete reprise's commands and options.",
    footer = {
      "",
      "In ~/.bashrc:                 source <(reprise completions bash)",
      "In ~/.zshrc, after compinit:  source <(reprise completions zsh)",
      "In fish's config.fish:        reprise completions fish | source"
    })
final class CompletionsCommand implements Callable<ExitCode> {
  @Parameters(paramLabel = "SHELL", description = "One of: ${COMPLETION-CANDIDATES}.")
  CompletionScript shell = CompletionScript.BASH;

  @Spec CommandSpec self = CommandSpec.create();

  @Override
  public ExitCode call() {
    shell.of(self.root()).lines().forEach(Terminal::data);
    return ExitCode.PASS;
  }
}
