package dev.reprise.app.window;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * What the window starts with.
 *
 * @param workspace null for the nearest one, if there is any
 * @param runAtOnce whether to re-execute without waiting for Run; only when the user chose the
 *     workspace
 */
public record WindowRequest(
    @Nullable Path recording, @Nullable Path workspace, boolean runAtOnce) {}
