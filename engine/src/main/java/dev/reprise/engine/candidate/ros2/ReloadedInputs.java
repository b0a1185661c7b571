package dev.reprise.engine.candidate.ros2;

import dev.reprise.engine.recording.delivery.DeliveryLog;
import dev.reprise.mcap.container.Frame;
import dev.reprise.mcap.container.Recording;
import dev.reprise.mcap.container.Schema;
import java.util.Iterator;
import java.util.function.Function;

/** Gives a log's inputs as recorded, but today's parameters to each component that it loads. */
final class ReloadedInputs implements Function<Frame, byte[]> {
  private final Configuration configuration;
  private final Iterator<String> names;

  /** Call it with each input in the log's order. */
  ReloadedInputs(DeliveryLog log, Recording file, Configuration configuration) {
    this.configuration = configuration;
    // A container answers its requests in order, and only the answer has the node's full name.
    names =
        LoggedMessages.sent(log, file, LoadRequest.RESPONSE_TYPE_NAME)
            .map(response -> LoggedMessages.text(response.message(), "full_node_name"))
            .toList()
            .iterator();
  }

  @Override
  public byte[] apply(Frame input) {
    Schema schema = input.channel().schema();
    if (schema == null || !schema.name().equals(LoadRequest.TYPE_NAME) || !names.hasNext()) {
      return input.bytes();
    }
    LoadRequest request = LoadRequest.decode(input.data());
    LoadRequest today = configuration.reload(names.next(), request);
    return today.equals(request) ? input.bytes() : today.encode();
  }
}
