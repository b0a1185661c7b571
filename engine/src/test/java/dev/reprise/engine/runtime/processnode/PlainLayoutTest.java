package dev.reprise.engine.runtime.processnode;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.reprise.mcap.schema.MessageType;
import dev.reprise.mcap.schema.MsgText;
import java.nio.ByteBuffer;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class PlainLayoutTest {
  private static final MessageType TYPE =
      MsgText.parse(
          "t/Mixed",
          """
          string text
          int16[] shorts
          bool flag
          float64[] doubles
          uint32 count
          string[] texts
          """);

  @Test
  void alignsArraysOfNumbersAndNothingElse() {
    ByteBuffer packet =
        packet(new Object[] {"a", new int[] {-2}, true, new double[0], 0xFFFF_FFFFL, List.of("")});
    byte[] body = new byte[packet.remaining()];
    packet.get(body);
    assertThat(HexFormat.of().formatHex(body))
        .isEqualTo(
            "0100000061"
                + "01000000"
                + "00000000000000"
                + "feff"
                + "01"
                + "00000000"
                + "00"
                + "ffffffff"
                + "01000000"
                + "00000000");
  }

  @Property(tries = 100, seed = "1")
  void readsWhatItWroteAndRefusesLess(
      @ForAll @net.jqwik.api.constraints.AlphaChars String text,
      @ForAll short[] shorts,
      @ForAll double[] doubles,
      @ForAll int count) {
    int[] widened = IntStream.range(0, shorts.length).map(i -> shorts[i]).toArray();
    Object[] values = {
      text, widened, count < 0, doubles, Integer.toUnsignedLong(count), List.of(text, "é")
    };
    ByteBuffer whole = packet(values);
    assertThat(PlainLayout.read(whole, TYPE)).isEqualTo(values);
    assertThat(whole.remaining()).isZero();

    ByteBuffer cut = packet(values);
    cut.limit(cut.position() + Math.floorMod(count, cut.remaining()));
    assertThatThrownBy(() -> PlainLayout.read(cut, TYPE))
        .isInstanceOf(java.nio.BufferUnderflowException.class);
  }

  private static ByteBuffer packet(Object[] values) {
    Packet packet = new Packet().begin(Request.FIRE);
    PlainLayout.write(packet, TYPE, values);
    return packet.finish().position(Packet.HEADER_BYTES);
  }
}
