package dev.reprise.mcap.encoding;

import static dev.reprise.mcap.encoding.Frames.type;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.reprise.mcap.container.Channel;
import dev.reprise.mcap.container.Recording;
import dev.reprise.mcap.container.Schema;
import dev.reprise.mcap.container.mcap.Compression;
import dev.reprise.mcap.container.mcap.write.McapWriter;
import dev.reprise.mcap.container.mcap.write.WriterOptions;
import dev.reprise.mcap.container.open.Recordings;
import dev.reprise.mcap.encoding.cerulion.Descriptor;
import dev.reprise.mcap.encoding.cerulion.SchemaHash;
import dev.reprise.mcap.encoding.cerulion.SchemasAttachment;
import dev.reprise.mcap.encoding.value.DecodedFrame;
import dev.reprise.mcap.schema.MessageType;
import dev.reprise.mcap.schema.TypeCatalog;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DecodersTest {
  private static final MessageType CUSTOM = type("Note note", "MSG: p/Note", "string text");

  @TempDir Path folder;

  private final List<Recording> opened = new ArrayList<>();

  @AfterEach
  void closeRecordings() {
    opened.forEach(Recording::close);
  }

  private Decoders decoders(byte[] attachment) {
    Path file = folder.resolve(opened.size() + ".mcap");
    try (McapWriter writer =
        McapWriter.create(file, new WriterOptions("", "test", Compression.NONE, 1024))) {
      if (attachment != null) {
        writer.attach(SchemasAttachment.NAME, "application/json", 0, attachment);
      }
      writer.finish();
    }
    opened.add(Recordings.open(file));
    return Decoders.of(
        opened.getLast(), TypeCatalog.builtIn().withWorkspace(folder.resolve("schemas")));
  }

  private static Channel cdr(String schemaEncoding, String text) {
    return new Channel(
        0, "/t", "cdr", new Schema("pkg/msg/A", schemaEncoding, text.getBytes(UTF_8)), Map.of());
  }

  private static Channel cerulion(String name, MessageType type, int recipe) {
    return new Channel(
        0,
        "/t",
        "cerulion",
        new Schema(
            name,
            "cerulion",
            new Descriptor(1, recipe, SchemaHash.of(type, recipe), 0, 32).encode()),
        Map.of());
  }

  private void workspaceFile(String name, String text) throws IOException {
    Files.writeString(Files.createDirectories(folder.resolve("schemas/p")).resolve(name), text);
  }

  @Test
  void saysWhenThereIsNoSchema() {
    Decoders decoders = decoders(null);
    assertThat(decoders.forChannel(new Channel(0, "/t", "cdr", null, Map.of())))
        .isEqualTo(new Decoding(null, "no schema"));
    for (Channel channel : List.of(cdr("", ""), cdr("ros2msg", ""))) {
      assertThat(decoders.forChannel(channel).problem()).contains("at schemas/pkg/msg/A.msg");
    }
  }

  private static Channel blank(String name, String schemaEncoding) {
    return new Channel(0, "/t", "cdr", new Schema(name, schemaEncoding, new byte[0]), Map.of());
  }

  @ParameterizedTest
  @CsvSource({"p/msg/T,ros2msg", "p::msg::dds_::T_,omgidl", "p/msg/T,unknown", "p/T,''"})
  void aBlankSchemaTakesTheUsersOwnDefinition(String name, String encoding) throws IOException {
    workspaceFile("T.msg", "builtin_interfaces/Time stamp");
    assertThat(decoders(null).forChannel(blank(name, encoding)).decoder().type().field("stamp"))
        .isPresent();
  }

  @Test
  void aVersion2DescriptorSelectsTheLongerHeader() {
    var schema =
        new Schema(
            "geometry_msgs/Vector3",
            "cerulion",
            Frames.hex("0200 03000000 dfb9392059e53ed4 18000000 0200"));
    byte[] frame =
        Frames.hex(
            "dfb9392059e53ed4 40000000 40000000 00000000 07000000 0900000000000000 0400000000000100"
                + "000000000000f83f".repeat(3));
    DecodedFrame decoded =
        Frames.decode(
            decoders(null).forChannel(new Channel(0, "/t", "cerulion", schema, Map.of())).decoder(),
            frame);
    assertThat(Frames.json(decoded.fields())).isEqualTo("{'x':1.5,'y':1.5,'z':1.5}");
    assertThat(Frames.json(decoded.header().get("step_tag")))
        .isEqualTo(Long.toString((1L << 48) + 4));
  }

  @Test
  void anOddSchemaCostsOnlyItsOwnChannel() {
    Decoders decoders = decoders(null);
    assertThat(decoders.forChannel(cdr("ros2msg", "pkg/msg/A")).problem())
        .contains("pkg/msg/A:1: expected a type and a name");
    assertThat(decoders.forChannel(cdr("ros2msg", "pkg/B b")).problem())
        .contains(
            "no definition of pkg/B, which is part of pkg/A; put it at schemas/pkg/msg/B.msg");
    assertThat(decoders.forChannel(cdr("asn1", "x")).problem()).contains("`asn1`");
    Decoding sound = decoders.forChannel(cdr("ros2msg", "bool b"));
    assertThat(sound.decoder().type().name()).isEqualTo("pkg/A");
    assertThat(decoders.forChannel(cdr("ros2msg", "bool b"))).isSameAs(sound);
  }

  @ParameterizedTest
  @CsvSource({"p/T,3", "unknown,3", "p/T,4"})
  void theRecordedDefinitionWinsOverTheWorkspaces(String name, int recipe) throws IOException {
    workspaceFile("T.msg", "Note note");
    workspaceFile("Note.msg", "string renamed");
    assertThat(
            decoders(SchemasAttachment.write(List.of(CUSTOM)))
                .forChannel(cerulion(name, CUSTOM, recipe))
                .decoder()
                .type())
        .isEqualTo(CUSTOM);
  }

  @Test
  void aCatalogsDefinitionCountsOnlyIfItsHashMatches() throws IOException {
    MessageType recorded = type("int32 a");
    workspaceFile("T.msg", "uint32 a");
    assertThat(decoders(null).forChannel(cerulion("p/T", recorded, 3)).problem())
        .contains("the known definition of p/T differs");
    workspaceFile("T.msg", "int32 a");
    assertThat(decoders(null).forChannel(cerulion("p/T", recorded, 3)).decoder().type())
        .isEqualTo(recorded);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{\"docs\":[",
        "[]",
        "{\"docs\":[{\"qualified\":\"p/T\",\"encoding\":\"yaml\",\"text\":\"[\"}]}"
      })
  void aBrokenAttachmentSparesBuiltInTypes(String attachment) {
    Decoders decoders = decoders(attachment.getBytes(UTF_8));
    MessageType imu = TypeCatalog.builtIn().resolve("Imu");
    assertThat(decoders.forChannel(cerulion("unknown", imu, 3)).decoder().type()).isEqualTo(imu);
    assertThat(decoders.forChannel(cerulion("p/T", CUSTOM, 3)).problem())
        .contains(SchemasAttachment.NAME);
  }

  @Test
  void theAttachmentEmbedsBuiltInTypesAndSortsHashesUnsigned() throws IOException {
    JsonNode json =
        new ObjectMapper()
            .readTree(
                SchemasAttachment.write(List.of(TypeCatalog.builtIn().resolve("Vector3Stamped"))));
    assertThat(json.get("docs").findValuesAsText("qualified"))
        .containsExactly(
            "builtin_interfaces/Time",
            "geometry_msgs/Vector3",
            "geometry_msgs/Vector3Stamped",
            "std_msgs/Header");
    assertThat(json.findValues("schema_hash").stream().map(JsonNode::bigIntegerValue).toList())
        .isSorted()
        .contains(new BigInteger("15293913555552287199"));
    assertThatThrownBy(() -> SchemasAttachment.write(List.of(CUSTOM, type("bool b"))))
        .hasMessageContaining("two different definitions of p/T");
  }
}
