package dev.reprise.app.cli;

import static java.util.Objects.requireNonNull;

import dev.reprise.app.terminal.Terminal;
import dev.reprise.engine.base.ExitCode;
import dev.reprise.engine.base.RepriseException;
import dev.reprise.engine.inspect.RecordingSummary;
import dev.reprise.engine.inspect.SummaryReport;
import dev.reprise.engine.recording.trace.RecordedFailure;
import dev.reprise.mcap.container.Recording;
import dev.reprise.mcap.container.open.Recordings;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "info",
    description = "List a recording's topics, and say whether it is replay-grade.")
final class BagInfoCommand implements Callable<ExitCode> {
  @Parameters(paramLabel = "BAG", description = "The recording.")
  @Nullable Path bag;

  @Option(names = "--json", description = "Print one JSON object.")
  boolean json;

  @Mixin WorkspaceOption workspace = new WorkspaceOption();

  @Override
  public ExitCode call() {
    try (Recording recording = Recordings.open(requireNonNull(bag))) {
      RecordingSummary summary = RecordingSummary.of(recording, workspace.types());
      (json ? SummaryReport.json(summary).lines().toList() : SummaryReport.lines(summary))
          .forEach(Terminal::data);
      recording.info().warnings().forEach(warning -> Terminal.say("WARNING: " + warning));
      RecordedFailure.warning(recording).ifPresent(warning -> Terminal.say("WARNING: " + warning));
      String damage = recording.info().damage();
      if (damage != null) {
        throw RepriseException.refused(damage);
      }
      return ExitCode.PASS;
    }
  }
}
