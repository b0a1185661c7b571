package dev.reprise.mcap.codec;

import dev.reprise.mcap.value.Decoder;
import org.jspecify.annotations.Nullable;

/**
 * A channel's decoder, or the reason why it has none.
 *
 * @param problem empty when there is a decoder
 */
public record Decoding(@Nullable Decoder decoder, String problem) {
  static final Decoding NO_SCHEMA = none("no schema");

  static Decoding by(Decoder decoder) {
    return new Decoding(decoder, "");
  }

  static Decoding none(String problem) {
    return new Decoding(null, problem);
  }
}
