package dev.reprise.app.cli;

import static java.util.Objects.requireNonNull;

import dev.reprise.app.terminal.Terminal;
import dev.reprise.engine.base.ExitCode;
import dev.reprise.engine.base.RepriseException;
import dev.reprise.engine.base.text.Shell;
import dev.reprise.engine.compare.measure.TopicType;
import dev.reprise.engine.compare.tolerance.Problem;
import dev.reprise.engine.compare.tolerance.ToleranceFile;
import dev.reprise.mcap.container.Recording;
import dev.reprise.mcap.container.open.Recordings;
import dev.reprise.mcap.encoding.Decoders;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
    name = "check",
    description =
        "Check a tolerance file against a recording's topics and fields, without running anything.")
final class ToleranceCheckCommand implements Callable<ExitCode> {
  @Parameters(index = "0", paramLabel = "FILE", description = "The tolerance file.")
  @Nullable Path file;

  @Parameters(index = "1", paramLabel = "BAG", description = "A recording that it is meant for.")
  @Nullable Path bag;

  @Mixin WorkspaceOption workspace = new WorkspaceOption();

  @Override
  public ExitCode call() {
    if (isNamedAsYaml(bag)
        && !isNamedAsYaml(file)
        && !String.valueOf(bag).endsWith("metadata.yaml")) {
      throw RepriseException.refused(
          "the tolerance file comes first: reprise tolerance check "
              + Shell.quote(String.valueOf(bag))
              + " "
              + Shell.quote(String.valueOf(file)));
    }
    ToleranceFile checked;
    try (Recording recording = Recordings.open(requireNonNull(bag))) {
      String damage = recording.info().damage();
      if (damage != null) {
        throw RepriseException.refused(damage);
      }
      checked =
          ToleranceFile.read(
              requireNonNull(file),
              TopicType.ofRecording(recording, Decoders.of(recording, workspace.types())));
    }
    checked.requireValid().warnings().forEach(warning -> Terminal.say("WARNING: " + warning));
    checked.lines(Problem.Severity.PORTABILITY).forEach(note -> Terminal.say("NOTE: " + note));
    Terminal.say(file + " is valid for " + bag);
    return ExitCode.PASS;
  }

  private static boolean isNamedAsYaml(@Nullable Path path) {
    return String.valueOf(path).matches(".*\\.ya?ml");
  }
}
