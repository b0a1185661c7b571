package dev.reprise.engine.candidate.ros2.launch;

import dev.reprise.engine.recording.delivery.Entity;
import dev.reprise.engine.recording.delivery.Event;
import dev.reprise.engine.recording.delivery.Qos;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Carries messages from one process to another, and from the bag. The tap's own router carries
 * those within a process, and keeps each subscription's queue at its depth.
 */
final class Router {
  /**
   * Each publisher of static transforms sends its own, so there the latest message is not enough.
   */
  private static final int STATIC_TRANSFORMS_KEPT = 1000;

  /**
   * @param sequence a request's number, which its response repeats
   * @param gid of the publisher or the client
   */
  record Message(long serial, long timeNs, long sequence, byte[] gid, byte[] payload) {}

  private record Key(Entity.Role role, String topic) {}

  /** The node that seems to publish the topics of the bag. */
  private static final String BAG_NODE = "/bag";

  private final Consumer<Member> onMail;
  private final SortedMap<String, String> bagTypes;
  private final List<Member> members = new ArrayList<>();
  private final Map<Integer, Endpoint> byId = new LinkedHashMap<>();
  private final Map<Key, List<Endpoint>> byTopic = new HashMap<>();
  private final Map<Endpoint, Deque<Message>> latched = new HashMap<>();
  private final Map<String, Deque<Message>> latchedFromBag = new HashMap<>();

  /**
   * @param onMail told of each process that now has a message to take
   */
  Router(Consumer<Member> onMail, SortedMap<String, String> bagTypes) {
    this.bagTypes = bagTypes;
    this.onMail = onMail;
  }

  void add(Member member) {
    members.add(member);
    int id = Integer.MAX_VALUE - bagTypes.size();
    for (Map.Entry<String, String> topic : bagTypes.entrySet()) {
      Qos offered = new Qos(true, topic.getKey().endsWith("/tf_static"));
      announce(
          member,
          Event.port(Entity.Role.PUBLISHER, topic.getKey(), topic.getValue(), BAG_NODE)
              .withEntity(id++)
              .withValues(0, 1, offered.bits()));
    }
    byId.values().forEach(endpoint -> announce(endpoint, member, 1));
  }

  void remove(Member member) {
    members.remove(member);
    List.copyOf(byId.values()).stream()
        .filter(endpoint -> endpoint.member.equals(member))
        .forEach(this::close);
  }

  @Nullable Endpoint find(int id) {
    return byId.get(id);
  }

  List<Endpoint> find(Entity.Role role, String topic) {
    return byTopic.getOrDefault(new Key(role, topic), List.of());
  }

  void open(Endpoint endpoint) {
    byId.put(endpoint.id, endpoint);
    byTopic
        .computeIfAbsent(new Key(endpoint.role, endpoint.topic), _ -> new ArrayList<>())
        .add(endpoint);
    members.forEach(member -> announce(endpoint, member, 1));
    if (endpoint.role == Entity.Role.SUBSCRIPTION && endpoint.qos.transientLocal()) {
      for (Message message : latchedFromBag.getOrDefault(endpoint.topic, new ArrayDeque<>())) {
        endpoint.sent++;
        give(endpoint, message);
      }
      for (Endpoint publisher : find(Entity.Role.PUBLISHER, endpoint.topic)) {
        if (!publisher.member.equals(endpoint.member) && endpoint.hears(publisher)) {
          latched
              .getOrDefault(publisher, new ArrayDeque<>())
              .forEach(message -> give(endpoint, message));
        }
      }
    }
  }

  void close(Endpoint endpoint) {
    byId.remove(endpoint.id);
    latched.remove(endpoint);
    find(endpoint.role, endpoint.topic).remove(endpoint);
    members.forEach(member -> announce(endpoint, member, -1));
  }

  void send(Endpoint sender, Message message) {
    if (sender.role == Entity.Role.PUBLISHER && sender.qos.transientLocal()) {
      keep(latched.computeIfAbsent(sender, _ -> new ArrayDeque<>()), message, sender.measure);
    }
    receivers(sender, message).stream()
        .filter(receiver -> !receiver.member.equals(sender.member))
        .forEach(receiver -> give(receiver, message));
  }

  /**
   * @param offered what the topic's publishers are known to offer
   */
  void publishFromBag(String topic, Qos offered, Message message) {
    if (offered.transientLocal()) {
      keep(
          latchedFromBag.computeIfAbsent(topic, _ -> new ArrayDeque<>()),
          message,
          topic.endsWith("/tf_static") ? STATIC_TRANSFORMS_KEPT : 1);
    }
    for (Endpoint subscription : find(Entity.Role.SUBSCRIPTION, topic)) {
      if (subscription.accepts(offered)) {
        subscription.sent++;
        give(subscription, message);
      }
    }
  }

  void give(Endpoint receiver, Message message) {
    receiver.member.link.send(
        Link.Op.MESSAGE,
        message.timeNs(),
        Event.of(Event.Kind.TAKE)
            .withEntity(receiver.id)
            .withValues(message.timeNs(), message.timeNs(), message.sequence(), message.serial())
            .withInfo(message.gid()),
        message.payload());
    onMail.accept(receiver.member);
  }

  private List<Endpoint> receivers(Endpoint sender, Message message) {
    return switch (sender.role) {
      case SERVICE -> Stream.ofNullable(find(Endpoint.idIn(message.gid()))).toList();
      // Of several servers, one in the client's own process has already been given the request.
      case CLIENT ->
          find(Entity.Role.SERVICE, sender.topic).stream()
              .filter(service -> service.input.type().equals(sender.output.type()))
              .max(Comparator.comparing(service -> service.member.equals(sender.member)))
              .stream()
              .toList();
      default ->
          find(Entity.Role.SUBSCRIPTION, sender.topic).stream()
              .filter(subscription -> subscription.hears(sender))
              .toList();
    };
  }

  private static void announce(Endpoint endpoint, Member to, int change) {
    if (!endpoint.member.equals(to) && endpoint.role != Entity.Role.TIMER) {
      Endpoint.Flow flow =
          endpoint.role == Entity.Role.PUBLISHER ? endpoint.output : endpoint.input;
      // The launch's own node has its process's id in its name.
      String node = endpoint.member.isLaunch ? "/launch_ros" : endpoint.rosNode;
      announce(
          to,
          Event.port(endpoint.role, endpoint.topic, flow.type(), node)
              .withEntity(endpoint.id)
              .withValues(change, endpoint.measure, endpoint.qos.bits()));
    }
  }

  private static void announce(Member to, Event port) {
    to.link.send(Link.Op.ANNOUNCE, 0, port, new byte[0]);
  }

  private static void keep(Deque<Message> history, Message message, long depth) {
    history.addLast(message);
    if (depth > 0 && history.size() > depth) {
      history.removeFirst();
    }
  }
}
