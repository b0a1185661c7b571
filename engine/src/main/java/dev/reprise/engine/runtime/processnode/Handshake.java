package dev.reprise.engine.runtime.processnode;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.reprise.engine.base.RepriseException;
import dev.reprise.engine.base.files.Json;
import dev.reprise.engine.workspace.binding.GraphParams;
import dev.reprise.engine.workspace.cpp.CppClient;
import dev.reprise.engine.workspace.graph.Declaration;
import dev.reprise.engine.workspace.graph.Graph;
import dev.reprise.engine.workspace.graph.GraphReader;
import dev.reprise.mcap.schema.MessageType;
import dev.reprise.mcap.schema.MsgText;
import dev.reprise.mcap.schema.SchemaException;
import dev.reprise.mcap.schema.TypeCatalog;
import dev.reprise.mcap.schema.yaml.Suggestions;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;

/** The JSON of START and of its reply, which is the node's declaration. */
final class Handshake {
  static final int PROTOCOL = 1;

  /** JSON has no infinity, but readers take a number that is too large as one. */
  private static final BigDecimal INFINITY = new BigDecimal("1e999");

  private final TypeCatalog types;
  private final JsonNode reply;

  /**
   * This and every method throw IllegalArgumentException for a fault of the node, and {@link
   * RepriseException} for one of the graph.
   */
  Handshake(Graph.Node spec, TypeCatalog types, byte[] json) {

    this.types = types;
    reply =
        Json.parseObject(json)
            .orElseThrow(() -> new IllegalArgumentException("it is not a JSON object"));
    long protocol = number(reply, "protocol", 0);
    require(
        protocol == PROTOCOL,
        "it is in protocol " + protocol + ", and this Reprise speaks " + PROTOCOL);
    if (reply.has("refusal")) {
      throw RepriseException.refused("node '" + spec.id() + "' " + text(reply, "refusal"));
    }
    allowOnly(reply, "protocol", "inputs", "outputs", "trigger", "params", "stateful");
    GraphParams params = new GraphParams(spec, () -> {});
    list(reply, "params").forEach(name -> params.has(name.asText()));
    params.requireAllAsked();
  }

  static byte[] request(Graph.Node spec, long randomState) {
    ObjectNode start =
        Json.object()
            .put("protocol", PROTOCOL)
            .put("id", spec.id())
            .put("random_state", HexFormat.of().toHexDigits(randomState));
    ObjectNode params = start.putObject("params");
    spec.params().forEach((name, value) -> params.set(name, json(value)));
    return Json.prettyBytes(start);
  }

  boolean isStateful() {
    return flag(reply, "stateful");
  }

  Declaration declaration() {
    List<Declaration.Input> inputs = ports("inputs").stream().map(this::input).toList();
    return new Declaration(
        inputs, ports("outputs").stream().map(this::output).toList(), trigger(inputs));
  }

  private List<JsonNode> ports(String key) {
    List<JsonNode> ports = list(reply, key);
    Set<String> names = new HashSet<>();
    for (JsonNode port : ports) {
      String name = text(port, "name");
      require(
          GraphReader.isName(name),
          "'" + name + "' cannot name a port: use letters, digits, _ and -");
      require(names.add(name), "the port '" + name + "' is declared twice");
    }
    return ports;
  }

  private Declaration.Input input(JsonNode port) {
    allowOnly(port, "name", "type", "definition_hash", "depth", "block", "sample_ns", "optional");
    MessageType type = type(port);
    long depth = number(port, "depth", Declaration.DEFAULT_DEPTH);
    require(
        depth >= 1 && depth <= Declaration.MAX_DEPTH,
        "a depth must be from 1 to " + Declaration.MAX_DEPTH + ", not " + depth);
    return new Declaration.Input(
        text(port, "name"),
        type.name(),
        MsgText.of(type),
        (int) depth,
        flag(port, "block"),
        number(port, "sample_ns", 0),
        flag(port, "optional"));
  }

  private Declaration.Output output(JsonNode port) {
    allowOnly(port, "name", "type", "definition_hash");
    MessageType type = type(port);
    return new Declaration.Output(text(port, "name"), type.name(), MsgText.of(type));
  }

