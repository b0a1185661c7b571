package dev.reprise.mcap.encoding;

import static dev.reprise.mcap.encoding.Frames.hex;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.reprise.mcap.container.Channel;
import dev.reprise.mcap.container.Frame;
import dev.reprise.mcap.container.FrameCursor;
import dev.reprise.mcap.container.FrameOrder;
import dev.reprise.mcap.container.Recording;
import dev.reprise.mcap.container.Schema;
import dev.reprise.mcap.container.mcap.Compression;
import dev.reprise.mcap.container.mcap.write.McapWriter;
import dev.reprise.mcap.container.mcap.write.WriterOptions;
import dev.reprise.mcap.container.open.Recordings;
import dev.reprise.mcap.encoding.value.DecodeException;
import dev.reprise.mcap.schema.TypeCatalog;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Channels whose recording holds no definition, or part of one. */
class MissingDefinitionsTest {
  private static final String CDR = "00010000";
  private static final String HEADER = "01000000 02000000 04000000 6d617000";
  private static final String HUMBLE_RANGE = CDR + HEADER + "00000000".repeat(4) + "0000a03f";
  private static final String EVENT_INFO = "01000000" + "00".repeat(8 + 16 + 4 + 8);
  private static final String RULE = "=".repeat(80) + "\n";

  @TempDir Path folder;

  private int fileCount;

  private record Opened(Channel channel, Decoding decoding) {
    String json(String frame) {
      return Frames.json(decoding.decode(MemorySegment.ofArray(hex(frame))).fields());
    }
  }

  private Opened open(String name, String encoding, String text, List<String> frames) {
    Path file = folder.resolve(fileCount++ + ".mcap");
    try (McapWriter writer =
        McapWriter.create(file, new WriterOptions("", "test", Compression.NONE, 1 << 16))) {
      int id =
          writer.addChannel(
              "/t",
              encoding.equals("ros1msg") ? "ros1" : "cdr",
              new Schema(name, encoding, text.getBytes(UTF_8)),
              Map.of());
      frames.forEach(frame -> writer.write(id, 0, 0, 0, MemorySegment.ofArray(hex(frame))));
      writer.finish();
    }
    try (Recording recording = Recordings.open(file)) {
      Channel channel = recording.info().channels().getFirst();
      TypeCatalog types = TypeCatalog.builtIn().withWorkspace(folder.resolve("schemas"));
      return new Opened(channel, Decoders.of(recording, types).forChannel(channel));
    }
  }

  private Opened blank(String name, String... frames) {
    return open(name, "ros2msg", "", List.of(frames));
  }

  /** Also checks that a copy of the channel needs no definition from elsewhere. */
  private String json(String name, String encoding, String text, String frame) {
    Opened opened = open(name, encoding, text, List.of(frame));
    Channel copy = opened.decoding().complete(opened.channel());
    Decoding alone = Decoders.standalone(copy, TypeCatalog.builtIn());
    assertThat(alone.isSupplied()).isFalse();
    assertThat(new Opened(copy, alone).json(frame)).isEqualTo(opened.json(frame));
    return opened.json(frame);
  }

  private void workspaceFile(String name, String text) throws IOException {
    Path file = folder.resolve("schemas").resolve(name);
    Files.createDirectories(file.getParent());
    Files.writeString(file, text);
  }

  @Test
  void theFramesChooseTheDistribution() {
    assertThat(json("sensor_msgs/msg/Range", "ros2msg", "", HUMBLE_RANGE))
        .endsWith("'range':1.25}");
    assertThat(json("sensor_msgs/msg/Range", "ros2msg", "", HUMBLE_RANGE + "0000003f"))
        .endsWith("'range':1.25,'variance':0.5}");
  }

  @Test
  void aLateFrameSettlesWhatEmptyListsCannot() {
    String foxyMarker = HEADER + "01000000 00000000" + "00".repeat(12 + 4 + 56 + 24 + 16 + 8);
    String foxyRest = "00000000".repeat(3) + "01000000 00000000 01000000 00 00";
    List<String> frames = new ArrayList<>(Collections.nCopies(10_001, CDR + "00000000"));
    frames.add(CDR + "01000000" + foxyMarker.substring(0, foxyMarker.length() - 8) + foxyRest);
    assertThat(
            open("visualization_msgs/msg/MarkerArray", "ros2msg", "", frames)
                .json(frames.getLast()))
        .contains("'mesh_resource':''")
        .doesNotContain("texture");
  }

