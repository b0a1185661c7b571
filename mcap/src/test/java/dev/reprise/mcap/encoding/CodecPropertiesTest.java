package dev.reprise.mcap.encoding;

import static dev.reprise.mcap.encoding.Frames.decode;
import static dev.reprise.mcap.encoding.RandomMessage.flatten;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.reprise.mcap.container.Schema;
import dev.reprise.mcap.encoding.cdr.CdrDecoder;
import dev.reprise.mcap.encoding.cdr.CdrEncoder;
import dev.reprise.mcap.encoding.cerulion.CerulionDecoder;
import dev.reprise.mcap.encoding.cerulion.CerulionEncoder;
import dev.reprise.mcap.encoding.cerulion.Descriptor;
import dev.reprise.mcap.encoding.cerulion.SchemasAttachment;
import dev.reprise.mcap.encoding.value.ByteRange;
import dev.reprise.mcap.encoding.value.DecodeException;
import dev.reprise.mcap.encoding.value.DecodedFrame;
import dev.reprise.mcap.encoding.value.Decoder;
import dev.reprise.mcap.encoding.value.Encoder;
import dev.reprise.mcap.encoding.value.Value;
import dev.reprise.mcap.encoding.value.Values;
import dev.reprise.mcap.schema.FieldType;
import dev.reprise.mcap.schema.MessageType;
import dev.reprise.mcap.schema.MsgText;
import dev.reprise.mcap.schema.TypeCatalog;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class CodecPropertiesTest {
  enum Codec {
    CDR,
    CERULION;

    Encoder encoder(MessageType type) {
      return this == CDR ? new CdrEncoder(type) : new CerulionEncoder(type);
    }

    /** Made from only what a recording would hold. */
    Decoder decoder(MessageType type) {
      Schema schema = encoder(type).schema();
      if (this == CDR) {
        return new CdrDecoder(MsgText.parse(schema.name(), new String(schema.data(), UTF_8)));
      }
      MessageType embedded =
          TypeCatalog.builtIn()
              .withEmbedded(SchemasAttachment.read(SchemasAttachment.write(List.of(type))), "test")
              .resolve(schema.name());
      assertThat(embedded).isEqualTo(type);
      return new CerulionDecoder(embedded, Descriptor.parse(schema.data()));
    }
  }

  @Property(seed = "3", tries = 300)
  void anyTypeSurvivesItsText(@ForAll long seed) {
    MessageType type = new RandomMessage(seed).type;
    assertThat(MsgText.parse(type.name(), MsgText.of(type))).isEqualTo(type);
  }

  @Property(seed = "4", tries = 600)
  void decodingGivesBackWhatWasEncoded(@ForAll Codec codec, @ForAll long seed) {
    var message = new RandomMessage(seed);
    byte[] frame = codec.encoder(message.type).encode(message.fields, 1, 2);
    DecodedFrame decoded = decode(codec.decoder(message.type), frame);
    assertThat(flatten(decoded.fields())).isEqualTo(message.expected);
    for (ByteRange gap : decoded.padding()) {
      assertThat(Arrays.copyOfRange(frame, gap.offset(), gap.end())).containsOnly(0);
    }
  }

  @Property(seed = "5", tries = 300)
  void nullEncodesAsZeroOrEmpty(@ForAll Codec codec, @ForAll long seed) {
    MessageType type = new RandomMessage(seed).type;
    Encoder encoder = codec.encoder(type);
    assertThat(encoder.encode(new Object[type.fields().size()], 0, 0))
        .isEqualTo(encoder.encode((Object[]) zero(FieldType.Nested.of(type)), 0, 0));
  }

  @Property(seed = "6", tries = 300)
  void noChangedByteGoesUnnoticed(@ForAll Codec codec, @ForAll long seed) {
    var message = new RandomMessage(seed);
    byte[] frame = codec.encoder(message.type).encode(message.fields, 1, 2);
    Decoder decoder = codec.decoder(message.type);
    DecodedFrame original = decode(decoder, frame);
    Map<String, Object> header = flatten(original.header());
    for (int i = 0; i < frame.length; i++) {
      int frameOffset = i;
      boolean padding = original.padding().stream().anyMatch(gap -> gap.contains(frameOffset));
      Values.Located owner = Values.at(original.fields(), i);
      for (int flip : new int[] {1, 0x80, frame[i] == 0 ? 4 : frame[i]}) {
        byte[] changed = frame.clone();
        changed[i] ^= (byte) flip;
        DecodedFrame decoded;
        try {
          decoded = decode(decoder, changed);
        } catch (DecodeException refused) {
          assertThat(padding).as("byte %d is padding, yet: %s", i, refused).isFalse();
          continue;
        }
        boolean same =
            flatten(decoded.fields()).equals(message.expected)
                && flatten(decoded.header()).equals(header);
        if (padding) {
          assertThat(same).as("byte %d is padding", i).isTrue();
        } else if (same) {
          assertThat(isStructure(codec, owner, i))
              .as("byte %d of %s changed unnoticed", i, owner)
              .isTrue();
        }
      }
    }
  }

  /** An offset table lies in a message but in none of its fields; a CDR length starts its value. */
  private static boolean isStructure(Codec codec, Values.Located owner, int frameOffset) {
    if (codec == Codec.CERULION) {
      return owner == null || owner.value() instanceof Value.Struct;
    }
    return owner != null
        && owner.value() instanceof Value.Text text
        && frameOffset < text.offset() + 4;
  }

  private static Object zero(FieldType type) {
    return switch (type) {
      case FieldType.Scalar scalar ->
          switch (scalar.primitive()) {
            case BOOL -> false;
            case FLOAT32 -> 0f;
            case FLOAT64 -> 0d;
            default -> 0;
          };
      case FieldType.ArrayOf array ->
          Collections.nCopies(Math.max(0, array.fixedLength()), zero(array.element()));
      case FieldType.Nested nested ->
          nested.type().fields().stream().map(field -> zero(field.type())).toArray();
      default -> "";
    };
  }
}
