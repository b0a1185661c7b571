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
public record Companions(
    RunPlan.Cadence checkpoints,
    List<Function<GraphProcess, RunListener>> listeners,
    @Nullable LiveSource source) {
  public static final Companions NONE = new Companions(RunPlan.Cadence.NEVER, List.of(), null);
}
