package dev.reprise.mcap.encoding.value;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.reprise.mcap.schema.Primitive;
import java.io.IOException;

/** Writes decoded values as JSON. */
public final class ValueJson {
  private ValueJson() {}

  /**
   * Integers are exact, a float32 is widened to a double, and NaN and the infinities are strings.
   * Arrays are written whole.
   */
  public static void write(JsonGenerator json, Value value) throws IOException {
    switch (value) {
      case Value.Scalar scalar when scalar.hasExtraDigits() -> json.writeNumber(scalar.label());
      case Value.Scalar scalar when scalar.label() != null -> json.writeString(scalar.label());
      case Value.Scalar scalar -> writeNumber(json, scalar.primitive(), scalar.bits());
      case Value.Text text -> json.writeString(text.text());
      case Value.Null _ -> json.writeNull();
      case Value.Packed packed -> {
        json.writeStartArray();
        for (int i = 0, size = packed.size(); i < size; i++) {
          writeNumber(json, packed.primitive(), packed.bitsAt(i));
        }
        json.writeEndArray();
      }
      case Value.Sequence sequence -> {
        json.writeStartArray();
        for (Value element : sequence.elements()) {
          write(json, element);
        }
        json.writeEndArray();
      }
      case Value.Struct struct -> {
        json.writeStartObject();
        for (int i = 0; i < struct.names().size(); i++) {
          json.writeFieldName(struct.names().get(i));
          write(json, struct.values().get(i));
        }
        json.writeEndObject();
      }
    }
  }

  private static void writeNumber(JsonGenerator json, Primitive primitive, long bits)
      throws IOException {
    if (primitive == Primitive.BOOL) {
      json.writeBoolean(bits != 0);
    } else if (primitive.isFloat()) {
      double number = Bits.toDouble(primitive, bits);
      if (Double.isFinite(number)) {
        json.writeNumber(number);
      } else {
        json.writeString(Double.toString(number));
      }
    } else if (primitive == Primitive.UINT64 && bits < 0) {
      json.writeNumber(Bits.toInteger(primitive, bits));
    } else {
      json.writeNumber(bits);
    }
  }
}
