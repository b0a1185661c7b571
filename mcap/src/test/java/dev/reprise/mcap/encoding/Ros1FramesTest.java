package dev.reprise.mcap.encoding;

import static dev.reprise.mcap.encoding.Frames.hex;
import static dev.reprise.mcap.encoding.Frames.json;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.reprise.mcap.encoding.ros1.Ros1Decoder;
import dev.reprise.mcap.encoding.value.DecodeException;
import dev.reprise.mcap.schema.MessageType;
import java.util.List;
import org.junit.jupiter.api.Test;

class Ros1FramesTest {
  static final String STAMPED =
      """
      string S= a # b
      int8 N=-1 # c
      Header header
      string[] names
      int16[2] pair
      ===
      MSG: p/Header
      bool wrong
      ===
      MSG: std_msgs/Header
      uint32 seq
      time stamp
      """;
  static final String STAMPED_FRAME = "01000000 02000000 03000000 01000000 02000000 6869 0100ffff";

  private static String decode(String text, String frame) {
    return json(Frames.decode(new Ros1Decoder("p/T", text), hex(frame)).fields());
  }

  @Test
  void aBareHeaderIsAlwaysTheStandardOne() {
    assertThat(decode(STAMPED, STAMPED_FRAME))
        .isEqualTo("{'header':{'seq':1,'stamp':{'sec':2,'nsec':3}},'names':['hi'],'pair':[1,-1]}");
  }

  @Test
  void aStringConstantRunsToTheEndOfItsLine() {
    assertThat(new Ros1Decoder("p/T", STAMPED).type().constants())
        .extracting(MessageType.Constant::value)
        .containsExactly("a # b", -1L);
  }

  @Test
  void signsAreThoseOfRos1AndNothingIsAligned() {
    assertThat(decode("byte b\ntime t\nchar c\nduration d", "ff".repeat(18)))
        .isEqualTo(
            "{'b':-1,'t':{'sec':4294967295,'nsec':4294967295},'c':255,'d':{'sec':-1,'nsec':-1}}");
  }

  @Test
  void anEmptyMessageTakesNoBytesAndEveryExtraByteShows() {
    assertThat(decode("E[] e\nMSG: p/E", "02000000 00"))
        .isEqualTo("{'e':[{},{}],'(trailing bytes)':[0]}");
  }

  @Test
  void falseCountsAreRefused() {
    for (String text : List.of("E[] e\nMSG: p/E", "string s", "float64[] f", "string[] s")) {
      assertThatThrownBy(() -> decode(text, "ffffffff")).isInstanceOf(DecodeException.class);
    }
  }
}
