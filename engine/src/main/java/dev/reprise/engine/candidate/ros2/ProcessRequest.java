package dev.reprise.engine.candidate.ros2;

import dev.reprise.engine.workspace.graph.ParamOverride;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What to replay to a ROS 2 process.
 *
 * @param recordOut where to keep the replay's own log, if anywhere
 */
public record ProcessRequest(
    Path recording,
    ProcessOptions process,
    long nodeTimeoutNs,
    @Nullable Path recordOut,
    List<ParamOverride> params) {}
