package dev.reprise.engine.candidate.ros2.launch;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.reprise.engine.base.RepriseException;
import dev.reprise.engine.candidate.ros2.LoadRequest;
import dev.reprise.engine.candidate.ros2.RosOverrides;
import dev.reprise.engine.recording.delivery.Entity;
import dev.reprise.engine.recording.delivery.Event;
import dev.reprise.engine.workspace.binding.FieldBinding;
import dev.reprise.mcap.encoding.cdr.CdrDecoder;
import dev.reprise.mcap.encoding.cdr.CdrEncoder;
import dev.reprise.mcap.schema.MessageType;
import dev.reprise.mcap.schema.MsgText;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Acts on all that a process reports while it has the token: routes it, and notes it in the
 * journal.
 */
final class Traffic {
  /** So many messages, each sent in answer to the last at one instant, are taken for a cycle. */
  private static final int LONGEST_CHAIN = 2000;

  private static final MessageType LOAD_RESPONSE =
      MsgText.parse(
          "composition_interfaces/msg/LoadNodeResponse",
          "bool success\nstring error_message\nstring full_node_name\nuint64 unique_id\n");

  /** A message of this instant, and how many came before it in a chain of callbacks. */
  private record Chained(Endpoint sender, int length, @Nullable Chained before) {}

  final Nodes nodes = new Nodes();

  private final Router router;
  private final Journal journal;
  private final Feed feed;
  private final Skipped skipped;
  private final Map<Long, LoadRequest> loadRequests = new HashMap<>();
  private final Map<Long, Chained> chains = new HashMap<>();
  private final Map<LaunchedNode, Chained> latestTaken = new HashMap<>();
  private RosOverrides overrides = new RosOverrides(List.of());
  private long nowNs;

  Traffic(Router router, Journal journal, Feed feed, Skipped skipped) {
    this.router = router;
    this.journal = journal;
    this.feed = feed;
    this.skipped = skipped;
  }

  /** A component gets its parameters in the request that loads it, and not from its process. */
  void overrideComponents(RosOverrides values) {
    overrides = values;
  }

  void advanceTo(long timeNs) {
    if (timeNs != nowNs) {
      chains.clear();
      latestTaken.clear();
    }
    nowNs = timeNs;
  }

  void accept(Member member, Link.Packet packet) {
    Event event = packet.event();
    Endpoint endpoint = router.find(event.entity());
    if (packet.op() == Link.Op.OPEN) {
      Endpoint opened = nodes.addEndpoint(member, event);
      feed.opened(opened, nowNs);
      router.open(opened);
    } else if (packet.op() == Link.Op.LOG) {
      log(member, event, endpoint, packet.payload());
    } else if (endpoint != null && packet.op() == Link.Op.CLOSE) {
      router.close(endpoint);
    } else if (endpoint != null) {
      endpoint.isIntraProcess = true;
    }
  }

  private void log(Member member, Event event, @Nullable Endpoint endpoint, byte[] payload) {
    int thread = event.thread();
    switch (event.kind()) {
      case NODE -> {
        member.hasStartedRos = true;
        nodes.addRosNode(member, thread, event.text(0));
      }
      // The only answer that is reported is the id of a new thread.
      case ANSWER -> nodes.workFor((int) event.value(0), nodes.ofThread(member, thread));
      case FILE -> nodes.ofThread(member, thread).code.putAll(event.valuesByText());
      case TAKE -> take(requireNonNull(endpoint), thread, event.value(0));
      case FIRE -> {
        nodes.workFor(thread, requireNonNull(endpoint).node);
        latestTaken.remove(endpoint.node);
        journal.timer(endpoint, thread, nowNs);
      }
      case OUTPUT -> output(requireNonNull(endpoint), event, payload);
      case REFUSAL ->
          throw RepriseException.refused(
              "the process '%s' uses %s, so it cannot run on the launch's clock. If it is a driver or a viewer, leave it out with --skip %1$s"
                  .formatted(member.name(), event.text(0)));
      case END -> end(member, event, endpoint);
      default -> journal.endFire();
    }
  }

  private void take(Endpoint taker, int thread, long serial) {
    nodes.workFor(thread, taker.node);
    taker.taken += taker.role == Entity.Role.CLIENT || journal.isInput(serial) ? 1 : 0;
    journal.take(taker, thread, nowNs, serial);
    latestTaken.compute(taker.node, (_, _) -> chains.get(serial));
    LoadRequest request = loadRequests.remove(serial);
    if (request != null) {
      nodes.addComponent(taker.member, thread, request);
    }
  }

