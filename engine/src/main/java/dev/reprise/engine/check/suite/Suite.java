package dev.reprise.engine.check.suite;

import dev.reprise.engine.base.ExitCode;
import dev.reprise.engine.base.RepriseException;
import dev.reprise.engine.base.RunControl;
import dev.reprise.engine.base.files.OutputFiles;
import dev.reprise.engine.base.files.ReplayOutput;
import dev.reprise.engine.base.text.OutputTail;
import dev.reprise.engine.candidate.graph.ResimRequest;
import dev.reprise.engine.candidate.ros2.ProcessOptions;
import dev.reprise.engine.check.GateResult;
import dev.reprise.engine.check.Provenances;
import dev.reprise.engine.check.Verification;
import dev.reprise.engine.report.Provenance;
import dev.reprise.engine.runtime.link.RunPlan;
import dev.reprise.engine.workspace.Workspace;
import dev.reprise.mcap.container.RecordingException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Verifies every recording of a folder, several at a time.
 *
 * @param tolerance for the recordings that have none of their own
 * @param recordOut the folder that keeps the replayed run of each recording that fails
 * @param reports whether to make each recording's report, which reads it once more
 */
public record Suite(
    Path folder,
    @Nullable Path workspace,
    @Nullable Path tolerance,
    Shard shard,
    int jobs,
    long nodeTimeoutNs,
    ProcessOptions process,
    @Nullable Path recordOut,
    boolean reports) {

  /** Logs each recording's lines together, once it is done. */
  public GateResult run(RunControl control) {
    SuiteFolder found = new SuiteFolder(folder);
    List<Member> all = found.members(tolerance);
    List<Member> members = shard.select(all);
    if (recordOut != null
        && recordOut.toAbsolutePath().normalize().startsWith(folder.toAbsolutePath().normalize())) {
      throw RepriseException.refused(
          "--record-out "
              + recordOut
              + " lies inside "
              + folder
              + ", where the next run would take the replays for baselines. Choose a folder outside"
              + " it");
    }
    Map<Member, String> replayNames = replayNames(all);
    ShardCode code = shard.equals(Shard.WHOLE) ? null : codeOfWorkspace();

    AtomicInteger done = new AtomicInteger();
    List<CompletableFuture<SuiteReport.Entry>> running = new ArrayList<>();
    try (ExecutorService pool = Executors.newFixedThreadPool(Math.min(jobs, members.size()))) {
      for (Member member : members) {
        running.add(
            CompletableFuture.supplyAsync(
                () -> {
                  control.checkNotCancelled();
                  OutputTail output = new OutputTail();
                  Path replayed =
                      recordOut == null ? null : recordOut.resolve(replayNames.get(member));
                  GateResult result =
                      verify(found, member, replayed, control.branch(output, _ -> {}));
                  if (code != null) {
                    code.add(result.code());
                  }
                  SuiteReport.Entry entry = entry(member, result, all.size());
                  synchronized (done) {
                    control.log(
                        "["
                            + done.incrementAndGet()
                            + "/"
                            + members.size()
                            + "] "
                            + member.name()
                            + ": "
                            + entry.exitCode().label());
                    details(result, output)
                        .forEach(line -> control.log(line.isEmpty() ? "" : "    " + line));
                    control.progress((double) done.get() / members.size());
                  }
                  return entry;
                },
                pool));
      }
    }
    control.checkNotCancelled();
    return new SuiteReport(
            folder.toString(),
            shard,
            SuiteReport.plan(all),
            code,
            running.stream().map(CompletableFuture::join).toList(),
            "")
        .result();
  }

  /** Names that any artifact store takes, and that differ on a disk that ignores case too. */
  static Map<Member, String> replayNames(List<Member> members) {
    Map<Member, String> names = new HashMap<>();
    Set<String> taken = new HashSet<>();
    for (Member member : members) {
      String stem = OutputFiles.portable(member.name()).replaceFirst("\\.mcap$", "");
      String name = stem;
      for (int number = 2; !taken.add(name.toLowerCase(Locale.ROOT)); number++) {
        name = stem + "_" + number;
      }
      names.put(member, name + ".replayed.mcap");
    }
    return names;
  }

  /** Delivery logs need no workspace. */
  private ShardCode codeOfWorkspace() {
    return (workspace == null
            ? Workspace.nearest(Path.of(""))
            : Optional.of(new Workspace(workspace.toAbsolutePath().normalize())))
        .map(ShardCode::of)
        .orElseGet(ShardCode::none);
  }

  private GateResult verify(
      SuiteFolder found, Member member, @Nullable Path replayed, RunControl control) {
    ResimRequest request =
        new ResimRequest(
            member.file(),
            workspace,
            List.of(),
            RunPlan.UNLIMITED,
            nodeTimeoutNs,
            replayed,
            process);
    if (member.problem() != null) {
      return GateResult.ofFailure(
          RepriseException.refused(member.file() + " " + member.problem()), Provenance.UNKNOWN);
    }
    try {
      GateResult result =
          ReplayOutput.replacing(
              replayed,
              member.file(),
              () ->
                  new Verification(request, found.tolerance(member, tolerance), 1, false)
                      .run(control));
      if (replayed != null && result.exitCode() == ExitCode.PASS) {
        ReplayOutput.remove(replayed);
      }
      return result;
    } catch (IOException | RepriseException failure) {
      return GateResult.ofFailure(
          failure instanceof IOException io
              ? RepriseException.cannot("remove " + replayed, io)
              : failure,
          Provenances.ofResim(request, null, List.of(), List.of()));
    }
  }

  private SuiteReport.Entry entry(Member member, GateResult result, int members) {
    try {
      return new SuiteReport.Entry(
          member.name(),
          result.exitCode(),
          result.summary(),
          reports ? result.report().get().within(SuiteReport.FRAME_BUDGET_BYTES / members) : null);
    } catch (RepriseException | RecordingException unreadableNow) {
      return entry(member, GateResult.ofFailure(unreadableNow, Provenance.UNKNOWN), members);
    }
  }

  /** All that a failure printed, and of a pass whatever qualifies it. */
  private static List<String> details(GateResult result, OutputTail output) {
    if (result.exitCode() == ExitCode.PASS) {
      return result.lines().stream()
          .filter(line -> line.startsWith("WARNING: ") || line.startsWith("NOTE: "))
          .toList();
    }
    return Stream.of(output.lines().stream(), result.lines().stream(), result.error().lines())
        .flatMap(Function.identity())
        .toList();
  }
}
