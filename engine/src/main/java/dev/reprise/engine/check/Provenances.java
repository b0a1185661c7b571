package dev.reprise.engine.check;

import dev.reprise.engine.base.text.Seconds;
import dev.reprise.engine.base.text.Secrets;
import dev.reprise.engine.base.text.Shell;
import dev.reprise.engine.candidate.graph.ResimRequest;
import dev.reprise.engine.candidate.recording.DiffRequest;
import dev.reprise.engine.candidate.ros2.ProcessCommand;
import dev.reprise.engine.compare.tolerance.NearbyTolerances;
import dev.reprise.engine.report.Provenance;
import dev.reprise.engine.runtime.link.RunPlan;
import dev.reprise.engine.workspace.Workspace;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** How each kind of judgement is described in its report, and spelled as commands. */
public final class Provenances {
  private Provenances() {}

  /**
   * @param flags any further ones that the verdict depends on
   * @param output the last lines that the build and the nodes printed
   */
  public static Provenance ofResim(
      ResimRequest request, @Nullable Path tolerance, List<String> flags, List<String> output) {
    Path folder = request.workspace();
    Workspace workspace =
        folder == null
            ? Workspace.nearest(Path.of("")).orElse(null)
            : new Workspace(folder.toAbsolutePath().normalize());
    String bag = Shell.operand(request.recording());
    List<String> where = option("--workspace", folder);
    List<String> timeout =
        request.nodeTimeoutNs() == RunPlan.DEFAULT_NODE_TIMEOUT_NS
            ? List.of()
            : List.of("--node-timeout", Seconds.text(request.nodeTimeoutNs()));
    return new Provenance(
        request.recording(),
        request.recordOut(),
        workspace,
        tolerance,
        new Provenance.Commands(
            command(
                List.of(
                    request.nodes().isEmpty()
                        ? List.of(bag)
                        : List.of("bag", "play", bag, "--resim", String.join(",", request.nodes())),
                    List.of("--verify"),
                    where,
                    NearbyTolerances.flags(request.recording(), tolerance),
                    timeout,
                    request.durationNs() == RunPlan.UNLIMITED
                        ? List.of()
                        : List.of("--duration", Seconds.text(request.durationNs())),
                    flags)),
            command(
                List.of(
                    List.of(bag),
                    workspace == null
                        ? List.of()
                        : option(
                            "--workspace", folder == null ? fromHere(workspace.root()) : folder),
                    NearbyTolerances.flags(request.recording(), tolerance))),
            command(
                List.of(
                    List.of(
                        "bag", "accept", bag, "-o", bag.replaceFirst("(\\.mcap)?$", ".new.mcap")),
                    where,
                    timeout))),
        output);
  }

  public static Provenance ofProcess(
      ResimRequest request, ProcessCommand process, @Nullable Path tolerance, List<String> output) {
    String log = Shell.operand(request.recording());
    List<String> words = process.isDirect() ? List.of() : Secrets.maskWords(process.words());
    return new Provenance(
        request.recording(),
        request.recordOut(),
        null,
        tolerance,
        new Provenance.Commands(
            command(
                List.of(
                    List.of("ros2", "run", "--replay-deliveries", log),
                    NearbyTolerances.flags(request.recording(), tolerance),
                    words)),
            command(List.of(List.of(log), NearbyTolerances.flags(request.recording(), tolerance))),
            words.size() > 2
                ? ""
                : command(
                    List.of(
                        List.of(
                            "bag",
                            "accept",
                            log,
                            "-o",
                            log.replaceFirst("(\\.rdl)?(\\.mcap)?$", ".new.rdl.mcap"))))),
        output);
  }

  public static Provenance ofDiff(
      DiffRequest request, @Nullable Path workspace, @Nullable Path tolerance) {
    String baseline = Shell.operand(request.baseline());
    String candidate = Shell.operand(request.candidate());
    List<String> options =
        Stream.of(
                request.flags(), option("--workspace", workspace), option("--tolerance", tolerance))
            .flatMap(List::stream)
            .toList();
    return new Provenance(
        request.baseline(),
        request.candidate(),
        null,
        tolerance,
        new Provenance.Commands(
            command(List.of(List.of("bag", "diff", baseline, candidate), options)),
            command(List.of(List.of(baseline, "--against", candidate), options)),
            ""),
        List.of());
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
