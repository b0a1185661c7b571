package dev.reprise.mcap.fuzz;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.reprise.mcap.container.Channel;
import dev.reprise.mcap.container.Recording;
import dev.reprise.mcap.container.Schema;
import dev.reprise.mcap.container.mcap.Compression;
import dev.reprise.mcap.container.mcap.write.McapWriter;
import dev.reprise.mcap.container.mcap.write.WriterOptions;
import dev.reprise.mcap.container.open.Recordings;
import dev.reprise.mcap.encoding.Decoders;
import dev.reprise.mcap.encoding.Decoding;
import dev.reprise.mcap.encoding.value.DecodeException;
import dev.reprise.mcap.schema.TypeCatalog;
import java.lang.foreign.MemorySegment;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

/**
 * Decodes a frame with whichever decoder its encodings choose. An input is the message encoding,
 * schema encoding, schema name, schema and frame, with a separator between them, so that a mutation
 * may change the length of any.
 */
public final class DecoderTarget {
  private static final String SEPARATOR = "\n@@@@\n";
  private static final TypeCatalog CATALOG = TypeCatalog.builtIn();
  private static final Recording EMPTY = emptyRecording();

  private DecoderTarget() {}

  static byte[] input(String messageEncoding, Schema schema, byte[] frame) {
    return String.join(
            SEPARATOR,
            messageEncoding,
            schema.encoding(),
            schema.name(),
            new String(schema.data(), ISO_8859_1),
            new String(frame, ISO_8859_1))
        .getBytes(ISO_8859_1);
  }

  public static void fuzzerTestOneInput(byte[] input) {
    String[] parts = new String(input, ISO_8859_1).split(SEPARATOR, 5);
    if (parts.length < 5) {
      return;
    }
    Schema schema = new Schema(parts[2], parts[1], parts[3].getBytes(ISO_8859_1));
    Decoding decoding =
        Decoders.of(EMPTY, CATALOG).forChannel(new Channel(0, "/fuzz", parts[0], schema, Map.of()));
    try {
      decoding.decode(MemorySegment.ofArray(parts[4].getBytes(ISO_8859_1)));
    } catch (DecodeException e) {
      assertThat(e.getMessage()).isNotBlank();
    }
  }

  private static Recording emptyRecording() {
    Path path = Path.of("empty.mcap");
    if (Files.notExists(path)) {
      try (McapWriter writer =
          McapWriter.create(path, new WriterOptions("", "fuzz", Compression.NONE, 1))) {
        writer.finish();
      }
    }
    return Recordings.open(path);
  }
}
