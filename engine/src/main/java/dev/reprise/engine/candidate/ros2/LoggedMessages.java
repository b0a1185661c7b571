package dev.reprise.engine.candidate.ros2;

import dev.reprise.engine.recording.delivery.DeliveryLog;
import dev.reprise.engine.recording.delivery.Step;
import dev.reprise.mcap.container.Recording;
import dev.reprise.mcap.container.Schema;
import dev.reprise.mcap.encoding.cdr.CdrDecoder;
import dev.reprise.mcap.encoding.value.Value;
import dev.reprise.mcap.schema.MsgText;
import java.lang.foreign.MemorySegment;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Reads what a process sent in one of ROS's own types. */
final class LoggedMessages {
  record Sent(String node, long timeNs, Value.Struct message) {}

  private LoggedMessages() {}

  /**
   * @param file the log's own file, open
   */
  static Stream<Sent> sent(DeliveryLog log, Recording file, String typeName) {
    Map<Step.Lane, CdrDecoder> decoders = new HashMap<>();
    List<Sent> found = new ArrayList<>();
    for (Step step : log.steps()) {
      for (Step.Item item : step.items()) {
        Schema schema = item.lane().schema();
        if (item.lane().isOutput() && schema != null && schema.name().equals(typeName)) {
          Value.Struct message =
              decoders
                  .computeIfAbsent(item.lane(), _ -> decoder(schema))
                  .decode(MemorySegment.ofArray(item.data().apply(file)))
                  .fields();
          found.add(new Sent(item.lane().entity().node(), step.timeNs(), message));
        }
      }
    }
    return found.stream();
  }

  /** Empty where there is no such field. */
  static String text(Value message, String field) {
    return message instanceof Value.Struct struct && struct.get(field) instanceof Value.Text text
        ? text.text()
        : "";
  }

  private static CdrDecoder decoder(Schema schema) {
    return new CdrDecoder(
        MsgText.parse(schema.name(), new String(schema.data(), StandardCharsets.UTF_8)));
  }
}
