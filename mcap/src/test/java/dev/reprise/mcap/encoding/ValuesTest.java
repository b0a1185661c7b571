package dev.reprise.mcap.encoding;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.reprise.mcap.encoding.cdr.CdrDecoder;
import dev.reprise.mcap.encoding.cdr.CdrEncoder;
import dev.reprise.mcap.encoding.value.Value;
import dev.reprise.mcap.encoding.value.Values;
import dev.reprise.mcap.schema.MessageType;
import dev.reprise.mcap.schema.Primitive;
import dev.reprise.mcap.schema.TypeCatalog;
import java.lang.foreign.MemorySegment;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ValuesTest {
  private static Value.Scalar float64(double number) {
    return new Value.Scalar(Primitive.FLOAT64, Double.doubleToLongBits(number), 0, 8);
  }

  private static Value text(String text) {
    return new Value.Text(MemorySegment.ofArray(text.getBytes(UTF_8)), 0, 0);
  }

  @ParameterizedTest
  @CsvSource({
    "0.3,0.3",
    "5,5",
    "-0.0,-0",
    "1e7,10000000",
    "1e-5,0.00001",
    "1e-12,1e-12",
    "1.05e300,1.05e300",
    "NaN,NaN",
    "-Infinity,-Infinity"
  })
  void showsFloatsAsPeopleWriteThem(double number, String shown) {
    assertThat(Values.show(float64(number))).isEqualTo(shown);
  }

  @Property(seed = "7", tries = 1000)
  void aShownFloatReadsBackExactly(@ForAll long seed) {
    var random = new Random(seed);
    double wide = Double.longBitsToDouble(random.nextLong());
    int narrow = Float.floatToIntBits(Float.intBitsToFloat(random.nextInt()));
    assertThat(Double.valueOf(Values.show(float64(wide)))).isEqualTo(Double.valueOf(wide));
    assertThat(
            Float.floatToIntBits(
                Float.parseFloat(
                    Values.show(
                        new Value.Scalar(
                            Primitive.FLOAT32, Integer.toUnsignedLong(narrow), 0, 4)))))
        .isEqualTo(narrow);
  }

  @Test
  void showsTextOnOneShortLine() {
    assertThat(Values.show(text("a\"\n\033"))).isEqualTo("\"a\\\"\\n\\u001b\"");
    assertThat(Values.show(text("😀".repeat(61)))).isEqualTo("\"" + "😀".repeat(60) + "…\"");
  }

  @Test
  void jsonKeepsWideIntegersAndNamesWhatItCannotHold() {
    var values =
        new Value.Sequence(
            List.of(
                new Value.Scalar(Primitive.UINT64, -1, 0, 8),
                float64(Double.NEGATIVE_INFINITY),
                new Value.Scalar(Primitive.FLOAT32, Float.floatToIntBits(0.3f), 0, 4),
                new Value.Null(0, 0)),
            0,
            0);
    assertThat(Frames.json(values))
        .isEqualTo("[18446744073709551615,'-Infinity',0.30000001192092896,null]");
  }

  @Test
  void findsAValueByByteAndByPath() {
    MessageType type = TypeCatalog.builtIn().resolve("PoseArray");
    byte[] frame =
        new CdrEncoder(type).encode(new Object[] {null, Collections.nCopies(4, null)}, 0, 0);
    Value.Struct root = Frames.decode(new CdrDecoder(type), frame).fields();
    Values.Located found = Values.at(root, 28 + 3 * 56 + 7);
    assertThat(found.path()).isEqualTo("poses[3].position.x");
    assertThat(Values.find(root, found.path())).isSameAs(found.value());
    assertThat(Values.at(root, 20).path()).isEqualTo("poses");
    assertThat(Values.at(root, 1)).isNull();
    assertThat(
            Stream.of("poses[4]", "poses.position", "pose", "poses[0]position", "header[0]")
                .map(path -> Values.find(root, path)))
        .containsOnlyNulls();
  }
}