  @ParameterizedTest
  @ValueSource(strings = {"07000000 08000000", "0700", "07000000 08"})
  void oneFrameThatDoesNotFitRulesADefinitionOut(String other) {
    assertThat(blank("std_msgs/msg/Int32", CDR + "07000000", CDR + other).decoding().problem())
        .contains("its frames fit none that is known", "schemas/std_msgs/msg/Int32.msg");
  }

  @Test
  void aFrameThatWasNotTriedMustStillFit() {
    Opened opened = blank("std_msgs/msg/Int32", CDR + "07000000");
    assertThatThrownBy(() -> opened.json(CDR + "07000000 08000000"))
        .isInstanceOf(DecodeException.class)
        .hasMessage("std_msgs/Int32 ends at byte 8, but the frame has 12 bytes");
  }

  @Test
  void aStatedTypeHashMustBeTheDefinitions() {
    var schema = new Schema("std_msgs/msg/String", "", new byte[0]);
    String hash = "RIHS01_df668c740482bbd48fb39d76a70dfd4bd59db1288021743503259e948f6b1a18";
    Function<String, Decoding> withHash =
        stated ->
            Decoders.standalone(
                new Channel(0, "/t", "cdr", schema, Map.of("topic_type_hash", stated)),
                TypeCatalog.builtIn());
    assertThat(withHash.apply(hash).problem()).isEmpty();
    assertThat(withHash.apply(hash.replace('f', 'e')).problem())
        .contains("no known one has its type hash");
  }

  @Test
  void aSuppliedDefinitionKeepsItsWideStrings() {
    assertThat(json("example_interfaces/msg/WString", "ros2msg", "", CDR + "01000000 e9000000"))
        .isEqualTo("{'data':'\u00e9'}");
  }

  @Test
  void paddingToFourBytesFits() {
    assertThat(json("std_msgs/msg/Bool", "ros2msg", "", CDR + "01000000"))
        .isEqualTo("{'data':true}");
  }

  @Test
  void aWorkspaceTypeMayHoldStandardOnes() throws IOException {
    workspaceFile("demo/msg/Wheel.msg", "std_msgs/Header header\nfloat32 speed");
    assertThat(json("demo/msg/Wheel", "ros2msg", "", CDR + HEADER + "0000c03f"))
        .isEqualTo("{'header':{'stamp':{'sec':1,'nanosec':2},'frame_id':'map'},'speed':1.5}");
  }

  @Test
  void theUsersDefinitionWinsOnlyWhereItFits() throws IOException {
    workspaceFile("std_msgs/msg/Int32.msg", "int32 a\nint32 b");
    assertThat(json("std_msgs/msg/Int32", "ros2msg", "", CDR + "07000000 08000000"))
        .isEqualTo("{'a':7,'b':8}");
    assertThat(json("std_msgs/msg/Int32", "ros2msg", "", CDR + "07000000")).isEqualTo("{'data':7}");
  }

  @Test
  void storedPartsWinOverKnownOnes() {
    String text =
        "std_msgs/Int8 a\nstd_msgs/UInt8 b\n" + RULE + "MSG: std_msgs/Int8\nint8 stored_name";
    assertThat(json("demo/msg/T", "ros2msg", text, CDR + "ff02"))
        .isEqualTo("{'a':{'stored_name':-1},'b':{'data':2}}");
  }

  @Test
  void aBareNameNeverMeansAnotherPackagesType() {
    assertThat(open("demo/msg/T", "ros2msg", "Point p", List.of()).decoding().problem())
        .endsWith("put it at schemas/demo/msg/Point.msg in your workspace, beside graphs/");
  }

  @Test
  void anAbridgedDefinitionGivesWayOnlyToOneThatFits() {
    String name = "geometry_msgs/msg/Point32";
    assertThat(json(name, "ros2msg", "float32 x", CDR + "0000c03f".repeat(3)))
        .isEqualTo("{'x':1.5,'y':1.5,'z':1.5}");
    assertThat(json(name, "ros2msg", "float32 x", CDR + "0000c03f")).isEqualTo("{'x':1.5}");
  }

