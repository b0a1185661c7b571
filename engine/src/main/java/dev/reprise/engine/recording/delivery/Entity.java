package dev.reprise.engine.recording.delivery;

import dev.reprise.engine.base.text.Seconds;

/**
 * Something that a process takes from or sends on.
 *
 * @param name the same in every run of the same code
 * @param topic for a timer, its clock
 */
public record Entity(
    String name,
    Role role,
    String node,
    String topic,
    String qos,
    long periodNs,
    long inputTypeHash) {
  public enum Role {
    SUBSCRIPTION,
    PUBLISHER,
    SERVICE,
    CLIENT,
    TIMER,
    QOS_EVENT
  }

  public static final String CLOCK = "/clock";

  /** The policies that must agree with those of the other end. */
  public Qos policies() {
    return Qos.parse(qos);
  }

  /** Logging and parameter events carry the wall clock, and come and go with any edit. */
  public boolean isChatter() {
    return topic.equals("/rosout") || topic.equals("/parameter_events");
  }

  public String describe() {
    String what =
        switch (role) {
          case SUBSCRIPTION -> "subscription to " + topic;
          case PUBLISHER -> "publisher of " + topic;
          case SERVICE -> "service " + topic;
          case CLIENT -> "client of " + topic;
          case TIMER -> timerName();
          case QOS_EVENT -> "QoS event " + topic;
        };
    return "the " + what + (node.isEmpty() ? "" : " of node " + node);
  }

  String timerName() {
    String place = name.substring(name.lastIndexOf('#') + 1);
    return Seconds.text(periodNs)
        + " s "
        + (topic.equals("ros") ? "" : "wall ")
        + "timer"
        + (topic.equals("system") ? " (system clock)" : "")
        + (place.equals("0") ? "" : " #" + place);
  }
}
