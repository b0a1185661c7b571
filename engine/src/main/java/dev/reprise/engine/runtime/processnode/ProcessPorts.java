package dev.reprise.engine.runtime.processnode;

import dev.reprise.engine.runtime.scheduler.Delivery;
import dev.reprise.engine.workspace.binding.InputBinding;
import dev.reprise.engine.workspace.binding.OutputBinding;
import dev.reprise.engine.workspace.binding.TickBudget;
import dev.reprise.engine.workspace.graph.Declaration;
import dev.reprise.mcap.container.Frame;
import dev.reprise.mcap.schema.MsgText;
import java.nio.ByteBuffer;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The ports of a process node: its inputs written into FIRE, and its outputs read from the reply.
 */
final class ProcessPorts {
  private static final int MESSAGE_FOLLOWS = 1;
  private static final int FRESH = 2;

  final Map<String, InputBinding> inputs = new LinkedHashMap<>();
  final Map<String, OutputBinding> outputs = new LinkedHashMap<>();
  private final List<OutputBinding> outputsByIndex;
  private final boolean[] sent;
  private final TickBudget published = new TickBudget();

  ProcessPorts(String nodeId, Declaration declared) {
    for (Declaration.Input input : declared.inputs()) {
      inputs.put(
          input.name(), new InputBinding(nodeId, MsgText.parse(input.type(), input.definition())));
    }
    for (Declaration.Output output : declared.outputs()) {
      outputs.put(
          output.name(), new OutputBinding(MsgText.parse(output.type(), output.definition())));
    }
    outputsByIndex = List.copyOf(outputs.values());
    sent = new boolean[inputs.size()];
  }

  /**
   * Writes the inputs. A held message is sent only once, which after a checkpoint may be when it is
   * no longer fresh.
   */
  void write(Packet fire, List<@Nullable Delivery> deliveries) {
    int index = 0;
    for (InputBinding input : inputs.values()) {
      Delivery delivery = deliveries.get(index);
      if (delivery == null || (sent[index] && !delivery.fresh())) {
        fire.room(1).put((byte) 0);
      } else {
        sent[index] = true;
        int start =
            fire.room(1 + Long.BYTES + Integer.BYTES)
                .put((byte) (MESSAGE_FOLLOWS | (delivery.fresh() ? FRESH : 0)))
                .putLong(delivery.timeNs())
                .putInt(0)
                .position();
        PlainLayout.write(fire, input.type(), input.values(delivery.frame(), delivery.position()));
        ByteBuffer written = fire.room(0);
        written.putInt(start - Integer.BYTES, written.position() - start);
      }
      index++;
    }
  }

  List<Frame> read(ByteBuffer reply, long clockNs) {
    for (long left = Integer.toUnsignedLong(reply.getInt()); left > 0; left--) {
      int index = reply.getInt();
      if (index < 0 || index >= outputsByIndex.size()) {
        throw new IllegalArgumentException("there is no output " + Integer.toUnsignedString(index));
      }
      OutputBinding output = outputsByIndex.get(index);
      published.add(output.frame(PlainLayout.read(reply, output.type()), clockNs));
    }
    return published.take();
  }
}
