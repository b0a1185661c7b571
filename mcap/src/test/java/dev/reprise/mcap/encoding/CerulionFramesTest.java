package dev.reprise.mcap.encoding;

import static dev.reprise.mcap.encoding.Frames.cerulionDecoder;
import static dev.reprise.mcap.encoding.Frames.hex;
import static dev.reprise.mcap.encoding.Frames.json;
import static dev.reprise.mcap.encoding.Frames.type;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.reprise.mcap.encoding.cerulion.CerulionDecoder;
import dev.reprise.mcap.encoding.cerulion.CerulionEncoder;
import dev.reprise.mcap.encoding.cerulion.Descriptor;
import dev.reprise.mcap.encoding.cerulion.SchemaHash;
import dev.reprise.mcap.encoding.value.DecodeException;
import dev.reprise.mcap.encoding.value.DecodedFrame;
import dev.reprise.mcap.encoding.value.Values;
import dev.reprise.mcap.schema.MessageType;
import dev.reprise.mcap.schema.TypeCatalog;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CerulionFramesTest {
  private static final TypeCatalog CATALOG =
      TypeCatalog.builtIn()
          .withEmbedded(
              List.of(
                  new TypeCatalog.Embedded(
                      "DetectionArray",
                      "yaml",
                      "schemas: {DetectionArray: {fields: {'f64[] boxes':, 'double[] scores':,"
                          + " 'float64[] class_ids':}}}")),
              "test");

  private static byte[] worked(String name) throws IOException {
    return Files.readAllBytes(Frames.outsideData("cerulion").resolve("derived_" + name + ".frame"));
  }

  /** Puts a valid header before the payload. */
  private static DecodedFrame decode(String payload, String... lines) {
    MessageType type = type(lines);
    byte[] blank = new CerulionEncoder(type).encode(new Object[type.fields().size()], 0, 0);
    byte[] body = hex(payload);
    ByteBuffer frame = ByteBuffer.allocate(32 + body.length).order(ByteOrder.LITTLE_ENDIAN);
    return Frames.decode(
        cerulionDecoder(type),
        frame.put(blank, 0, 32).put(body).putInt(8, frame.capacity()).array());
  }

  private static void assertRefused(String problem, String payload, String... lines) {
    assertThatThrownBy(() -> decode(payload, lines))
        .isInstanceOf(DecodeException.class)
        .hasMessageContaining(problem);
  }

  @ParameterizedTest
  @CsvSource({
    "geometry_msgs/Vector3, 24, d43ee5592039b9df, d43ee5592039b9df",
    "geometry_msgs/Pose, 56, 8db061f3f9baff7d, 8db061f3f9baff7d",
    "geometry_msgs/PoseStamped, 56, 7bae8da2598b0993, 3fc2d60fd8310b34",
    "sensor_msgs/Imu, 296, a99349e4f040ba93, 9601801853cd9e4a",
    "sensor_msgs/Image, 16, bd08dafceccfa89e, f3445f1169091663",
    "sensor_msgs/LaserScan, 28, 64cc8631dc24946b, 983637f60bf66408",
    "vision_msgs/Detection2DArray, 0, 3f876344bbf2108b, 4ffee1ff26318ecb",
    "std_msgs/Header, 8, 556d09aa64a07993, 556d09aa64a07993",
    "builtin_interfaces/Time, 8, 0c1a7e7c04a1c51e, 0c1a7e7c04a1c51e",
    "DetectionArray, 0, b327476ee92dd913, b327476ee92dd913"
  })
  void hashesAreTheKnownOnes(String name, int fixedBytes, String recipe3, String recipe4) {
    MessageType type = CATALOG.resolve(name);
    assertThat(Descriptor.parse(new CerulionEncoder(type).schema().data()))
        .isEqualTo(Descriptor.of(Long.parseUnsignedLong(recipe3, 16), fixedBytes));
    assertThat("%016x".formatted(SchemaHash.of(type, 4))).isEqualTo(recipe4);
  }

  @Test
  void descriptorsOfBothVersionsSurvive() {
    assertThat(Descriptor.of(0xd43ee5592039b9dfL, 24).encode())
        .isEqualTo(hex("0100 03000000 dfb9392059e53ed4 18000000"));
    byte[] later = hex("0200 04000000 dfb9392059e53ed4 18000000 0200");
    assertThat(Descriptor.parse(later))
        .isEqualTo(new Descriptor(2, 4, 0xd43ee5592039b9dfL, 24, 40));
    assertThat(Descriptor.parse(later).encode()).isEqualTo(later);
  }

  @Test
  void encodesTheWorkedFrames() throws IOException {
    assertThat(
            new CerulionEncoder(CATALOG.resolve("Vector3"))
                .encode(new Object[] {0.3, 0.0, null}, 99, 2_000_000_000L))
        .isEqualTo(worked("vector3"));
    Object[] detections = {
      new double[] {11, 11, 20, 20, 51, 51, 20, 20, 91, 91, 20, 20},
      new double[] {0.9, 0.8, 0.7},
      new double[] {0, 1, 2}
    };
    assertThat(
            new CerulionEncoder(CATALOG.resolve("DetectionArray"))
                .encode(detections, 0, 33_000_000))
        .isEqualTo(worked("detection_array"));
  }

  @Test
  void decodesTheWorkedScanWhoseHeaderComesLast() throws IOException {
    DecodedFrame frame =
        Frames.decode(cerulionDecoder(CATALOG.resolve("LaserScan")), worked("laserscan"));
    assertThat(json(frame.fields().get("header")))
        .isEqualTo("{'stamp':{'sec':0,'nanosec':0},'frame_id':'laser'}");
    assertThat(Values.show(frame.fields().get("ranges"))).isEqualTo("[180 items]");
    assertThat(Values.at(frame.fields(), 803))
        .extracting(Values.Located::path, found -> Values.show(found.value()))
        .containsExactly("ranges[179]", "0.3");
    assertThat(Values.show(frame.header().get("timestamp_ns"))).isEqualTo("20000000");
    assertThat(frame.fields().names()).hasSize(10);
    assertThat(frame.padding()).isEmpty();
  }

  @Test
  void readsTheLongerHeader() {
    var decoder = new CerulionDecoder(type("uint8 a", "string s"), new Descriptor(2, 4, 5, 1, 40));
    DecodedFrame frame =
        Frames.decode(
            decoder,
            hex(
                "0500000000000000 32000000 29000000 01000000 02000000 0300000000000000"
                    + " 0400000000000000 07 09000000 01000000 61"));
    assertThat(json(frame.header()))
        .isEqualTo(
            "{'schema_hash':5,'total_size':50,'offset_table_offset':41,'offset_table_count':1,'sequence':2,'timestamp_ns':3,'step_tag':4}");
    assertThat(json(frame.fields())).isEqualTo("{'a':7,'s':'a'}");
  }

  @Test
  void bytesThatNoEntryCoversBecomeFields() {
    assertThat(json(decode("10000000 01000000 0102030405060708 61 09", "string s").fields()))
        .isEqualTo("{'s':'a','(unused bytes before s)':[1,2,3,4,5,6,7,8],'(trailing bytes)':[9]}");
  }

  @Test
  void anArrayOfMessagesInANodesOwnEncodingIsShownRaw() {
    DecodedFrame frame =
        decode("08000000 05000000 ffffffff01", "Note[] notes", "MSG: p/Note", "string s");
    assertThat(json(frame.fields())).isEqualTo("{'(raw bytes of notes)':[255,255,255,255,1]}");
  }

  @Test
  void emptyValuesMayTakeNoBytesOrACountOfZero() {
    assertThat(
            json(
                decode(
                        "18000000 00000000 18000000 00000000 18000000 04000000 00000000",
                        "Note n",
                        "Note[] a",
                        "Note[] b",
                        "MSG: p/Note",
                        "string s")
                    .fields()))
        .isEqualTo("{'n':{},'a':[],'b':[]}");
  }

  @Test
  void falseTablesAndCountsAreRefused() {
    assertRefused(
        "field b: its data at byte 49 overlaps",
        "10000000 02000000 11000000 01000000 6162",
        "string a",
        "string b");
    assertRefused("field a: the table entry at byte 32", "ffffffff ffffffff", "string a");
    assertRefused("field a: the table entry at byte 32", "00000000 08000000", "string a");
    assertRefused("not a whole number of 4-byte items", "08000000 03000000 000000", "int32[] a");
    assertRefused("field a: needs 17179869180 bytes", "08000000 04000000 ffffffff", "string[] a");
    assertRefused("more values than a frame of 32 bytes", "", "E[2000000000] a", "MSG: p/E");
  }

  @Test
  void aTypeThatDoublesAtEveryLevelIsRefusedNotExpanded() {
    String text =
        IntStream.range(0, 60)
            .mapToObj(i -> "L%d a\nL%d b\nMSG: p/L%d".formatted(i, i, i))
            .collect(joining("\n"));
    assertRefused("more values than a frame of 32 bytes", "", text);
  }
}
