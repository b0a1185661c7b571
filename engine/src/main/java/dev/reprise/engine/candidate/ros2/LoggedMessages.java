package dev.reprise.engine.candidate.ros2;

import dev.reprise.engine.recording.delivery.DeliveryLog;
import dev.reprise.engine.recording.delivery.Entity;
import dev.reprise.engine.recording.delivery.Window;
import dev.reprise.mcap.container.Recording;
import dev.reprise.mcap.container.Schema;
import dev.reprise.mcap.encoding.cdr.CdrDecoder;
import dev.reprise.mcap.encoding.value.Value;
import dev.reprise.mcap.schema.MsgText;
import java.lang.foreign.MemorySegment;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Reads what a process sent in one of ROS's own types. */
final class LoggedMessages {
  private LoggedMessages() {}

  /**
   * @param file the log's own file, open
   */
  static Stream<Value.Struct> sent(DeliveryLog log, Recording file, String typeName) {
    return bySender(log, file, typeName).map(Map.Entry::getValue);
  }

  static Stream<Map.Entry<Entity, Value.Struct>> bySender(
      DeliveryLog log, Recording file, String typeName) {
    Map<Window.Lane, CdrDecoder> decoders = new HashMap<>();
    return log.windows().stream()
        .flatMap(window -> window.items().stream())
        .filter(item -> item.lane().isOutput())
        .mapMulti(
            (item, found) -> {
              Schema schema = item.lane().schema();
              if (schema != null && schema.name().equals(typeName)) {
                found.accept(
                    Map.entry(
                        item.lane().entity(),
                        decoders
                            .computeIfAbsent(item.lane(), _ -> decoder(schema))
                            .decode(MemorySegment.ofArray(item.data().apply(file)))
                            .fields()));
              }
            });
  }

  /** Empty where there is no such field. */
  static String text(Value message, String field) {
    return message instanceof Value.Struct struct && struct.get(field) instanceof Value.Text text
        ? text.text()
        : "";
  }

  static List<? extends Value> list(Value.Struct message, String field) {
    return message.get(field) instanceof Value.Sequence items ? items.elements() : List.of();
  }

  private static CdrDecoder decoder(Schema schema) {
    return new CdrDecoder(
        MsgText.parse(schema.name(), new String(schema.data(), StandardCharsets.UTF_8)));
  }
}