  @ParameterizedTest
  @CsvSource({"ros2msg,00010000", "ros1msg,''"})
  void aStandardPartThatWasLeftBlankIsFilledIn(String encoding, String header) {
    String text = "std_msgs/Int32 a\nint32 b\n" + RULE + "MSG: std_msgs/Int32\n";
    assertThat(json("demo/T", encoding, text, header + "07000000 08000000"))
        .isEqualTo("{'a':{'data':7},'b':8}");
  }

  @Test
  void ros1HasItsOwnStandardTypes() throws IOException {
    String header = "09000000 01000000 02000000 03000000 6d6170";
    String json = "{'header':{'seq':9,'stamp':{'sec':1,'nsec':2},'frame_id':'map'},'v':-1}";
    assertThat(json("demo/A", "ros1msg", "Header header\nstring S=a#\"b\nbyte v", header + "ff"))
        .isEqualTo(json);
    workspaceFile("demo/msg/B.msg", "Header header\nbyte v");
    assertThat(json("demo/B", "ros1msg", "", header + "ff")).isEqualTo(json);
    assertThat(json("std_msgs/Int8", "ros1msg", "", "f9")).isEqualTo("{'data':-7}");
    assertThat(open("std_msgs/Int8", "ros1msg", "", List.of("f9000000")).decoding().decoder())
        .isNull();
  }

  @Test
  void aServiceComesFromTheBuiltInTypesOrTheWorkspace() throws IOException {
    String frame = CDR + EVENT_INFO + "01000000 01000000 00000000";
    assertThat(json("std_srvs/srv/SetBool_Event", "ros2msg", "", frame))
        .endsWith("'request':[{'data':true}],'response':[]}");
    assertThat(blank("demo/srv/Set_Event").decoding().problem())
        .contains("at schemas/demo/srv/Set.srv");
    workspaceFile("demo/srv/Set.srv", "int32 level\n---\n");
    assertThat(json("demo/srv/Set_Event", "ros2msg", "", frame))
        .endsWith("'request':[{'level':1}],'response':[]}");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          FeedbackMessage | %2$s 03000000                             | 'feedback':{'done':3}}
          SendGoal_Event  | %1$s 01000000 %2$s 05000000 00000000      | 'goal':{'order':5}}],'response':[]}
          GetResult_Event | %1$s 00000000 01000000 04000000 08000000  | [{'status':4,'result':{'sum':8}}]}
          """)
  void anActionsMessagesFollowFromItsText(String part, String frame, String end) {
    String text = RULE + "ACTION: demo/action/Count\nint32 order\n---\nint32 sum\n---\nint32 done";
    String bytes = CDR + frame.formatted(EVENT_INFO, "00".repeat(16));
    assertThat(json("demo/action/Count_" + part, "ros2msg", text, bytes)).endsWith(end);
  }

  @Test
  void aServicesDependenciesInIdlAreTakenFromTheKnownTypes() {
    String text =
        RULE
            + "SRV: demo/srv/S\nstd_msgs/Int32 n\n---\n"
            + RULE
            + "IDL: std_msgs/msg/Int32\nmodule";
    assertThat(
            json(
                "demo/srv/S_Event",
                "ros2idl",
                text,
                CDR + EVENT_INFO + "01000000".repeat(2) + "00000000"))
        .contains("'request':[{'n':{'data':1}}]");
  }

  @ParameterizedTest
  @CsvSource({
    "odd,humble_no_definitions",
    "odd,service_db3",
    "odd,action_kilted.mcap",
    "robots,talker_no_definitions"
  })
  void everyFrameOfASampleBagDecodes(String group, String name) {
    try (Recording recording = Recordings.open(Frames.outsideData(group).resolve(name));
        FrameCursor frames = recording.readAll(FrameOrder.FILE)) {
      Decoders decoders = Decoders.of(recording, TypeCatalog.builtIn());
      int decoded = 0;
      for (Frame frame = frames.next(); frame != null; frame = frames.next(), decoded++) {
        assertThat(decoders.forChannel(frame.channel()).decode(frame.data()).fields().names())
            .isNotEmpty()
            .noneMatch(field -> field.startsWith("("));
      }
      assertThat(decoded).isPositive();
    }
  }
}