  private MessageType type(JsonNode port) {
    try {
      MessageType type = types.resolve(text(port, "type"));
      require(
          !port.has("definition_hash")
              || text(port, "definition_hash").equals(CppClient.definitionHash(type)),
          "it was compiled against another definition of " + type.name() + ". Build it again");
      return type;
    } catch (SchemaException unknown) {
      throw new IllegalArgumentException(
          unknown.getMessage()
              + (unknown.unknownType() == null ? "" : ". Define it in the workspace's schemas/"),
          unknown);
    }
  }

  private Declaration.Trigger trigger(List<Declaration.Input> inputs) {
    JsonNode trigger = reply.path("trigger");
    allowOnly(trigger, "policy", "interval_ns", "inputs", "throttle_ns");
    String written = text(trigger, "policy");
    Declaration.Policy policy =
        Arrays.stream(Declaration.Policy.values())
            .filter(known -> Json.spelling(known).equals(written))
            .findFirst()
            .orElseThrow(
                () ->
                    new IllegalArgumentException(
                        "a policy is period, data, sync or external, not " + written));
    long intervalNs = number(trigger, "interval_ns", Long.MAX_VALUE);
    boolean timed = trigger.has("interval_ns");
    List<String> names = list(trigger, "inputs").stream().map(JsonNode::asText).toList();
    switch (policy) {
      case PERIOD ->
          require(
              timed && intervalNs > 0 && names.isEmpty(),
              "a period must be longer than zero, and has no inputs");
      case DATA ->
          require(names.size() == 1 && !timed, "a data trigger has one input, and no interval");
      case SYNC ->
          require(
              names.size() >= 2 && Set.copyOf(names).size() == names.size(),
              "synced needs two or more different inputs, not " + names);
      case EXTERNAL ->
          require(names.isEmpty() && !timed, "an external trigger has no inputs and no interval");
    }
    for (String name : names) {
      Declaration.Input input =
          inputs.stream()
              .filter(port -> port.name().equals(name))
              .findFirst()
              .orElseThrow(
                  () ->
                      new IllegalArgumentException(
                          "the trigger's input '" + name + "' is not declared"));
      require(
          !input.optional(), "input '" + name + "' triggers the node, so it cannot be optional");
    }
    return new Declaration.Trigger(policy, intervalNs, names, number(trigger, "throttle_ns", 0));
  }

  private static JsonNode json(Object value) {
    return switch (value) {
      case List<?> elements -> Json.array(elements, Handshake::json);
      case Double number when number.isNaN() -> JsonNodeFactory.instance.nullNode();
      case Double number when number.isInfinite() ->
          com.fasterxml.jackson.databind.node.DecimalNode.valueOf(
              number > 0 ? INFINITY : INFINITY.negate());
      default -> Json.tree(value);
    };
  }

  private static void allowOnly(JsonNode object, String... keys) {
    List<String> known = List.of(keys);
    object
        .fieldNames()
        .forEachRemaining(
            key ->
                require(
                    known.contains(key),
                    "it has the unknown key `" + key + "`" + Suggestions.didYouMean(key, known)));
  }

  private static List<JsonNode> list(JsonNode object, String key) {
    require(!object.has(key) || object.get(key).isArray(), "`" + key + "` must be a list");
    return object.path(key).valueStream().toList();
  }

  private static String text(JsonNode object, String key) {
    require(object.path(key).isTextual(), "`" + key + "` must be given, as text");
    return object.get(key).asText();
  }

  private static boolean flag(JsonNode object, String key) {
    require(!object.has(key) || object.get(key).isBoolean(), "`" + key + "` must be true or false");
    return object.path(key).asBoolean();
  }

  private static long number(JsonNode object, String key, long absent) {
    JsonNode value = object.get(key);
    if (value == null) {
      return absent;
    }
    require(
        value.canConvertToExactIntegral() && value.canConvertToLong() && value.asLong() >= 0,
        "`" + key + "` must be a whole number from 0, not " + value);
    return value.asLong();
  }

  private static void require(boolean holds, String problem) {
    if (!holds) {
      throw new IllegalArgumentException(problem);
    }
  }
}
