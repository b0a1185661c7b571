package dev.reprise.mcap.codec;

import dev.reprise.mcap.cdr.CdrDecoder;
import dev.reprise.mcap.recording.Channel;
import dev.reprise.mcap.recording.Frame;
import dev.reprise.mcap.recording.FrameCursor;
import dev.reprise.mcap.recording.FrameOrder;
import dev.reprise.mcap.recording.Recording;
import dev.reprise.mcap.recording.RecordingException;
import dev.reprise.mcap.types.MessageType;
import dev.reprise.mcap.types.SchemaException;
import dev.reprise.mcap.types.TypeCatalog;
import dev.reprise.mcap.value.DecodeException;
import dev.reprise.mcap.value.Decoder;

/**
 * Some bags store only part of a well-known type's definition. The known definition replaces it
 * where the data is the proof: the first frame fits that one exactly, and not the stored one.
 */
final class AbridgedSchemas {
  private AbridgedSchemas() {}

  static Decoding mend(Decoding stored, Channel channel, Recording recording, TypeCatalog catalog) {
    if (!(stored.decoder() instanceof CdrDecoder decoder) || !decoder.type().name().contains("/")) {
      return stored;
    }
    try {
      MessageType known = catalog.resolve(decoder.type().name());
      if (known.fields().size() <= decoder.type().fields().size()) {
        return stored;
      }
      try (FrameCursor frames =
          recording.read(FrameOrder.FILE, other -> other.index() == channel.index())) {
        Frame first = frames.next();
        Decoder whole = new CdrDecoder(known);
        return first != null && !fits(decoder, first) && fits(whole, first)
            ? Decoding.by(whole)
            : stored;
      }
    } catch (SchemaException | RecordingException unknownTypeOrDamage) {
      return stored;
    }
  }

  private static boolean fits(Decoder decoder, Frame frame) {
    try {
      return decoder.decode(frame.data()).fields().names().stream()
          .noneMatch(name -> name.startsWith("("));
    } catch (DecodeException misfit) {
      return false;
    }
  }
}
