package dev.reprise.mcap.schema;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A nested type that is already resolved. Unlike a lambda, it compares by value. */
record KnownType(MessageType type) implements Supplier<MessageType> {
  @Override
  public MessageType get() {
    return type;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof KnownType that && type.equals(that.type);
  }

  /** By name alone: a type that is nested many times over would otherwise be visited as often. */
  @Override
  public int hashCode() {
    return type.name().hashCode();
  }

  @Override
  public String toString() {
    return type.name();
  }
}
