package dev.reprise.engine.candidate.ros2;

import dev.reprise.engine.base.RepriseException;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * One that a fed container loads.
 *
 * @param node its full name
 */
public record Component(String node, String packageName, String plugin, boolean intraProcess) {
  private static final Pattern SPELLING = Pattern.compile("/?((?:\\w+/)*\\w+)=(\\w+)/([\\w:]+)");

  /** From NAME=PACKAGE/PLUGIN. */
  public static Component parse(String text, boolean intraProcess) {
    Matcher parts = SPELLING.matcher(text);
    if (!parts.matches()) {
      throw RepriseException.refused(
          "--load takes NAME=PACKAGE/PLUGIN, such as amcl=nav2_amcl/nav2_amcl::AmclNode, and not "
              + text);
    }
    return new Component("/" + parts.group(1), parts.group(2), parts.group(3), intraProcess);
  }

  /** With the parameters and the topics' remaps of the container's command line. */
  LoadRequest request(RosArguments container) {
    int split = node.lastIndexOf('/');
    return new LoadRequest(
        packageName,
        plugin,
        node.substring(split + 1),
        node.substring(0, split),
        0,
        container.remaps().stream().filter(rule -> !rule.matches("(.*:)?__\\w+:=.*")).toList(),
        Configuration.valuesOf(container).forNode(node),
        intraProcess ? Map.of("use_intra_process_comms", true) : Map.of());
  }
}
