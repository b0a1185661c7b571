package dev.reprise.engine.runtime.link;

import java.io.InvalidObjectException;
import java.io.Serializable;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Stands in for a record in a serialized message. The JDK generates code to read each kind of
 * record, which took a tenth of a short replay.
 */
final class RecordImage implements Serializable {
  private static final long serialVersionUID = 1;

  private final Class<?> type;
  private final @Nullable Object[] values;

  RecordImage(Record record) throws InvalidObjectException {
    type = record.getClass();
    RecordComponent[] components = type.getRecordComponents();
    values = new Object[components.length];
    try {
      for (int i = 0; i < values.length; i++) {
        Method accessor = components[i].getAccessor();
        accessor.setAccessible(true);
        values[i] = accessor.invoke(record);
      }
    } catch (ReflectiveOperationException unreadable) {
      throw new InvalidObjectException("cannot send a " + type.getSimpleName(), unreadable);
    }
  }

  private Object readResolve() throws InvalidObjectException {
    if (!type.isRecord() || !Serializable.class.isAssignableFrom(type)) {
      throw new InvalidObjectException(type.getSimpleName() + " is not part of a message");
    }
    try {
      Constructor<?> constructor =
          type.getDeclaredConstructor(
              Arrays.stream(type.getRecordComponents())
                  .map(RecordComponent::getType)
                  .toArray(Class<?>[]::new));
      constructor.setAccessible(true);
      return constructor.newInstance(values);
    } catch (ReflectiveOperationException | IllegalArgumentException otherBuild) {
      throw new InvalidObjectException("not a " + type.getSimpleName(), otherBuild);
    }
  }
}