  private void output(Endpoint sender, Event event, byte[] payload) {
    long serial = journal.output(sender, event.thread(), nowNs, payload);
    Router.Message message =
        new Router.Message(
            serial,
            nowNs,
            sender.role == Entity.Role.PUBLISHER ? 0 : event.value(0),
            sender.role == Entity.Role.SERVICE ? event.info() : sender.gid(),
            payload);
    sender.sent++;
    feed.sent(sender, payload, nowNs);
    if (sender.topic.equals(Parameters.EVENTS)) {
      Parameters.note(sender, payload);
    } else {
      extendChain(sender, serial);
    }
    if (!sender.loadsComponents() || passesOnLoading(sender, message)) {
      router.send(sender, withOverrides(message));
    }
    // rclcpp hands these over by itself, so they count as read when they are sent.
    for (Endpoint subscription :
        sender.isIntraProcess
            ? router.find(Entity.Role.SUBSCRIPTION, sender.topic)
            : List.<Endpoint>of()) {
      if (subscription.isIntraProcess
          && subscription.member.equals(sender.member)
          && subscription.hears(sender)) {
        take(subscription, Event.NONE, serial);
      }
    }
  }

  private Router.Message withOverrides(Router.Message message) {
    LoadRequest request = overrides.all().isEmpty() ? null : loadRequests.get(message.serial());
    if (request == null) {
      return message;
    }
    Map<String, Object> values = new LinkedHashMap<>(request.parameters());
    values.putAll(overrides.forNode(Skipped.fullName(request.namespace(), request.name())));
    return new Router.Message(
        message.serial(),
        message.timeNs(),
        message.sequence(),
        message.gid(),
        request.withParameters(values).encode());
  }

  /** False for a request to load a skipped component, which is answered here. */
  private boolean passesOnLoading(Endpoint sender, Router.Message message) {
    MemorySegment cdr = MemorySegment.ofArray(message.payload());
    if (sender.role == Entity.Role.SERVICE) {
      Object[] response =
          FieldBinding.bind(LOAD_RESPONSE, new CdrDecoder(LOAD_RESPONSE).decode(cdr).fields());
      if (!(boolean) response[0]) {
        throw new LaunchFailure(sender.node.id(), "it could not load a component: " + response[1]);
      }
      return true;
    }
    LoadRequest request = LoadRequest.decode(cdr);
    String name =
        request.name().isEmpty()
            ? request.plugin()
            : Skipped.fullName(request.namespace(), request.name());
    if (!skipped.includes(name, request.plugin())) {
      loadRequests.put(message.serial(), request);
      return true;
    }
    byte[] loaded =
        new CdrEncoder(LOAD_RESPONSE)
            .encode(new Object[] {true, "", "/" + name + " (skipped)", 0L}, 0, 0);
    router.give(
        sender,
        new Router.Message(Journal.UNRECORDED, nowNs, message.sequence(), message.gid(), loaded));
    return false;
  }

  private void extendChain(Endpoint sender, long serial) {
    Chained before = latestTaken.get(sender.node);
    Chained chained = new Chained(sender, before == null ? 1 : before.length() + 1, before);
    chains.put(serial, chained);
    if (chained.length() > LONGEST_CHAIN) {
      List<String> cycle = new ArrayList<>();
      Set<Endpoint> seen = new HashSet<>();
      for (Chained link = chained; link != null && seen.add(link.sender()); link = link.before()) {
        cycle.addFirst(link.sender().node.id() + " sends " + link.sender().output.topic());
      }
      throw new LaunchFailure(
          sender.node.id(),
          "a cycle of callbacks never lets time advance: " + String.join(", then ", cycle));
    }
  }

  private void end(Member member, Event end, @Nullable Endpoint endpoint) {
    member.hasShutDown = true;
    if (end.ending() == Event.Ending.OTHER_TYPE) {
      throw RepriseException.refused(
          "a message on %s does not fit the definition of %s that %s was built with"
              .formatted(
                  requireNonNull(endpoint).topic, endpoint.input.type(), endpoint.node.id()));
    }
    if (end.ending() != Event.Ending.STUCK) {
      return;
    }
    String thread = "thread " + end.thread() + " of the process '" + member.name() + "'";
    String unanswered =
        nodes.all().stream()
            .filter(node -> node.member.equals(member))
            .flatMap(node -> node.endpoints.stream())
            .filter(client -> client.role == Entity.Role.CLIENT && client.taken < client.sent)
            .map(client -> "; it has taken no response from " + client.topic)
            .collect(joining());
    throw new LaunchFailure(
        nodes.ofThread(member, end.thread()).id(),
        end.texts().isEmpty()
            ? thread + " ran for longer than --node-timeout without waiting"
            : "deadlock: "
                + thread
                + " is blocked on "
                + end.text(0)
                + (endpoint == null ? "" : ", and no longer serves " + endpoint.input.topic())
                + unanswered);
  }
}
