package dev.reprise.engine.workspace.graph;

import static java.util.Objects.requireNonNull;

import dev.reprise.mcap.schema.yaml.Suggestions;
import dev.reprise.mcap.schema.yaml.YamlNode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/** Reads a graph's YAML and checks all that can be checked without its nodes. */
public final class GraphReader {
  /** Node types are folder names and ids go into topics, so neither may hold a separator. */
  private static final Pattern NAME = Pattern.compile("[A-Za-z0-9_][A-Za-z0-9_-]*");

  private static final Pattern ROS_NAME_PART = Pattern.compile("[A-Za-z_]\\w*");

  private final YamlNode root;
  private final String prefix;
  private final List<String> multiPublisherTopics;
  private final Map<String, String> topicsBySource = new LinkedHashMap<>();

  private GraphReader(YamlNode root, String name) {
    this.root =
        root.allowOnly(
            "prefix",
            "nodes",
            "encoding",
            "name",
            "multi_publisher_topics",
            "process_groups",
            "process_group_order",
            "level_assignments",
            "network");
    YamlNode writtenPrefix = root.get("prefix");
    prefix = writtenPrefix == null ? name : writtenPrefix.asText().replaceAll("^/+|/+$", "");
    multiPublisherTopics =
        list(root, "multi_publisher_topics").stream().map(YamlNode::asText).toList();
  }

  /**
   * @param name the file's stem, which is also the default prefix
   */
  public static Graph read(YamlNode root, String name) {
    return new GraphReader(root, name).graph(name);
  }

  /**
   * Refuses a prefix that makes topics which ROS 2 would not accept. It is for new runs only, since
   * a replay must keep the topics of its recording.
   */
  public static void requireRosPrefix(YamlNode root, Graph graph) {
    String prefix = graph.prefix();
    YamlNode written = root.get("prefix");
    if (prefix.isEmpty()
        || Arrays.stream(prefix.split("/", -1)).allMatch(ROS_NAME_PART.asMatchPredicate())
        || (written == null && !graph.encoding().equals(Graph.CDR))) {
      return;
    }
    for (String topic : graph.producers().keySet()) {
      if (topic.startsWith("/" + prefix + "/")) {
        String valid = rosName(prefix);
        throw (written == null ? root : written)
            .error(
                "the prefix `%s`%s makes topics such as %s, which are not valid ROS names. Use letters, digits and _, with no digit first, as in `prefix: %s`"
                    .formatted(
                        prefix, written == null ? ", from the file's name," : "", topic, valid));
      }
    }
  }

  /** The nearest topic name, or part of one, that ROS 2 accepts. A valid one stays as it is. */
  public static String rosName(String name) {
    return name.replaceAll("[^\\w/]+", "_")
        .replaceAll("/+", "/")
        .replaceAll("/$", "")
        .replaceAll("(^|/)(?=\\d)", "$1n");
  }

  public static boolean isName(String text) {
    return NAME.matcher(text).matches();
  }

  private Graph graph(String name) {
    Map<String, YamlNode> entries = byName(root.require("nodes").asList(), "id", "node");
    if (entries.isEmpty()) {
      throw root.key("nodes").error("the graph has no nodes");
    }
    List<String> ros2Entries = new ArrayList<>();
    Map<String, List<Graph.Output>> outputs = new LinkedHashMap<>();
    entries.forEach(
        (id, entry) -> {
          if (entry.get("ros2") != null) {
            entry.allowOnly("id", "ros2");
            ros2Entries.add(id);
          } else {
            outputs.put(
                id, outputs(id, entry.allowOnly("id", "type", "inputs", "outputs", "params")));
          }
        });
    List<Graph.Node> nodes = new ArrayList<>();
    outputs.forEach(
        (id, nodeOutputs) -> {
          YamlNode entry = requireNonNull(entries.get(id));
          nodes.add(
              new Graph.Node(
                  id, name(entry.require("type")), inputs(entry), nodeOutputs, params(entry)));
        });
    return new Graph(
        name,
        prefix,
        encoding(),
        nodes,
        multiPublisherTopics,
        levels(outputs.keySet()),
        ros2Entries,
        Map.of());
  }

