package dev.reprise.engine.candidate.ros2.launch;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.reprise.engine.recording.delivery.Entity;
import dev.reprise.engine.recording.delivery.Event;
import dev.reprise.engine.recording.delivery.Qos;
import dev.reprise.mcap.container.Schema;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** A publisher, subscription, service, client or timer of a launched process. */
final class Endpoint {
  /**
   * The messages that go one way through it.
   *
   * @param topic for a service, its name and {@code /_request} or {@code /_response}
   * @param definition as .msg text
   */
  record Flow(String topic, String type, String definition) {
    Schema schema() {
      return new Schema(type, "ros2msg", definition.getBytes(UTF_8));
    }
  }

  final int id;
  final Member member;
  final LaunchedNode node;
  final Entity.Role role;
  final String rosNode;
  final String topic;

  /** A queue's depth, where 0 keeps all, or a timer's period in nanoseconds. */
  final long measure;

  final Qos qos;
  final Flow input;
  final Flow output;

  boolean isIntraProcess;

  /** Requests for a client; for a subscription, messages of the bag. */
  long sent;

  /** Responses for a client; for a subscription, messages of the bag. */
  long taken;

  Endpoint(Member member, LaunchedNode node, Event open) {
    this.member = member;
    this.node = node;
    id = open.entity();
    role = Event.stored(Entity.Role.values(), open.detail());
    rosNode = open.text(0);
    topic = open.text(1);
    measure = open.value(0);
    qos = Qos.ofBits(open.value(1));
    input = new Flow(open.text(2), open.text(3), open.text(4));
    output = new Flow(open.text(5), open.text(6), open.text(7));
  }

  /** As the tap's router makes them: a prefix, and then the id. */
  byte[] gid() {
    return ByteBuffer.allocate(12)
        .order(ByteOrder.LITTLE_ENDIAN)
        .put("reprise\0".getBytes(UTF_8))
        .putInt(id)
        .array();
  }

  static int idIn(byte[] gid) {
    return ByteBuffer.wrap(gid).order(ByteOrder.LITTLE_ENDIAN).getInt(8);
  }

  /** Whether it could hear a publisher that offers this. */
  boolean accepts(Qos offered) {
    return qos.and(offered).equals(qos);
  }

  boolean hears(Endpoint publisher) {
    return input.type().equals(publisher.output.type()) && accepts(publisher.qos);
  }

  boolean loadsComponents() {
    return input.type().startsWith("composition_interfaces/srv/LoadNode_");
  }

  /**
   * Parameter events and the requests that load components carry configuration. Recording them
   * would make them the cause of whatever a changed parameter does.
   */
  boolean isRecorded() {
    return !loadsComponents() && !topic.equals(Parameters.EVENTS);
  }
}
