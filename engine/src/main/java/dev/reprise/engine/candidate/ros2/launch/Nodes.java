package dev.reprise.engine.candidate.ros2.launch;

import static java.util.Objects.requireNonNull;

import dev.reprise.engine.candidate.ros2.LoadRequest;
import dev.reprise.engine.recording.delivery.Event;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The nodes of a launch, and which of them each thread is working for. */
final class Nodes {
  private record ThreadId(Member member, int thread) {}

  private record RosNode(Member member, String name) {}

  private final List<LaunchedNode> all = new ArrayList<>();
  private final Map<Member, LaunchedNode> byProcess = new HashMap<>();
  private final Map<Member, LaunchedNode> latest = new HashMap<>();
  private final Map<ThreadId, LaunchedNode> byThread = new HashMap<>();
  private final Map<RosNode, LaunchedNode> byRosNode = new HashMap<>();

  /** In the order of their making. */
  List<LaunchedNode> all() {
    return all;
  }

  void addProcess(Member member) {
    LaunchedNode node =
        add(member, member.packageName, member.isLaunch ? "ros2 launch" : member.executable);
    node.name = member.isLaunch ? Member.LAUNCH : null;
    byProcess.put(member, node);
  }

  /** The thread has taken a request to load it. */
  void addComponent(Member member, int thread, LoadRequest request) {
    workFor(thread, add(member, request.packageName(), request.plugin()));
  }

  void addRosNode(Member member, int thread, String rosName) {
    LaunchedNode node = ofThread(member, thread);
    byRosNode.put(new RosNode(member, rosName), node);
    if (node.name == null && !isHelper(rosName)) {
      String name = Skipped.fullName("", rosName);
      long namesakes =
          all.stream()
              .filter(other -> other.name != null && other.name.split("#", 0)[0].equals(name))
              .count();
      node.name = namesakes == 0 ? name : name + "#" + (namesakes + 1);
    }
  }

  /** The tap puts a star where a name has an address, as only those of helper nodes do. */
  static boolean isHelper(String rosName) {
    return rosName.contains("*");
  }

  /** A timer has no ROS node, and belongs to whoever makes it. */
  Endpoint addEndpoint(Member member, Event open) {
    LaunchedNode node =
        byRosNode.getOrDefault(new RosNode(member, open.text(0)), ofThread(member, open.thread()));
    node.endpoints.add(new Endpoint(member, node, open));
    return node.endpoints.getLast();
  }

  void workFor(int thread, LaunchedNode node) {
    byThread.put(new ThreadId(node.member, thread), node);
    latest.put(node.member, node);
  }

  /** The one that a thread of the process has most recently worked for. */
  LaunchedNode latestOf(Member member) {
    return latest.getOrDefault(member, ofProcess(member));
  }

  LaunchedNode ofThread(Member member, int thread) {
    return byThread.getOrDefault(new ThreadId(member, thread), ofProcess(member));
  }

  LaunchedNode ofProcess(Member member) {
    return requireNonNull(byProcess.get(member));
  }

  private LaunchedNode add(Member member, String packageName, String program) {
    all.add(
        new LaunchedNode(member, packageName.isEmpty() ? program : packageName + "/" + program));
    return all.getLast();
  }
}
