package dev.reprise.engine.runtime.link;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputFilter;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;

/**
 * How a frame or an object goes between two processes of the same build: a header, and then its
 * bytes.
 */
final class Envelope {
  static final int HEADER_BYTES = 32;

  /** In place of a channel's index. */
  static final int OBJECT = -1;

  private static final ObjectInputFilter OURS_ONLY =
      ObjectInputFilter.Config.createFilter("dev.reprise.engine.**;java.lang.*;java.util.*;!*");

  private Envelope() {}

  static MemorySegment serialize(Serializable object) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ObjectOutputStream objects = new ObjectOutputStream(bytes)) {
      objects.writeObject(object);
    }
    return MemorySegment.ofArray(bytes.toByteArray());
  }

  static Object deserialize(MemorySegment data) throws IOException {
    try (ObjectInputStream objects =
        new ObjectInputStream(new ByteArrayInputStream(data.toArray(ValueLayout.JAVA_BYTE)))) {
      objects.setObjectInputFilter(OURS_ONLY);
      return objects.readObject();
    } catch (ClassNotFoundException otherBuild) {
      throw new IOException(otherBuild);
    }
  }
}