  private List<Graph.Output> outputs(String id, YamlNode entry) {
    List<Graph.Output> outputs = new ArrayList<>();
    byName(list(entry, "outputs"), "name", "output")
        .forEach(
            (name, output) -> {
              output.allowOnly("name", "schema", "topic", "max_slice_len", "history_size");
              YamlNode written = output.get("topic");
              String topic =
                  written != null ? written.asText() : Graph.defaultTopic(prefix, id, name);
              if (written != null && !topic.startsWith("/")) {
                throw written.error("a topic must start with /, as in /" + topic);
              }
              if (topicsBySource.containsValue(topic) && !multiPublisherTopics.contains(topic)) {
                throw output.error(
                    "another output already publishes "
                        + topic
                        + ". Rename one, or list the topic under multi_publisher_topics");
              }
              topicsBySource.put(id + "/" + name, topic);
              outputs.add(new Graph.Output(name, output.require("schema").asText(), topic));
            });
    return outputs;
  }

  private List<Graph.Input> inputs(YamlNode entry) {
    List<Graph.Input> inputs = new ArrayList<>();
    byName(list(entry, "inputs"), "name", "input")
        .forEach(
            (name, input) -> {
              YamlNode source = input.allowOnly("name", "source").require("source");
              String text = source.asText();
              String topic = text.startsWith("/") ? text : topicsBySource.get(text);
              if (topic == null) {
                throw source.error(
                    "no output is called `"
                        + text
                        + "`"
                        + Suggestions.didYouMean(text, topicsBySource.keySet())
                        + ". A source is node/output, or a topic that starts with /");
              }
              inputs.add(new Graph.Input(name, topic));
            });
    return inputs;
  }

  private static Map<String, Object> params(YamlNode entry) {
    YamlNode written = entry.get("params");
    return written == null ? new LinkedHashMap<>() : DottedParams.of(written);
  }

  private String encoding() {
    YamlNode written = root.get("encoding");
    if (written == null) {
      return Graph.CERULION;
    }
    if (!List.of(Graph.CERULION, Graph.CDR).contains(written.asText())) {
      throw written.error("encoding must be `cerulion` or `cdr`, not `" + written.asText() + "`");
    }
    return written.asText();
  }

  private Map<String, Integer> levels(Set<String> ids) {
    Map<String, Integer> levels = new LinkedHashMap<>();
    YamlNode written = root.get("level_assignments");
    if (written != null) {
      written
          .allowOnly(ids.toArray(String[]::new))
          .asMap()
          .forEach(
              (id, level) -> {
                if (level.asLong() < 0 || level.asLong() > Short.MAX_VALUE) {
                  throw level.error("a level must be from 0 to " + Short.MAX_VALUE);
                }
                levels.put(id, (int) level.asLong());
              });
    }
    return levels;
  }

  private static Map<String, YamlNode> byName(List<YamlNode> items, String key, String kind) {
    Map<String, YamlNode> named = new LinkedHashMap<>();
    for (YamlNode item : items) {
      YamlNode name = item.require(key);
      YamlNode earlier = named.put(name(name), item);
      if (earlier != null) {
        throw name.error(
            "line " + earlier.line() + " already has the " + kind + " `" + name.asText() + "`");
      }
    }
    return named;
  }

  private static String name(YamlNode written) {
    if (!isName(written.asText())) {
      throw written.error("`" + written.asText() + "` is not a name: use letters, digits, _ and -");
    }
    return written.asText();
  }

  private static List<YamlNode> list(YamlNode parent, String key) {
    YamlNode written = parent.get(key);
    return written == null ? List.of() : written.asList();
  }
}
