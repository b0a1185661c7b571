package dev.reprise.engine.runtime.javanode;

import dev.reprise.engine.base.RepriseException;
import dev.reprise.engine.runtime.scheduler.Delivery;
import dev.reprise.engine.workspace.binding.InputBinding;
import dev.reprise.engine.workspace.graph.Declaration;
import dev.reprise.mcap.container.Channel;
import dev.reprise.mcap.encoding.Decoding;
import dev.reprise.mcap.schema.MessageType;
import dev.reprise.mcap.schema.MsgText;
import dev.reprise.node.Input;
import dev.reprise.node.Message;
import dev.reprise.node.internal.Fields;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.time.Duration;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jspecify.annotations.Nullable;

/** An input as its node sees it. A frame is decoded only if the node asks for it. */
final class InputPort<M extends Message> implements Input<M> {
  private final String name;
  private final InputBinding binding;
  private final Class<M> messageClass;
  private final MethodHandle view;
  private final JavaNode owner;

  private int depth = Declaration.DEFAULT_DEPTH;
  private boolean block;
  private long sampleNs;
  private boolean optional;
  private @Nullable Delivery delivery;
  private Object @Nullable [] values;
  private boolean fresh;

  InputPort(String name, Class<M> messageClass, JavaNode owner) {
    this.name = name;
    this.owner = owner;
    this.messageClass = messageClass;
    binding = new InputBinding(owner.id(), NodeSetup.typeOf(messageClass));
    try {
      view =
          MethodHandles.lookup()
              .unreflectConstructor(messageClass.getConstructor(Fields.class))
              .asType(MethodType.methodType(Object.class, Fields.class));
    } catch (ReflectiveOperationException notGenerated) {
      throw new IllegalArgumentException(notGenerated);
    }
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public M get() {
    Delivery current = current();
    if (values == null) {
      values = decode(current);
    }
    Fields fields = new Fields(values, owner.lease());
    try {
      return messageClass.cast((Object) view.invokeExact(fields));
    } catch (Throwable thrown) {
      throw ExceptionUtils.asRuntimeException(thrown);
    }
  }

  @Override
  public boolean isPresent() {
    owner.requireTicking();
    return delivery != null;
  }

  @Override
  public boolean isFresh() {
    owner.requireTicking();
    return fresh;
  }

  @Override
  public long timeNs() {
    return current().timeNs();
  }

  @Override
  public Input<M> depth(int messages) {
    owner.requireConstructing();
    if (messages < 1 || messages > Declaration.MAX_DEPTH) {
      throw new IllegalArgumentException(
          "a depth must be from 1 to " + Declaration.MAX_DEPTH + ", not " + messages);
    }
    depth = messages;
    return this;
  }

  @Override
  public Input<M> blockWhenFull() {
    owner.requireConstructing();
    block = true;
    return this;
  }

  @Override
  public Input<M> sampleEvery(Duration interval) {
    owner.requireConstructing();
    if (interval.isNegative()) {
      throw new IllegalArgumentException("a sampling interval cannot be negative: " + interval);
    }
    sampleNs = interval.toNanos();
    return this;
  }

  @Override
  public Input<M> optional() {
    owner.requireConstructing();
    optional = true;
    return this;
  }

  Declaration.Input declaration() {
    MessageType type = binding.type();
    return new Declaration.Input(
        name, type.name(), MsgText.of(type), depth, block, sampleNs, optional);
  }

  void connect(Channel channel, Decoding decoding) {
    binding.connect(channel, decoding);
  }

  void give(@Nullable Delivery next) {
    fresh = next != null && next.fresh();
    delivery = next;
    values = fresh ? null : values;
  }

  private Delivery current() {
    owner.requireTicking();
    if (delivery == null) {
      throw new IllegalStateException(
          "input '" + name + "' has had no message yet; ask isPresent() first");
    }
    return delivery;
  }

  private Object[] decode(Delivery current) {
    try {
      return binding.values(current.frame(), current.position());
    } catch (RepriseException invalid) {
      throw owner.refuse(invalid);
    }
  }
}
