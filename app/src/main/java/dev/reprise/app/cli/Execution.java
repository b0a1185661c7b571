package dev.reprise.app.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.reprise.app.terminal.Terminal;
import dev.reprise.engine.base.ExitCode;
import dev.reprise.engine.base.RepriseException;
import dev.reprise.engine.base.text.Secrets;
import dev.reprise.engine.check.CheckResult;
import dev.reprise.engine.report.Provenance;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;

/**
 * Runs the command that was typed, and turns every failure into a message, an exit code and the
 * reports asked for.
 */
final class Execution {

  private @Nullable JudgingOptions judging;

  private Execution() {}

  /**
   * @param commands makes the command tree afresh
   */
  static int run(Supplier<CommandLine> commands, String... arguments) {
    int code = execute(commands, arguments);
    Optional<RepriseException> lostData = Terminal.dataFailure();
    lostData.ifPresent(failure -> Terminal.error(failure.getMessage()));
    return code == ExitCode.PASS.code() && lostData.isPresent()
        ? lostData.get().exitCode().code()
        : code;
  }

  private static int execute(Supplier<CommandLine> commands, String... arguments) {
    Execution execution = new Execution();
    try {
      CommandLine.ParseResult parsed =
          commands
              .get()
              .setOut(new PrintWriter(Terminal.rawData(), true, UTF_8))
              .parseArgs(arguments);
      Integer helpCode = CommandLine.executeHelpRequest(parsed);
      return helpCode != null ? helpCode : execution.call(parsed).code();
    } catch (CommandLine.ParameterException mistake) {
      return execution.usageError(mistake, commands.get(), arguments);
    } catch (CancellationException interrupted) {
      Terminal.error("interrupted; there is no verdict");
      return Terminal.INTERRUPTED;
    } catch (Exception | Error failure) {
      RepriseException explained = RepriseException.from(failure);
      Terminal.error(explained.getMessage());
      return execution.reportFailure(explained);
    }
  }

  private ExitCode call(CommandLine.ParseResult parsed) throws Exception {
    List<CommandLine> chain = parsed.asCommandLineList();
    CommandLine chosen = chain.getLast();
    if (chain.size() > 1 && !parsed.matchedArgs().isEmpty()) {
      throw new CommandLine.ParameterException(
          chosen,
          parsed.originalArgs().getFirst().equals("help")
              ? "--help goes after the command's name"
              : "options and files go after the command's name");
    }
    if (!(chosen.getCommand() instanceof Callable<?> command)) {
      throw new CommandLine.ParameterException(
          chosen,
          "`"
              + chosen.getCommandSpec().qualifiedName()
              + "` needs one of: "
              + String.join(", ", chosen.getSubcommands().keySet()));
    }
    clearReports(chosen);
    return (ExitCode) requireNonNull(command.call());
  }

  /** Reads on past the mistake, so that it cannot leave the reports of an earlier pass behind. */
  private int usageError(
      CommandLine.ParameterException mistake, CommandLine lenient, String[] arguments) {
    String message =
        Secrets.of(List.of(List.of(arguments)))
            .maskKnown(UsageMistakes.explain(mistake, List.of(arguments)));
    Terminal.error(message);
    if (mistake instanceof CommandLine.UnmatchedArgumentException unmatched
        && unmatched.isUnknownOption()
        && !unmatched.getSuggestions().isEmpty()) {
      Terminal.say("Did you mean: " + String.join(", ", unmatched.getSuggestions()) + "?");
    }
    Terminal.say("See `" + mistake.getCommandLine().getCommandSpec().qualifiedName() + " --help`.");
    try {
      collectErrors(lenient);
      clearReports(lenient.parseArgs(arguments).asCommandLineList().getLast());
    } catch (RepriseException | CommandLine.PicocliException another) {
      // The first mistake is the one to mend, and the reports that could be cleared are written.
    }
    return reportFailure(RepriseException.refused(message));
  }

  private static void collectErrors(CommandLine command) {
    command.getCommandSpec().parser().collectErrors(true);
    command.getSubcommands().values().forEach(Execution::collectErrors);
  }

  private void clearReports(CommandLine chosen) {
    judging = chosen.getCommand() instanceof Judging command ? command.judgingOptions() : null;
    if (judging != null) {
      judging.clear(
          Stream.concat(
                  chosen.getCommandSpec().args().stream()
                      .<Object>flatMap(
                          argument ->
                              argument.getValue() instanceof List<?> values
                                  ? values.stream()
                                  : Stream.ofNullable(argument.getValue())),
                  chosen.getUnmatchedArguments().stream().map(Path::of))
              .filter(Path.class::isInstance)
              .map(Path.class::cast)
              .toList());
    }
  }

  private int reportFailure(RepriseException failure) {
    if (judging != null && judging.anyReport()) {
      ExitCode _ = judging.write(CheckResult.ofFailure(failure, Provenance.UNKNOWN));
    }
    return failure.exitCode().code();
  }
}
