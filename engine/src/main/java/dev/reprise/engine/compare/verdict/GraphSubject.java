package dev.reprise.engine.compare.verdict;

import java.util.List;

/**
 * A graph's nodes, replayed from a recording.
 *
 * @param bounded whether a duration limited the replay
 * @param firstStep where the replay began
 * @param ros2EntriesSkipped the ids of the ROS 2 processes that it did not launch
 */
public record GraphSubject(
    Subject.Common common, boolean bounded, long firstStep, List<String> ros2EntriesSkipped)
    implements Subject {}
