package dev.reprise.mcap.encoding;

import static dev.reprise.mcap.encoding.Frames.hex;
import static dev.reprise.mcap.encoding.Frames.json;
import static dev.reprise.mcap.encoding.Frames.type;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.reprise.mcap.encoding.cdr.CdrDecoder;
import dev.reprise.mcap.encoding.cdr.CdrEncoder;
import dev.reprise.mcap.encoding.value.ByteRange;
import dev.reprise.mcap.encoding.value.DecodeException;
import dev.reprise.mcap.encoding.value.DecodedFrame;
import dev.reprise.mcap.encoding.value.Value;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CdrFramesTest {
  private static DecodedFrame decode(String frame, String... lines) {
    return Frames.decode(new CdrDecoder(type(lines)), hex(frame));
  }

  private static void assertRefused(String problem, String frame, String... lines) {
    assertThatThrownBy(() -> decode(frame, lines))
        .isInstanceOf(DecodeException.class)
        .hasMessageContaining(problem);
  }

  @ParameterizedTest
  @ValueSource(strings = {"00", "aa"})
  void garbageInAGapIsPadding(String filler) {
    DecodedFrame frame =
        decode("00010000 07" + filler.repeat(7) + "000000000000f83f", "uint8 a", "float64 b");
    assertThat(json(frame.fields())).isEqualTo("{'a':7,'b':1.5}");
    assertThat(frame.padding()).containsExactly(new ByteRange(5, 7));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "00000000 00000007 00000000 3ff8000000000000",
        "00010000 07000000 00000000 000000000000f83f",
        "00060000 00000007 3ff8000000000000",
        "00070000 07000000 000000000000f83f"
      })
  void theHeaderChoosesByteOrderAndAlignment(String frame) {
    assertThat(json(decode(frame, "uint32 a", "float64 b").fields())).isEqualTo("{'a':7,'b':1.5}");
  }

  @Test
  void xcdr2GivesTheLengthOfAnArrayOfStrings() {
    assertThat(json(decode("00070000 0a000000 01000000 02000000 6100", "string[] s").fields()))
        .isEqualTo("{'s':['a']}");
    assertRefused(
        "the XCDR2 length at byte 4 is 11",
        "00070000 0b000000 01000000 02000000 6100",
        "string[] s");
  }

  @ParameterizedTest
  @CsvSource({"0004,XML", "0101,0x0101"})
  void otherRepresentationsAreRefusedByName(String id, String name) {
    assertRefused(name, id + "0000 07000000", "uint32 a");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "00010000 03000000 41000000 3dd80000 00de0000",
        "00000000 00000003 00000041 0000d83d 0000de00",
        "00070000 06000000 4100 3dd8 00de"
      })
  void aWideStringHoldsUtf16Units(String stored) {
    assertThat(json(decode(stored + "07", "wstring w", "uint8 after").fields()))
        .isEqualTo("{'w':'A\ud83d\ude00','after':7}");
  }

  @ParameterizedTest
  @ValueSource(strings = {"01000000 41004200", "01000000 3dd80000"})
  void aWideStringOfAnotherFormIsRefused(String stored) {
    assertRefused("field w: the wstring at byte 4 is not UTF-16", "00010000" + stored, "wstring w");
  }

  @Property(seed = "5", tries = 200)
  void aWideStringSurvivesBeingWrittenForRos(@ForAll String start) {
    String text = start + "\ud83d\ude00";
    byte[] frame = CdrEncoder.forRos(type("wstring w")).encode(new Object[] {text}, 0, 0);
    assertThat(frame).hasSize(8 + 4 * text.length());
    Value read = Frames.decode(new CdrDecoder(type("wstring w")), frame).fields().get("w");
    assertThat(((Value.Text) read).text()).isEqualTo(text);
  }

  @Test
  void anEmptyWideStringIsTheSameEverywhere() {
    assertThat(json(decode("00010000 00000000 07", "wstring w", "uint8 after").fields()))
        .isEqualTo("{'w':'','after':7}");
  }

  @Test
  void trailingBytesArePaddingOnlyWhereTheyAlign() {
    assertThat(decode("00010000 07 aaaaaa", "uint8 a").padding())
        .containsExactly(new ByteRange(5, 3));
    assertThat(json(decode("00010000 07 01", "uint8 a").fields()))
        .isEqualTo("{'a':7,'(trailing bytes)':[1]}");
    assertThat(json(decode("00010000 07000000 01020304", "uint32 a").fields()))
        .isEqualTo("{'a':7,'(trailing bytes)':[1,2,3,4]}");
  }

  @Test
  void falseLengthsAreRefused() {
    assertRefused("too few for the 4-byte CDR header", "0001", "uint8 a");
    assertRefused(
        "field a: needs 34359738360 bytes at byte 12", "00010000 ffffffff 00000000", "float64[] a");
    assertRefused("4294967295 items cannot fit", "00010000 ffffffff", "E[] a", "MSG: p/E");
    assertRefused(
        "field s[0]: the string at byte 8 does not end in a NUL",
        "00010000 01000000 01000000 61",
        "string[] s");
  }
}
