package dev.reprise.engine.runtime.javanode;

import dev.reprise.engine.workspace.binding.GraphParams;
import dev.reprise.engine.workspace.graph.Declaration;
import dev.reprise.engine.workspace.graph.Graph;
import dev.reprise.engine.workspace.graph.GraphReader;
import dev.reprise.mcap.schema.MessageType;
import dev.reprise.mcap.schema.MsgText;
import dev.reprise.node.Input;
import dev.reprise.node.Message;
import dev.reprise.node.Output;
import dev.reprise.node.Params;
import dev.reprise.node.RandomSource;
import dev.reprise.node.Setup;
import dev.reprise.node.SignalSource;
import dev.reprise.node.Trigger;
import dev.reprise.node.internal.Definition;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Collects what a node declares in its constructor. */
final class NodeSetup implements Setup {
  final Map<String, InputPort<?>> inputs = new LinkedHashMap<>();
  final Map<String, OutputPort<?>> outputs = new LinkedHashMap<>();
  private final JavaNode owner;
  private final GraphParams params;
  private @Nullable Trigger trigger;

  NodeSetup(JavaNode owner, Graph.Node node) {
    this.owner = owner;
    params = new GraphParams(node, owner::requireConstructing);
  }

  static MessageType typeOf(Class<? extends Message> messageClass) {
    Definition definition = messageClass.getAnnotation(Definition.class);
    if (definition == null) {
      throw new IllegalArgumentException(
          messageClass.getName()
              + " is not a generated message class. Define the type in the workspace's schemas/");
    }
    return MsgText.parse(definition.name(), String.join("\n", definition.lines()));
  }

  @Override
  public String id() {
    return owner.id();
  }

  @Override
  public <M extends Message> Input<M> input(String name, Class<M> type) {
    InputPort<M> port = new InputPort<>(name, type, owner);
    declare(inputs, name, port);
    return port;
  }

  @Override
  public <M extends Message> Output<M> output(String name, Class<M> type) {
    OutputPort<M> port = new OutputPort<>(name, type, owner);
    declare(outputs, name, port);
    return port;
  }

  @Override
  public void trigger(Trigger chosen) {
    owner.requireConstructing();
    if (trigger != null) {
      throw new IllegalStateException("a node has one trigger, and this is its second");
    }
    trigger = chosen;
  }

  @Override
  public Params params() {
    return params;
  }

  @Override
  public RandomSource random() {
    return owner.random();
  }

  Optional<SignalSource> signalSource() {
    return trigger == null ? Optional.empty() : trigger.source();
  }

  /** Checks the whole once the constructor has returned. */
  Declaration declaration() {
    if (trigger == null) {
      throw new IllegalStateException(
          "the constructor set no trigger; call node.trigger(Trigger...) there");
    }
    params.requireAllAsked();
    List<Declaration.Input> declared =
        inputs.values().stream().map(InputPort::declaration).toList();
    for (Declaration.Input input : declared) {
      if (input.optional() && trigger.inputs().contains(input.name())) {
        throw new IllegalStateException(
            "input '" + input.name() + "' triggers the node, so it cannot be optional");
      }
    }
    return new Declaration(
        declared,
        outputs.values().stream().map(OutputPort::declaration).toList(),
        new Declaration.Trigger(
            Declaration.Policy.valueOf(trigger.kind().name()),
            trigger.interval().map(Duration::toNanos).orElse(Long.MAX_VALUE),
            trigger.inputs(),
            trigger.throttle().toNanos()));
  }

  private <P> void declare(Map<String, P> ports, String name, P port) {
    owner.requireConstructing();
    if (!GraphReader.isName(name)) {
      throw new IllegalArgumentException(
          "'" + name + "' cannot name a port: use letters, digits, _ and -");
    }
    if (ports.putIfAbsent(name, port) != null) {
      throw new IllegalArgumentException("the port '" + name + "' is declared twice");
    }
  }
}
