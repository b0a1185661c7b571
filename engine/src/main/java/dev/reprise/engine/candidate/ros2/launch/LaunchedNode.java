package dev.reprise.engine.candidate.ros2.launch;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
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

  /** The libraries and modules that were first loaded for it, each with its hash. */
  final Map<String, Long> code = new TreeMap<>();

  /** The package and the executable or plugin. */
  final String type;

  /** Null until it has made a ROS node. */
  @Nullable String name;

  LaunchedNode(Member member, String type) {
    this.member = member;
    this.type = type;
  }

  /**
   * Whether it may run code that was loaded for the other: its container, or a component of its
   * package.
   */
  boolean mayRunCodeOf(LaunchedNode other) {
    return member.equals(other.member)
        && (other.packageName().equals(packageName())
            || other.packageName().equals(member.packageName));
  }

  private String packageName() {
    return type.substring(0, Math.max(0, type.indexOf('/')));
  }

  String id() {
    return name == null ? member.name() : name;
  }
}
