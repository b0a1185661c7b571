package dev.reprise.engine.runtime;

import dev.reprise.engine.runtime.link.RunPlan;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What goes along with a fresh run.
 *
 * @param listeners each is made once the nodes are, and closed in reverse order
 * @param source the caller closes it
 */
public record RunExtensions(
    RunPlan.Cadence checkpoints,
    List<Function<GraphProcess, RunListener>> listeners,
    @Nullable LiveSource source) {
  public static final RunExtensions NONE =
      new RunExtensions(RunPlan.Cadence.NEVER, List.of(), null);
}
