package dev.reprise.app.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.reprise.app.terminal.Terminal;
import dev.reprise.engine.base.ExitCode;
import dev.reprise.engine.base.RepriseException;
import dev.reprise.engine.base.files.OutputFiles;
import dev.reprise.engine.candidate.recording.DiffRequest;
import dev.reprise.engine.check.cached.Proposal;
import dev.reprise.engine.check.cached.Suggestion;
import dev.reprise.engine.compare.verdict.Verdict;
import dev.reprise.engine.report.Advice;
import dev.reprise.engine.report.Explanation;
import dev.reprise.engine.report.ViolationText;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "suggest",
    sortOptions = false,
    description = "Write a tight tolerance file that passes runs known to be good.")
final class ToleranceSuggestCommand implements Callable<ExitCode> {
  @Parameters(index = "0", paramLabel = "BASELINE", description = "The baseline.")
  @Nullable Path baseline;

  @Parameters(
      index = "1..*",
      arity = "1..*",
      paramLabel = "CANDIDATE",
      description = "Good runs: recordings, or what --record-out wrote.")
  List<Path> candidates = new ArrayList<>();

  @Option(
      names = {"-o", "--output"},
      paramLabel = "FILE",
      description = "A new file. Default: standard output.")
  @Nullable Path output;

  @Option(
      names = "--margin",
      paramLabel = "SHARE",
      converter = ShareConverter.Unbounded.class,
      description = "Added to each worst error. Default: 10%%.")
  double margin = Proposal.USUAL_MARGIN;

  @Mixin DiffOptions options = new DiffOptions();
  @Mixin WorkspaceOption workspace = new WorkspaceOption();

  @Override
  public ExitCode call() {
    if (output != null && Files.exists(output)) {
      throw RepriseException.refused(
          output + " already exists, and may hold rules or comments of yours. Choose another name");
    }
    List<DiffRequest> runs =
        candidates.stream()
            .map(candidate -> options.request(requireNonNull(baseline), candidate))
            .toList();
    Suggestion suggestion =
        Suggestion.of(runs, margin, workspace.types(), Terminal.cancellableControl());
    for (Verdict verdict : suggestion.verdicts()) {
      if (verdict.exitCode() == ExitCode.REFUSED) {
        throw RepriseException.refused(
            verdict.subject().name() + ": " + Explanation.whyNotJudged(verdict));
      }
    }
    ExitCode code = ExitCode.PASS;
    for (Verdict verdict : suggestion.verdicts()) {
      if (!verdict.passed()) {
        explain(verdict);
        code = verdict.exitCode().isGraverThan(code) ? verdict.exitCode() : code;
      }
    }
    if (code == ExitCode.PASS) {
      write(suggestion.yaml());
      suggestion.warnings().forEach(warning -> Terminal.say("WARNING: " + warning));
    } else {
      suggestion.withoutRule().forEach(Terminal::say);
      if (!suggestion.withoutRule().isEmpty()) {
        Terminal.say(
            "If those fields may differ so, write their rules yourself."
                + (suggestion.hasRules() ? " These fit the other fields:" : ""));
        suggestion.yaml().lines().filter(_ -> suggestion.hasRules()).forEach(Terminal::say);
      }
    }
    return code;
  }

  private static void explain(Verdict verdict) {
    Terminal.say(
        "Nothing was written, because no safe tolerance can pass "
            + verdict.subject().name()
            + ":");
    if (verdict.violations().isEmpty()) {
      Terminal.say("  - " + Explanation.of(verdict));
    }
    ViolationText.all(verdict).forEach(violation -> Terminal.say("  - " + violation.detail()));
    verdict.divergences().stream()
        .filter(first -> first.baseline() != null && first.candidate() != null)
        .forEach(first -> Terminal.say("    " + first.topic() + ": " + Explanation.what(first)));
    List<String> share = Advice.neededShare(verdict);
    Terminal.say(
        share.isEmpty()
            ? "--exclude TOPIC leaves a topic out."
            : "Line the runs up better (see `reprise bag diff --help`), or add "
                + String.join(" ", share)
                + " here and when you judge.");
  }

  private void write(String yaml) {
    if (output == null) {
      yaml.lines().forEach(Terminal::data);
      return;
    }
    try {
      OutputFiles.replace(output, yaml.getBytes(UTF_8));
    } catch (IOException failure) {
      throw RepriseException.cannot("write " + output, failure);
    }
    Terminal.say("tolerances written to " + output);
  }
}
