package dev.reprise.engine.check.suite;

import static java.util.Objects.requireNonNull;

import dev.reprise.engine.base.ExitCode;
import dev.reprise.engine.base.RepriseException;
import dev.reprise.engine.base.RunControl;
import dev.reprise.engine.base.files.OutputFiles;
import dev.reprise.engine.base.files.ReplayOutput;
import dev.reprise.engine.base.text.OutputTail;
import dev.reprise.engine.candidate.graph.FinishedReplay;
import dev.reprise.engine.candidate.ros2.ProcessSecrets;
import dev.reprise.engine.check.BagRun;
import dev.reprise.engine.check.BaseCheck;
import dev.reprise.engine.check.Check;
import dev.reprise.engine.check.CheckOptions;
import dev.reprise.engine.check.CheckResult;
import dev.reprise.engine.check.coverage.SuiteCoverage;
import dev.reprise.engine.recording.delivery.DeliveryLog;
import dev.reprise.engine.report.Provenance;
import dev.reprise.engine.runtime.NodeJvms;
import dev.reprise.engine.workspace.Workspace;
import dev.reprise.engine.workspace.build.SharedBuilds;
import dev.reprise.mcap.container.RecordingException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Verifies every recording of a folder, several at a time.
 *
 * @param options for each recording, except that the tolerance file is for those that have none of
 *     their own, and {@code recordOut} is a folder, which keeps the replay of each that fails
 * @param reports whether to make each recording's report, which reads it once more
 * @param coverage the folder for coverage reports; null to measure none
 */
