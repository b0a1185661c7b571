package dev.reprise.app.cli;

import static java.util.Objects.requireNonNull;

import dev.reprise.app.terminal.Terminal;
import dev.reprise.engine.base.ExitCode;
import dev.reprise.engine.check.Check;
import dev.reprise.engine.check.CheckOptions;
import dev.reprise.engine.compare.judge.Detail;
import dev.reprise.engine.compare.tolerance.NearbyTolerances;
import dev.reprise.engine.compare.verdict.Verdict;
import dev.reprise.engine.compare.verdict.Violation;
import dev.reprise.engine.report.Explanation;
import dev.reprise.engine.runtime.link.RunPlan;
import dev.reprise.engine.workspace.graph.ParamOverride;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "accept",
    description = "Write a new baseline from today's code and a recording's inputs.")
final class BagAcceptCommand implements Callable<ExitCode> {
  @Parameters(paramLabel = "BAG", description = "The old baseline, which stays as it is.")
  @Nullable Path bag;

  @Option(
      names = {"-o", "--output"},
      required = true,
      paramLabel = "FILE",
      description = "The new baseline.")
  @Nullable Path output;

  @Mixin WorkspaceOption workspace = new WorkspaceOption();
  @Mixin NodeTimeoutOption nodeTimeout = new NodeTimeoutOption();
  @Mixin ProcessFlags process = new ProcessFlags();

  /** Taken only so that the check can say why it refuses it. */
  @Option(names = ParamOverride.FLAG, hidden = true)
  List<String> params = new ArrayList<>();

  @Override
  public ExitCode call() {
    CheckOptions options =
        new CheckOptions(
            workspace.folder,
            null,
            List.of(),
            RunPlan.UNLIMITED,
            nodeTimeout.timeoutNs(),
            1,
            false,
            process.options(),
            null,
            ParamOverride.parse(params),
            Detail.CURVES);
    Path written = requireNonNull(output);
    Optional<String> toleranceNote = NearbyTolerances.noteOnCopy(requireNonNull(bag), written);
    Verdict verdict = Check.of(bag, options).accept(written, Terminal.cancellableControl());
    verdict.subject().warnings().forEach(warning -> Terminal.say("WARNING: " + warning));
    verdict.subject().notes().forEach(note -> Terminal.say("NOTE: " + note));
    verdict
        .subject()
        .changes()
        .forEach(change -> Terminal.say("changed since the recording: " + change.describe()));
    if (verdict.schedule() != null) {
      Terminal.say(
          "accepted: another schedule, from fire " + verdict.schedule().at().position() + " on");
    }
    verdict.topics().stream()
        .filter(topic -> !topic.passed())
        // Other steps renumber those of every topic.
        .filter(
            topic ->
                verdict.schedule() == null
                    || topic.violations().stream()
                        .anyMatch(found -> !(found instanceof Violation.StepMismatch)))
        .forEach(
            topic -> Terminal.say("accepted: " + topic.topic() + ": " + Explanation.extent(topic)));
    Terminal.say(
        "new baseline written to " + output + " (" + verdict.stepsReplayed() + " step(s))");
    toleranceNote.ifPresent(note -> Terminal.say("NOTE: " + note));
    return ExitCode.PASS;
  }
}
