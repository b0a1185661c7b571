package dev.reprise.engine.candidate.ros2.launch;

import dev.reprise.engine.base.files.ContentHash;
import dev.reprise.engine.candidate.ros2.LoadRequest;
import dev.reprise.engine.candidate.ros2.RosOverrides;
import dev.reprise.engine.workspace.binding.FieldBinding;
import dev.reprise.mcap.encoding.cdr.CdrDecoder;
import dev.reprise.mcap.encoding.value.Decoder;
import dev.reprise.mcap.schema.MessageType;
import dev.reprise.mcap.schema.TypeCatalog;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Learns a node's parameters from the events that it publishes as it declares them. So they are the
 * values that it really got, from whichever file, launch argument or default.
 */
final class Parameters {
  static final String EVENTS = "/parameter_events";

  /** A longer value, such as a robot's description, is stored as its hash. */
  private static final int LONGEST_VALUE = 300;

  private static final MessageType EVENT =
      TypeCatalog.builtIn().resolve("rcl_interfaces/ParameterEvent");
  private static final Decoder DECODER = new CdrDecoder(EVENT);

  private Parameters() {}

  static void note(Endpoint publisher, byte[] event) {
    if (publisher.member.isLaunch || Nodes.isHelper(publisher.rosNode)) {
      return;
    }
    String rosNode = Skipped.fullName("", publisher.rosNode);
    String prefix = publisher.node.id().startsWith(rosNode) ? "" : rosNode + ":";
    Object[] fields =
        FieldBinding.bind(EVENT, DECODER.decode(MemorySegment.ofArray(event)).fields());
    LoadRequest.values((List<?>) fields[2])
        .forEach(
            (name, value) -> publisher.node.parameters.putIfAbsent(prefix + name, stored(value)));
  }

  static void requireTaken(RosOverrides overrides, List<LaunchedNode> nodes) {
    Map<String, Map<String, Object>> declared = new HashMap<>();
    for (LaunchedNode node : nodes) {
      node.parameters.forEach(
          (key, value) -> {
            int colon = key.indexOf(':');
            declared
                .computeIfAbsent(
                    colon < 0 ? node.id() : key.substring(0, colon), _ -> new HashMap<>())
                .put(key.substring(colon + 1), value);
          });
    }
    overrides.requireTaken(declared, Parameters::stored);
  }

  private static String stored(Object value) {
    String text = value instanceof byte[] bytes ? Arrays.toString(bytes) : value.toString();
    if (text.length() <= LONGEST_VALUE) {
      return text;
    }
    ContentHash hash = new ContentHash();
    hash.add(text);
    return "(" + text.length() + " characters, hash " + hash.hex().substring(0, 8) + ")";
  }
}
