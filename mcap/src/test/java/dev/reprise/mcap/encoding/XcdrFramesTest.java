package dev.reprise.mcap.encoding;

import static dev.reprise.mcap.encoding.Frames.hex;
import static dev.reprise.mcap.encoding.Frames.json;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.reprise.mcap.encoding.cdr.CdrDecoder;
import dev.reprise.mcap.encoding.value.ByteRange;
import dev.reprise.mcap.encoding.value.DecodeException;
import dev.reprise.mcap.encoding.value.DecodedFrame;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class XcdrFramesTest {
  record Sample(String idl, String frame, String outcome) {
    DecodedFrame decode() {
      return Frames.decode(CdrDecoder.ofIdl("T", idl), hex(frame));
    }
  }

  private static final String APPENDABLE = "@appendable struct T { long a; octet b; };";
  private static final String MUTABLE =
      "@mutable struct T { @id(5) short a; double b; @optional string c; };";
  private static final String OPTIONAL =
      "@final struct T { @optional long o; @optional long p; double d; };";
  private static final String UNION =
      "union T switch (short) { case 1: case 2: long n; case -1: string s; };";
  private static final String ENUMS = "enum E { A, B }; @final struct T { sequence<E> e; };";
  private static final String MIXED =
      "struct I { long x; }; @final struct T { I i; sequence<long> s; };";

  static List<Sample> samples() {
    return List.of(
        new Sample(APPENDABLE, "00090003 05000000 01000000 02 aaaaaa", "{'a':1,'b':2}"),
        new Sample(APPENDABLE, "00080000 00000005 00000001 02", "{'a':1,'b':2}"),
        new Sample(APPENDABLE, "00150000 04000000 01000000", "{'a':1}"),
        new Sample(
            APPENDABLE,
            "00090002 06000000 01000000 02 09 0000",
            "{'a':1,'b':2,'(trailing bytes)':[9]}"),
        new Sample(
            APPENDABLE,
            "00090000 06000000 01000000 02 09 08",
            "{'a':1,'b':2,'(trailing bytes)':[9],'(bytes after the message)':[8]}"),
        new Sample(APPENDABLE, "00010000 01000000", "{'a':1}"),
        new Sample(APPENDABLE, "00010000 01000000 02 000000", "{'a':1,'b':2}"),
        new Sample(
            APPENDABLE, "00010000 01000000 02 090000", "{'a':1,'b':2,'(trailing bytes)':[9,0,0]}"),
        new Sample(
            APPENDABLE, "00010002 01000000 02 00 0000", "{'a':1,'b':2,'(trailing bytes)':[0]}"),
        new Sample("@appendable struct T { octet a, b; };", "00010003 01 000000", "{'a':1}"),
        new Sample(
            MUTABLE,
            "000b0000 14000000 05000010 0700 0000 06000030 000000000000f83f",
            "{'a':7,'b':1.5}"),
        new Sample(
            MUTABLE,
            "000a0000 00000016 30000006 3ff8000000000000 40000005 00000002 0007",
            "{'a':7,'b':1.5}"),
        new Sample(MUTABLE, "00130000 0a000000 07000050 02000000 6100", "{'c':'a'}"),
        new Sample(MUTABLE, "000b0000 05000000 09000000 2a", "{'(member 9)':[42]}"),
        new Sample(MUTABLE, "000a0000 00000006 10000009 002a", "{'(member 9, big-endian)':[0,42]}"),
        new Sample(
            MUTABLE,
            "00030000 05000400 0700aaaa 06000800 000000000000f83f 07000000 023f0000",
            "{'a':7,'b':1.5}"),
        new Sample(
            MUTABLE,
            "00020000 7f010008 00000005 00000002 0007 0000 3f030004 aaaaaaaa 7f020000",
            "{'a':7}"),
        new Sample(
            MUTABLE, "00030000 05800400 01020304 023f0000", "{'(vendor member 5)':[1,2,3,4]}"),
        new Sample(
            "@mutable struct T { sequence<long> a; sequence<double> b; };",
            "000b0000 1c000000 00000060 01000000 03000000 01000070 01000000 000000000000f83f",
            "{'a':[3],'b':[1.5]}"),
        new Sample(
            "@mutable struct B { @id(3) octet a; }; struct T : B { octet b; };",
            "000b0000 05000000 04000000 02",
            "{'b':2}"),
        // The MD5 of "color" starts 70 dd a5 df.
        new Sample(
            "@mutable @autoid struct T { octet color; };",
            "000b0000 05000000 70dda50f 02",
            "{'color':2}"),
        new Sample(OPTIONAL, "00070000 00 01 0000 00000000 000000000000f83f", "{'p':0,'d':1.5}"),
        new Sample(
            OPTIONAL,
            "00010000 00000000 01000400 05000000 00000000 000000000000f83f",
            "{'p':5,'d':1.5}"),
        new Sample(UNION, "00010000 0200 0000 07000000", "{'discriminator':2,'n':7}"),
        new Sample(
            UNION, "00090000 0a000000 ffff 0000 02000000 6100", "{'discriminator':-1,'s':'a'}"),
        new Sample(UNION, "00010000 0900", "{'discriminator':9}"),
        new Sample(
            UNION,
            "000b0000 10000000 00000090 0100 0000 01000020 07000000",
            "{'discriminator':1,'n':7}"),
        new Sample(ENUMS, "00070000 08000000 01000000 01000000", "{'e':[1]}"),
        new Sample(ENUMS, "00070000 01000000 01000000", "{'e':[1]}"),
        new Sample(MIXED, "00070000 04000000 07000000 00000000", "{'i':{'x':7},'s':[]}"),
        new Sample(MIXED, "00070000 00000000 00000000", "{'i':{'x':0},'s':[]}"),
        new Sample("struct T { octet g[2][2]; };", "00070000 01020304", "{'g':[[1,2],[3,4]]}"),
        new Sample(
            "struct T { string g[2][1]; };",
            "00070000 0e000000 02000000 6100 0000 02000000 6200",
            "{'g':[['a'],['b']]}"),
        new Sample(
            "struct T { sequence<sequence<octet,2>> s; };",
            "00070000 09000000 01000000 01000000 07",
            "{'s':[[7]]}"),
        new Sample(
            "struct T { map<octet, short, 4> m; };",
            "00070000 01000000 01 00 0200",
            "{'m':[{'key':1,'value':2}]}"),
        new Sample(
            "struct T { map<octet, string> m; };",
            "00070000 0e000000 01000000 01 000000 02000000 6100",
            "{'m':[{'key':1,'value':'a'}]}"),
        new Sample("struct E {}; struct T { E e[2]; };", "00010000", "{'e':[{},{}]}"));
  }

  static List<Sample> writtenByFastCdr() {
    return List.of(
        new Sample(
            "@final struct I { short x; }; @final struct T { long a; @optional long o; long b;"
                + " @optional long p; double d; };",
            "00010000 01000000 01000000 02000000 03000400 05000000 00000000 00000000 0000f83f",
            "{'a':1,'b':2,'p':5,'d':1.5}"),
        new Sample(
            "enum E { A, B }; @mutable struct I { short x; }; @mutable struct T { sequence<I> i;"
                + " sequence<string> s; short g[1][2]; sequence<E> e; @id(20000) sequence<double>"
                + " d; };",
            "00020000 0000001c 00000002 00000002 00010000 3f020000 00000002 00020000 3f020000"
                + " 0001000a 00000001 00000002 61000000 00020004 00030004 00030008 00000001"
                + " 00000001 3f010008 00004e20 00000010 00000001 00000000 3ff80000 00000000"
                + " 3f020000",
            "{'i':[{'x':1},{'x':2}],'s':['a'],'g':[[3,4]],'e':[1],'d':[1.5]}"),
        new Sample(
            "@appendable struct I { short x; }; @appendable struct T { map<short,string> m;"
                + " map<string,short> n; string g[2][1]; I i; octet z; };",
            "00090000 3b000000 0e000000 01000000 01000000 02000000 61000000 01000000 02000000"
                + " 62000200 0e000000 02000000 61000000 02000000 62000000 02000000 030004",
            "{'m':[{'key':1,'value':'a'}],'n':[{'key':'b','value':2}],'g':[['a'],['b']],'i':{'x':3},'z':4}"),
        new Sample(
            "enum E { A, B }; @mutable struct I { short x; }; @mutable struct T { sequence<I> i;"
                + " sequence<string> s; short g[1][2]; sequence<E> e; @id(20000) sequence<double>"
                + " d; };",
            "000b0000 5c000000 00000050 1a000000 02000000 06000000 00000010 01000000 06000000"
                + " 00000010 02000000 01000050 0a000000 01000000 02000000 61000000 02000020"
                + " 03000400 03000060 01000000 01000000 204e0070 01000000 00000000 0000f83f",
            "{'i':[{'x':1},{'x':2}],'s':['a'],'g':[[3,4]],'e':[1],'d':[1.5]}"));
  }

  static List<Sample> refusals() {
    return List.of(
        new Sample(
            APPENDABLE, "00070000 01000000 02", "CDR2_LE, but the schema's type is appendable"),
        new Sample(APPENDABLE, "00090000 ffffffff", "needs 4294967295 bytes"),
        new Sample(APPENDABLE, "00090000 02000000 01000000", "field a: needs 4 bytes"),
        new Sample(
            MUTABLE, "000b0000 05000000 09000080 2a", "member 9 at byte 8 must be understood"),
        new Sample(
            MUTABLE,
            "000b0000 0e000000 05000010 0700 0000 05000010 0800",
            "member 5 is stored again"),
        new Sample(
            MUTABLE, "000b0000 08000000 05000020 07000100", "field a: the value ends at byte 14"),
        new Sample(MUTABLE, "00030000 05000400 07000000", "only 0 are left"),
        new Sample(OPTIONAL, "00070000 02", "presence flag at byte 4 is 2"),
        new Sample(
            OPTIONAL, "00010000 09000000", "expected member 0 at byte 4, but found member 9"),
        new Sample(MIXED, "00070000 04000000 01000000 00000000", "can be read in two ways"),
        new Sample(
            "struct E {}; struct T { sequence<E> e; };",
            "00010000 ffffffff",
            "more values than a frame of 8 bytes"));
  }

  @ParameterizedTest
  @MethodSource({"samples", "writtenByFastCdr"})
  void decodes(Sample sample) {
    assertThat(json(sample.decode().fields())).isEqualTo(sample.outcome());
  }

  @ParameterizedTest
  @MethodSource("refusals")
  void refuses(Sample sample) {
    assertThatThrownBy(sample::decode)
        .isInstanceOf(DecodeException.class)
        .hasMessageContaining(sample.outcome());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "000100000700000000000000000000000000f83f0300000068690000020000000100feff",
        "0007000007000000000000000000f83f0300000068690000020000000100feff"
      })
  void readsWhatFoxgloveWrites(String frame) {
    decodes(
        new Sample(
            "@final struct T { octet a; double b; string s; sequence<short> q; };",
            frame,
            "{'a':7,'b':1.5,'s':'hi','q':[1,-2]}"));
  }

  @Test
  void declaredPaddingIsListedAndAStructCoversItsLength() {
    DecodedFrame frame = samples().getFirst().decode();
    assertThat(frame.padding()).containsExactly(new ByteRange(13, 3));
    assertThat(frame.fields().range()).isEqualTo(new ByteRange(4, 9));
  }

  @Test
  void aMsgTypeIsAppendableWhereItsHeaderSaysSo() {
    var decoder = new CdrDecoder(Frames.type("I i", "MSG: p/I", "uint8 x"));
    assertThat(json(Frames.decode(decoder, hex("00090000 05000000 01000000 07")).fields()))
        .isEqualTo("{'i':{'x':7}}");
  }
}
