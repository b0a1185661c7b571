package dev.reprise.engine.runtime.javanode;

import dev.reprise.engine.workspace.binding.OutputBinding;
import dev.reprise.engine.workspace.graph.Declaration;
import dev.reprise.mcap.schema.MsgText;
import dev.reprise.node.Message;
import dev.reprise.node.Output;
import dev.reprise.node.internal.Fields;

/**
 * An output as its node sees it. It encodes at once, so that a bad value fails on the node's line.
 */
final class OutputPort<M extends Message> implements Output<M> {
  final OutputBinding binding;
  private final String name;
  private final Class<M> messageClass;
  private final JavaNode owner;

  OutputPort(String name, Class<M> messageClass, JavaNode owner) {
    this.name = name;
    this.messageClass = messageClass;
    this.owner = owner;
    binding = new OutputBinding(NodeSetup.typeOf(messageClass));
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public void publish(M message) {
    long clockNs = owner.timeNs();
    owner.publish(binding.frame(Fields.valuesOf(messageClass.cast(message)), clockNs));
  }

  Declaration.Output declaration() {
    return new Declaration.Output(name, binding.type().name(), MsgText.of(binding.type()));
  }
}
