package dev.reprise.mcap.container;

import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A type description as the recording stores it. The array must not be changed. */
public record Schema(String name, String encoding, byte[] data) {
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Schema that
        && name.equals(that.name)
        && encoding.equals(that.encoding)
        && Arrays.equals(data, that.data);
  }

  @Override
  public int hashCode() {
    return Objects.hash(name, encoding, Arrays.hashCode(data));
  }
}
