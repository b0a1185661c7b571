package dev.reprise.node.internal;

import static java.util.Objects.requireNonNull;

import dev.reprise.node.Bytes;
import dev.reprise.node.Doubles;
import dev.reprise.node.Floats;
import dev.reprise.node.Ints;
import dev.reprise.node.Longs;
import dev.reprise.node.Message;
import java.util.AbstractList;
import java.util.List;
import java.util.function.Function;

/**
 * A message's values in declaration order. Nobody changes the array or anything in it, so messages
 * can share parts. A nested message is an Object[], numbers are in primitive arrays, and other
 * arrays are Lists.
 */
public final class Fields {
  private final Object[] values;
  private final Lease lease;

  public Fields(Object[] values, Lease lease) {
    this.values = values;
    this.lease = lease;
  }

  public static Fields owning(Object[] values) {
    return new Fields(values, Lease.FOREVER);
  }

  public static Object[] valuesOf(Message message) {
    return ((GeneratedMessage) requireNonNull(message, "a message cannot be null"))
        .fields()
        .values();
  }

  public static List<Object[]> valuesOf(List<? extends Message> messages) {
    return messages.stream().map(Fields::valuesOf).toList();
  }

  public Object[] values() {
    lease.check();
    return values;
  }

  public Fields copy() {
    return owning(values());
  }

  public Fields nested(int index) {
    return new Fields((Object[]) values()[index], lease);
  }

  public <M> List<M> messages(int index, Function<Fields, M> wrap) {
    return view(index, element -> wrap.apply(new Fields((Object[]) element, lease)));
  }

  public <T> List<T> list(int index, Class<T> elementType) {
    return view(index, elementType::cast);
  }

  public Bytes bytes(int index) {
    return new NumberView.OfBytes((byte[]) values()[index], lease);
  }

  public Ints ints(int index) {
    return new NumberView.OfInts((int[]) values()[index], lease);
  }

  public Longs longs(int index) {
    return new NumberView.OfLongs((long[]) values()[index], lease);
  }

  public Floats floats(int index) {
    return new NumberView.OfFloats((float[]) values()[index], lease);
  }

  public Doubles doubles(int index) {
    return new NumberView.OfDoubles((double[]) values()[index], lease);
  }

  private <T> List<T> view(int index, Function<Object, T> convert) {
    List<?> elements = (List<?>) values()[index];
    return new AbstractList<>() {
      @Override
      public T get(int position) {
        lease.check();
        return convert.apply(requireNonNull(elements.get(position)));
      }

      @Override
      public int size() {
        lease.check();
        return elements.size();
      }
    };
  }
}
