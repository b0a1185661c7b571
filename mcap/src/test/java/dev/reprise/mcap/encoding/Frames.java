package dev.reprise.mcap.encoding;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import dev.reprise.mcap.encoding.cerulion.CerulionDecoder;
import dev.reprise.mcap.encoding.cerulion.CerulionEncoder;
import dev.reprise.mcap.encoding.cerulion.Descriptor;
import dev.reprise.mcap.encoding.value.DecodedFrame;
import dev.reprise.mcap.encoding.value.Decoder;
import dev.reprise.mcap.encoding.value.Value;
import dev.reprise.mcap.encoding.value.ValueJson;
import dev.reprise.mcap.schema.MessageType;
import dev.reprise.mcap.schema.MsgText;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.lang.foreign.MemorySegment;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;

/** Short ways to write frames and read what they decode to. */
final class Frames {
  private Frames() {}

  /** Sections are separated by "MSG: name" lines. */
  static MessageType type(String... lines) {
    return MsgText.parse("p/T", String.join("\n", lines));
  }

  static byte[] hex(String spaced) {
    return HexFormat.of().parseHex(spaced.replaceAll("\\s", ""));
  }

  static DecodedFrame decode(Decoder decoder, byte[] frame) {
    return decoder.decode(MemorySegment.ofArray(frame));
  }

  static Decoder cerulionDecoder(MessageType type) {
    return new CerulionDecoder(type, Descriptor.parse(new CerulionEncoder(type).schema().data()));
  }

  static String json(Value value) {
    var text = new StringWriter();
    try (JsonGenerator json = new JsonFactory().createGenerator(text)) {
      ValueJson.write(json, value);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return text.toString().replace('"', '\'');
  }

  /** Skips the test where the folder is absent. */
  static Path outsideData(String name) {
    Path folder = Path.of(System.getProperty("reprise.data", ""), name);
    assumeTrue(Files.isDirectory(folder), "Set reprise.data to a folder that holds " + name);
    return folder;
  }
}
