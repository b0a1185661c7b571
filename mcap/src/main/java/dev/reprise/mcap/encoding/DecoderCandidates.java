package dev.reprise.mcap.encoding;

import dev.reprise.mcap.encoding.value.Decoder;
import dev.reprise.mcap.schema.RecordedTypes;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The ways in which a channel might be decoded.
 *
 * @param stored by what the recording itself holds; null if that is not a whole definition
 * @param supplied by definitions from elsewhere, the likeliest first
 */
record DecoderCandidates(@Nullable Decoding stored, List<Decoder> supplied) {
  static DecoderCandidates only(Decoding stored) {
    return new DecoderCandidates(stored, List.of());
  }

  /** What to use where no frame says otherwise. */
  Decoding likeliest() {
    return stored != null ? stored : Decoding.by(new ExactDecoder(supplied.getFirst()));
  }

  /**
   * What to use where the frames have ruled out every candidate.
   *
   * @param misfit why the likeliest one was ruled out
   */
  Decoding withNoFit(String misfit) {
    if (stored != null) {
      return stored;
    }
    String name = supplied.getFirst().type().name();
    return Decoding.none(
        "the recording lacks the definition of %s, and its frames fit none that is known (%s); put the one that they were written with %s"
            .formatted(name, misfit, RecordedTypes.placeFor(name)));
  }
}
