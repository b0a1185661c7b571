package dev.reprise.engine.check;

import static java.util.Objects.requireNonNullElse;

import dev.reprise.engine.base.text.Seconds;
import dev.reprise.engine.base.text.Secrets;
import dev.reprise.engine.base.text.Shell;
import dev.reprise.engine.candidate.recording.DiffRequest;
import dev.reprise.engine.candidate.ros2.LaunchFile;
import dev.reprise.engine.candidate.ros2.ProcessCommand;
import dev.reprise.engine.check.revision.Base;
import dev.reprise.engine.compare.tolerance.NearbyTolerances;
import dev.reprise.engine.report.Provenance;
import dev.reprise.engine.runtime.link.RunPlan;
import dev.reprise.engine.workspace.Workspace;
import dev.reprise.engine.workspace.graph.ParamOverride;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Spells a check as the commands that run it again, open it in the window, and accept it. */
record CommandLines(Path baseline, CheckOptions options) {
  Provenance ofGraph(List<String> output) {
    String bag = Shell.operand(baseline);
    Workspace workspace = options.findWorkspace().orElse(null);
    Path named = options.workspace();
    List<String> where = option("--workspace", named);
    String reproduce =
        command(
            List.of(
                options.nodes().isEmpty()
                    ? List.of(bag)
                    : List.of("bag", "play", bag, "--resim", String.join(",", options.nodes())),
                List.of("--verify"),
                where,
                tolerance(),
                timeout(),
                duration(),
                repeat(),
                params(),
                options.strictState() ? List.of("--strict-state") : List.of()));
    String inspect =
        command(
            List.of(
                List.of(bag),
                named == null && workspace != null
                    ? option("--workspace", fromHere(workspace.root()))
                    : where,
                tolerance()));
    String accept = command(List.of(accept("(\\.mcap)?$", ".new.mcap"), where, timeout()));
    return new Provenance(
        baseline,
        options.recordOut(),
        workspace,
        options.tolerance(),
        new Provenance.Commands(reproduce, inspect, accept),
        output);
  }

  Provenance ofProcess(ProcessCommand process, List<String> output) {
    List<String> words = process.isDirect() ? List.of() : process.words();
    return ofRos(
        List.of("ros2", "run", "--replay-deliveries", Shell.operand(baseline)),
        words,
        words.size() > 2 ? List.of() : accept("(\\.rdl)?(\\.mcap)?$", ".new.rdl.mcap"),
        output);
  }

  /**
   * @param launch null for the one that the baseline names
   */
  Provenance ofLaunch(@Nullable LaunchFile launch, List<String> output) {
    String bag = Shell.operand(baseline);
    return launch == null
        ? ofRos(List.of(bag, "--verify"), List.of(), accept("(\\.mcap)?$", ".new.mcap"), output)
        : ofRos(List.of("ros2", "launch", "--replay", bag), launch.words(), List.of(), output);
  }

  /**
   * @param words for ros2, which follow the options
   * @param accept empty where no command accepts it
   */
  private Provenance ofRos(
      List<String> replay, List<String> words, List<String> accept, List<String> output) {
    List<String> flags = options.process().flags();
    String reproduce =
        command(
            List.of(
                replay,
                tolerance(),
                timeout(),
                repeat(),
                params(),
                flags,
                Secrets.maskWords(words)));
    String inspect = command(List.of(List.of(Shell.operand(baseline)), tolerance()));
    return new Provenance(
        baseline,
        options.recordOut(),
        null,
        options.tolerance(),
        new Provenance.Commands(
            reproduce,
            inspect,
            accept.isEmpty() || options.process().recordedParameters()
                ? ""
                : command(List.of(accept, timeout(), flags))),
        output);
  }

  /**
   * @param recorded the base's run; null if it was not made
   */
  Provenance ofBase(BagRun run, Base base, @Nullable Path recorded, List<String> output) {
    String reproduce =
        command(
            List.of(
                run.command(),
                List.of("--input", Shell.operand(baseline)),
                base.flags(),
                run instanceof BagRun.OfGraph
                    ? option("--workspace", options.workspace())
                    : options.process().flags(),
                tolerance(),
                timeout(),
                duration(),
                repeat(),
                params(),
                run.operands()));
    Path replayed = options.recordOut();
    String inspect =
        recorded == null || replayed == null
            ? ""
            : command(
                List.of(
                    List.of(Shell.operand(recorded), "--against", Shell.operand(replayed)),
                    option("--tolerance", options.tolerance())));
    return new Provenance(
        requireNonNullElse(recorded, baseline),
        replayed,
        run instanceof BagRun.OfGraph ? options.findWorkspace().orElse(null) : null,
        options.tolerance(),
        new Provenance.Commands(reproduce, inspect, ""),
        output);
  }

  Provenance ofRecording() {
    String reproduce =
        command(
            List.of(
                List.of("bag", "check", Shell.operand(baseline)),
                option("--workspace", options.workspace()),
                option("--tolerance", options.tolerance())));
    return new Provenance(
        baseline,
        null,
        null,
        options.tolerance(),
        new Provenance.Commands(reproduce, "", ""),
        List.of());
  }

  Provenance ofDiff(DiffRequest pair) {
    String first = Shell.operand(baseline);
    String second = Shell.operand(pair.candidate());
    List<String> where = option("--workspace", options.workspace());
    List<String> rules = option("--tolerance", options.tolerance());
    String reproduce =
        command(List.of(List.of("bag", "diff", first, second), pair.flags(), where, rules));
    String inspect =
        command(List.of(List.of(first, "--against", second), pair.flags(), where, rules));
    return new Provenance(
        baseline,
        pair.candidate(),
        null,
        options.tolerance(),
        new Provenance.Commands(reproduce, inspect, ""),
        List.of());
  }

  private List<String> accept(String oldEnding, String newEnding) {
    String old = Shell.operand(baseline);
    return List.of("bag", "accept", old, "-o", old.replaceFirst(oldEnding, newEnding));
  }

  private List<String> tolerance() {
    return NearbyTolerances.flags(baseline, options.tolerance());
  }

  private List<String> timeout() {
    return options.nodeTimeoutNs() == RunPlan.DEFAULT_NODE_TIMEOUT_NS
        ? List.of()
        : List.of("--node-timeout", Seconds.text(options.nodeTimeoutNs()));
  }

  private List<String> params() {
    return ParamOverride.flags(options.params());
  }

  private List<String> duration() {
    return options.durationNs() == RunPlan.UNLIMITED
        ? List.of()
        : List.of("--duration", Seconds.text(options.durationNs()));
  }

  private List<String> repeat() {
    return options.replays() > 1
        ? List.of("--repeat", String.valueOf(options.replays()))
        : List.of();
  }

  private static Path fromHere(Path folder) {
    Path relative = Path.of("").toAbsolutePath().relativize(folder);
    return relative.toString().isEmpty() ? Path.of(".") : relative;
  }

  private static List<String> option(String flag, @Nullable Path file) {
    return file == null ? List.of() : List.of(flag, Shell.operand(file));
  }

  private static String command(List<List<String>> parts) {
    return "reprise " + Shell.command(parts.stream().flatMap(List::stream).toList());
  }
}
