package dev.reprise.engine.inspect;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.reprise.engine.base.files.Json;
import dev.reprise.engine.base.text.Printable;
import dev.reprise.engine.compare.measure.Elements;
import dev.reprise.engine.inspect.cerulion.ReservedRecords;
import dev.reprise.mcap.container.Frame;
import dev.reprise.mcap.encoding.Decoders;
import dev.reprise.mcap.encoding.value.DecodeException;
import dev.reprise.mcap.encoding.value.Value;
import dev.reprise.mcap.encoding.value.ValueJson;
import dev.reprise.mcap.encoding.value.Values;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.foreign.ValueLayout;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What {@code bag cat} prints: a line for each frame. */
public final class FramePrinter implements AutoCloseable {
  private static final int ELEMENTS_SHOWN = 8;
  private static final int BYTES_SHOWN = 32;

  public enum Style {
    TEXT,
    JSON,
    RAW_JSON
  }

  /** Loaded only for reserved records, since it is slow to start. */
  private static final class Mapper {
    static final ObjectMapper INSTANCE =
        new ObjectMapper().disable(SerializationFeature.FLUSH_AFTER_WRITE_VALUE);
  }

  private final JsonGenerator out;
  private final Decoders decoders;
  private final Style style;
  private final Consumer<String> warnings;
  private final Set<String> warnedTopics = new HashSet<>();

  /**
   * @param warnings told once for each topic that is printed as bytes although fields were asked
   *     for
   */
  public FramePrinter(
      OutputStream stream, Decoders decoders, Style style, Consumer<String> warnings)
      throws IOException {
    // Escaping all but ASCII keeps a terminal's 8-bit control codes out too.
    out =
        JsonFactory.builder()
            .enable(JsonWriteFeature.ESCAPE_NON_ASCII)
            .build()
            .createGenerator(stream)
            .setRootValueSeparator(null);
    out.disable(JsonGenerator.Feature.AUTO_CLOSE_TARGET);
    this.decoders = decoders;
    this.style = style;
    this.warnings = warnings;
  }

  public void print(Frame frame) throws IOException {
    ObjectNode record = style == Style.RAW_JSON ? null : ReservedRecords.fields(frame).orElse(null);
    Value.Struct fields = style == Style.RAW_JSON || record != null ? null : decode(frame);
    if (style == Style.TEXT) {
      out.writeRaw(
          Printable.line(
              SummaryReport.seconds(frame.logTimeNs())
                  + "  "
                  + frame.channel().topic()
                  + "  "
                  + (record != null
                      ? brief(record)
                      : fields == null ? hex(frame) : brief(fields))));
    } else {
      out.writeStartObject();
      out.writeStringField("topic", frame.channel().topic());
      out.writeFieldName("log_time");
      out.writeNumber(Long.toUnsignedString(frame.logTimeNs()));
      out.writeNumberField("sequence", frame.sequence());
      if (record != null) {
        out.writeFieldName("data");
        Mapper.INSTANCE.writeValue(out, record);
      } else if (fields == null) {
        out.writeBinaryField("data_base64", frame.bytes());
      } else {
        out.writeFieldName("data");
        ValueJson.write(out, fields);
      }
      out.writeEndObject();
    }
    out.writeRaw('\n');
  }

  @Override
  public void close() throws IOException {
    out.close();
  }

  private Value.@Nullable Struct decode(Frame frame) {
    try {
      return decoders.forChannel(frame.channel()).decode(frame.data()).fields();
    } catch (DecodeException undecodable) {
      if (warnedTopics.add(frame.channel().topic())) {
        warnings.accept(
            "WARNING: "
                + frame.channel().topic()
                + " is printed as bytes where it cannot be decoded: "
                + undecodable.getMessage());
      }
      return null;
    }
  }

  private static String brief(ObjectNode record) {
    return record
        .propertyStream()
        .map(field -> field.getKey() + ": " + Json.plain(field.getValue()))
        .collect(joining(", ", "{", "}"));
  }

  private static String brief(Value value) {
    if (value instanceof Value.Struct struct) {
      return IntStream.range(0, struct.names().size())
          .mapToObj(i -> struct.names().get(i) + ": " + brief(struct.values().get(i)))
          .collect(joining(", ", "{", "}"));
    }
    if (!Elements.isArray(value)) {
      return Values.show(value);
    }
    int size = Elements.size(value);
    return IntStream.range(0, Math.min(size, ELEMENTS_SHOWN))
        .mapToObj(i -> brief(Elements.get(value, i)))
        .collect(joining(", ", "[", size > ELEMENTS_SHOWN ? ", … " + size + " in all]" : "]"));
  }

  private static String hex(Frame frame) {
    long size = frame.data().byteSize();
    byte[] start =
        frame.data().asSlice(0, Math.min(size, BYTES_SHOWN)).toArray(ValueLayout.JAVA_BYTE);
    return "("
        + size
        + " B) "
        + HexFormat.ofDelimiter(" ").formatHex(start)
        + (size > BYTES_SHOWN ? " …" : "");
  }
}
