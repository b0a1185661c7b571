package dev.reprise.engine.candidate.ros2.launch;

import java.util.ArrayList;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * What a recording calls a node: a process, or a component of a container. It includes the helper
 * nodes that it makes, such as a transform listener's, since they share its memory.
 */
final class LaunchedNode {
  final Member member;
  final List<Endpoint> endpoints = new ArrayList<>();
  final SortedMap<String, Object> parameters = new TreeMap<>();

  /** The package and the executable or plugin. */
  final String type;

  /** Null until it has made a ROS node. */
  @Nullable String name;

  LaunchedNode(Member member, String type) {
    this.member = member;
    this.type = type;
  }

  String id() {
    return name == null ? member.name() : name;
  }
}