public record Suite(
    Path folder,
    CheckOptions options,
    Shard shard,
    int jobs,
    boolean reports,
    @Nullable PlainBags plainBags,
    @Nullable Path coverage) {
  /** Of stored baselines only. */
  public Suite(Path folder, CheckOptions options, Shard shard, int jobs, boolean reports) {
    this(folder, options, shard, jobs, reports, null, null);
  }

  /** Logs each recording's lines together, once it is done. */
  public CheckResult run(RunControl control) {
    return run(control, (_, _) -> {});
  }

  /**
   * @param onEach gets each recording's name and result, on the thread that verified it
   */
  public CheckResult run(RunControl control, BiConsumer<String, CheckResult> onEach) {
    SuiteFolder found = new SuiteFolder(folder);
    Path recordOut = options.recordOut();
    List<Member> files = found.members(options.tolerance());
    List<Member> all = plainBags == null ? files : plainBags.expand(files, options, control);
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

    try (SharedBuilds _ = SharedBuilds.open();
        SuiteCoverage measuring =
            coverage == null
                ? null
                : SuiteCoverage.open(Workspace.resolve(options.workspace()), coverage, control)) {
      ExecutionTally tally =
          new ExecutionTally(
              options.findWorkspace().orElseGet(() -> new Workspace(Path.of("").toAbsolutePath())),
              plainBags == null ? null : plainBags.base().commit(),
              measuring);
      List<SuiteResults.Entry> entries =
          verifyAll(
              members,
              all.size(),
              control,
              (member, jvms, own) -> {
                Path replayed =
                    recordOut == null ? null : recordOut.resolve(replayNames.get(member));
                CheckResult result = verify(found, member, replayed, jvms, tally, own);
                tally.done(member, result.exitCode());
                if (code != null) {
                  code.add(result.code());
                }
                return result;
              },
              onEach);
      boolean passed = entries.stream().allMatch(entry -> entry.exitCode() == ExitCode.PASS);
      return new SuiteResults(
              folder.toString(),
              shard,
              SuiteResults.plan(all),
              code,
              entries,
              tally.finish(passed),
              "")
          .result();
    }
  }

  @FunctionalInterface
  private interface Verifier {
    CheckResult verify(Member member, NodeJvms jvms, RunControl control);
  }

  /**
   * @param inAllShards how many recordings the whole suite has
   */
  private List<SuiteResults.Entry> verifyAll(
      List<Member> members,
      int inAllShards,
      RunControl control,
      Verifier verifier,
      BiConsumer<String, CheckResult> onEach) {
    AtomicInteger done = new AtomicInteger();
    List<CompletableFuture<SuiteResults.Entry>> running = new ArrayList<>();
    try (NodeJvms jvms = NodeJvms.reusing();
        ExecutorService pool = Executors.newFixedThreadPool(Math.min(jobs, members.size()))) {
      for (Member member : members) {
        running.add(
            CompletableFuture.supplyAsync(
                () -> {
                  control.checkNotCancelled();
                  OutputTail output = new OutputTail();
                  CheckResult result =
                      verifier.verify(member, jvms, control.branch(output, _ -> {}));
                  SuiteResults.Entry entry = entry(member, result, inAllShards);
                  onEach.accept(member.name(), result);
                  synchronized (done) {
                    control.log(
                        "[%s/%s] %s: %s"
                            .formatted(
                                done.incrementAndGet(),
                                members.size(),
                                member.name(),
                                entry.exitCode().label()));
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
    return running.stream().map(CompletableFuture::join).toList();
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
    ShardCode code = options.findWorkspace().map(ShardCode::of).orElseGet(ShardCode::none);
    if (plainBags != null) {
      code.ran().put("the base revision", plainBags.base().commit());
    }
    return code;
  }

  private CheckResult verify(
      SuiteFolder found,
      Member member,
      @Nullable Path replayed,
      NodeJvms jvms,
      ExecutionTally tally,
      RunControl control) {

    if (member.problem() != null) {
      return CheckResult.ofFailure(
          RepriseException.refused(member.file() + " " + member.problem()), Provenance.UNKNOWN);
    }
    try {
      CheckResult result =
          ReplayOutput.replacing(
              replayed,
              member.file(),
              () ->
                  run(
                      member,
                      options.withFiles(found.tolerance(member, options.tolerance()), replayed),
                      jvms,
                      tally,
                      control));
      if (replayed != null && result.exitCode() == ExitCode.PASS) {
        remove(member, replayed);
      } else if (replayed != null
          && Files.exists(replayed)
          && (member.run() instanceof BagRun.OfProcess || DeliveryLog.isAt(member.file()))
          && ProcessSecrets.areIn(replayed)) {
        // CI publishes this folder, and a log cannot be masked: its messages repeat its parameters.
        remove(member, replayed);
        control.log("NOTE: the replay is not kept, since its parameters may hold a secret");
      }
      return result;
    } catch (IOException | RepriseException failure) {
      return CheckResult.ofFailure(
          failure instanceof IOException io
              ? RepriseException.cannot("remove " + replayed, io)
              : failure,
          Check.of(member.file(), options.withFiles(null, replayed)).provenance(List.of()));
    }
  }

  private CheckResult run(
      Member member, CheckOptions own, NodeJvms jvms, ExecutionTally tally, RunControl control) {
    Consumer<FinishedReplay> listener = replay -> tally.add(member, replay, control);
    BagRun run = member.run();
    if (run == null) {
      return Check.of(member.file(), own).sharing(jvms).reportingTo(listener).run(control);
    }
    try (BaseCheck check =
        new BaseCheck(member.file(), run, requireNonNull(plainBags).base(), own)) {
      CheckResult result = check.reportingTo(listener).run(control);
      return reports ? result.withReportMade() : result;
    }
  }

  private static void remove(Member member, Path replayed) throws IOException {
    ReplayOutput.remove(replayed);
    if (member.run() != null) {
      ReplayOutput.remove(BaseCheck.baseFileBeside(replayed));
    }
  }

  private SuiteResults.Entry entry(Member member, CheckResult result, int members) {
    try {
      return new SuiteResults.Entry(
          member.name(),
          result.exitCode(),
          result.summary(),
          reports ? result.checkReport().within(SuiteResults.FRAME_BUDGET_BYTES / members) : null,
          result.table());
    } catch (RepriseException | RecordingException unreadableNow) {
      return entry(member, CheckResult.ofFailure(unreadableNow, Provenance.UNKNOWN), members);
    }
  }

  /** All that a failure printed, and of a pass whatever qualifies it. */
  private static List<String> details(CheckResult result, OutputTail output) {
    if (result.exitCode() == ExitCode.PASS) {
      return result.caveats();
    }
    return Stream.of(output.lines().stream(), result.lines().stream(), result.error().lines())
        .flatMap(Function.identity())
        .toList();
  }
}
