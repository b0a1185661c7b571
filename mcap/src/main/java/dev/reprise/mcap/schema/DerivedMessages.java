package dev.reprise.mcap.schema;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The messages that ROS 2 derives from a service's .srv text or an action's .action text. */
public final class DerivedMessages {
  static final String EVENT_INFO = "service_msgs/ServiceEventInfo";
  static final String GOAL_ID = "unique_identifier_msgs/UUID";

  private static final String DIVIDER = "---";
  private static final Pattern DERIVED_NAME =
      Pattern.compile(
          "_(?:(?:SendGoal_|GetResult_)?(?:Request|Response|Event)"
              + "|Goal|Result|Feedback|FeedbackMessage)$");

  private DerivedMessages() {}

  /** The service or action that a message of this name is derived from, or else the name itself. */
  public static String sourceOf(String messageName) {
    Matcher suffix = DERIVED_NAME.matcher(messageName);
    return suffix.find() ? messageName.substring(0, suffix.start()) : messageName;
  }

  /** The section's derived messages, or the section alone if it is an ordinary message. */
  static List<MsgSection> expand(MsgSection section) {
    List<MsgSection> parts = section.text().contains(DIVIDER) ? parts(section) : List.of();
    String name = sourceOf(section.name());
    return switch (parts.size()) {
      case 2 -> service(name, parts.get(0), parts.get(1));
      case 3 -> action(name, parts.get(0), parts.get(1), parts.get(2));
      default -> List.of(section);
    };
  }

  private static List<MsgSection> parts(MsgSection section) {
    List<String> lines = MsgParser.linesOf(section.text());
    List<MsgSection> parts = new ArrayList<>();
    for (int start = 0, end = 0; end <= lines.size(); end++) {
      if (end == lines.size() || lines.get(end).equals(DIVIDER)) {
        String text = String.join("\n", lines.subList(start, end));
        parts.add(new MsgSection(section.name(), section.firstLine() + start, text));
        start = end + 1;
      }
    }
    return parts;
  }

  private static List<MsgSection> service(String name, MsgSection request, MsgSection response) {
    String event =
        "%s info\n%2$s_Request[<=1] request\n%2$s_Response[<=1] response"
            .formatted(EVENT_INFO, name);
    return List.of(
        request.named(name + "_Request"),
        response.named(name + "_Response"),
        request.withText(event).named(name + "_Event"));
  }

  private static List<MsgSection> action(
      String name, MsgSection goal, MsgSection result, MsgSection feedback) {
    String goalId = GOAL_ID + " goal_id\n";
    List<MsgSection> messages = new ArrayList<>();
    messages.add(goal.named(name + "_Goal"));
    messages.add(result.named(name + "_Result"));
    messages.add(feedback.named(name + "_Feedback"));
    messages.add(
        feedback.withText(goalId + name + "_Feedback feedback").named(name + "_FeedbackMessage"));
    messages.addAll(
        service(
            name + "_SendGoal",
            goal.withText(goalId + name + "_Goal goal"),
            goal.withText("bool accepted\nbuiltin_interfaces/Time stamp")));
    messages.addAll(
        service(
            name + "_GetResult",
            result.withText(goalId),
            result.withText("int8 status\n" + name + "_Result result")));
    return messages;
  }
}
