package dev.reprise.engine.candidate.ros2;

import dev.reprise.engine.base.RepriseException;
import dev.reprise.engine.workspace.binding.FieldBinding;
import dev.reprise.mcap.encoding.cdr.CdrDecoder;
import dev.reprise.mcap.encoding.cdr.CdrEncoder;
import dev.reprise.mcap.schema.MessageType;
import dev.reprise.mcap.schema.MsgText;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * A request that makes a container load a component: composition_interfaces/srv/LoadNode.
 *
 * @param parameters with values as {@link ParameterValues} has them
 * @param options the request's extra arguments
 */
public record LoadRequest(
    String packageName,
    String plugin,
    String name,
    String namespace,
    int logLevel,
    List<String> remaps,
    Map<String, Object> parameters,
    Map<String, Object> options) {
  static final String TYPE_NAME = "composition_interfaces/srv/LoadNode_Request";
  static final String RESPONSE_TYPE_NAME = "composition_interfaces/srv/LoadNode_Response";

  private static final String SEPARATOR = "=".repeat(80);
  private static final MessageType VALUE_TYPE;
  private static final MessageType TYPE;

  static {
    String value =
        """
        uint8 type
        bool bool_value
        int64 integer_value
        float64 double_value
        string string_value
        uint8[] byte_array_value
        bool[] bool_array_value
        int64[] integer_array_value
        float64[] double_array_value
        string[] string_array_value
        """;
    VALUE_TYPE = MsgText.parse("rcl_interfaces/msg/ParameterValue", value);
    TYPE =
        MsgText.parse(
            "composition_interfaces/msg/LoadNode",
            """
            string package_name
            string plugin_name
            string node_name
            string node_namespace
            uint8 log_level
            string[] remap_rules
            rcl_interfaces/Parameter[] parameters
            rcl_interfaces/Parameter[] extra_arguments
            %1$s
            MSG: rcl_interfaces/Parameter
            string name
            rcl_interfaces/ParameterValue value
            %1$s
            MSG: rcl_interfaces/ParameterValue
            %2$s
            """
                .formatted(SEPARATOR, value));
  }

  public static LoadRequest decode(MemorySegment cdr) {
    Object[] fields = FieldBinding.bind(TYPE, new CdrDecoder(TYPE).decode(cdr).fields());
    return new LoadRequest(
        (String) fields[0],
        (String) fields[1],
        (String) fields[2],
        (String) fields[3],
        (int) fields[4],
        ((List<?>) fields[5]).stream().map(String.class::cast).toList(),
        values((List<?>) fields[6]),
        values((List<?>) fields[7]));
  }

  public LoadRequest withParameters(Map<String, Object> values) {
    return new LoadRequest(packageName, plugin, name, namespace, logLevel, remaps, values, options);
  }

  public byte[] encode() {
    return new CdrEncoder(TYPE)
        .encode(
            new Object[] {
              packageName,
              plugin,
              name,
              namespace,
              logLevel,
              remaps,
              messages(parameters),
              messages(options)
            },
            0,
            0);
  }

  /** A ParameterValue's type is also the place of the field that holds it. */
  public static Map<String, Object> values(List<?> messages) {
    Map<String, Object> values = new LinkedHashMap<>();
    for (Object message : messages) {
      Object[] value = (Object[]) ((Object[]) message)[1];
      int type = (int) value[0];
      if (type > 0 && type < value.length) {
        values.put(
            (String) ((Object[]) message)[0],
            switch (value[type]) {
              case long[] numbers -> Arrays.stream(numbers).boxed().toList();
              case double[] numbers -> Arrays.stream(numbers).boxed().toList();
              case Object other -> other;
            });
      }
    }
    return values;
  }

  private static List<Object[]> messages(Map<String, Object> values) {
    return values.entrySet().stream()
        .map(entry -> new Object[] {entry.getKey(), message(entry.getKey(), entry.getValue())})
        .toList();
  }

  private static Object[] message(String name, Object value) {
    return switch (value) {
      case Boolean _ -> typed(1, value);
      case Long _ -> typed(2, value);
      case Double _ -> typed(3, value);
      case String _ -> typed(4, value);
      case byte[] _ -> typed(5, value);
      case List<?> items when areAll(items, String.class) -> typed(9, value);
      case List<?> items when areAll(items, Boolean.class) -> typed(6, value);
      case List<?> items when areAll(items, Long.class) ->
          typed(7, items.stream().mapToLong(Long.class::cast).toArray());
      case List<?> items when areAll(items, Double.class) ->
          typed(8, items.stream().mapToDouble(Double.class::cast).toArray());
      default ->
          throw RepriseException.refused(
              "the parameter " + name + " is a list whose items are not all of one type");
    };
  }

  private static boolean areAll(List<?> items, Class<?> type) {
    return items.stream().allMatch(type::isInstance);
  }

  private static Object[] typed(int type, Object value) {
    Object[] fields = FieldBinding.bind(VALUE_TYPE, null);
    fields[0] = type;
    fields[type] = value;
    return fields;
  }
}
