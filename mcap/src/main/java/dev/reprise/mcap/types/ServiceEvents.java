package dev.reprise.mcap.types;

import java.util.List;

/** A bag stores a service's .srv text for its event topic; the event message follows from that. */
final class ServiceEvents {
  private static final String SUFFIX = "_Event";
  private static final String INFO = "service_msgs/ServiceEventInfo";
  private static final String INFO_TEXT =
      """
      uint8 event_type
      builtin_interfaces/Time stamp
      char[16] client_gid
      int64 sequence_number
      """;

  private ServiceEvents() {}

  /** The event and its parts; nothing unless the section is the service behind that event. */
  static List<MsgSection> expand(String eventName, MsgSection section) {
    if (!eventName.endsWith(SUFFIX)) {
      return List.of();
    }
    String service = eventName.substring(0, eventName.length() - SUFFIX.length());
    List<String> lines = MsgParser.linesOf(section.text());
    int divider = lines.indexOf("---");
    if (divider < 0 || !(section.name().equals(eventName) || section.name().equals(service))) {
      return List.of();
    }
    String event =
        "%s info\n%s_Request[<=1] request\n%s_Response[<=1] response\n"
            .formatted(INFO, service, service);
    return List.of(
        new MsgSection(eventName, section.firstLine(), event),
        new MsgSection(INFO, section.firstLine(), INFO_TEXT),
        new MsgSection(
            service + "_Request",
            section.firstLine(),
            String.join("\n", lines.subList(0, divider))),
        new MsgSection(
            service + "_Response",
            section.firstLine() + divider + 1,
            String.join("\n", lines.subList(divider + 1, lines.size()))));
  }
}
