package dev.reprise.engine.candidate.recording;

import static dev.reprise.engine.testing.RawRuns.hex;
import static dev.reprise.engine.testing.RawRuns.json;
import static dev.reprise.engine.testing.RawRuns.ros2;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.protobuf.DescriptorProtos.FileDescriptorSet;
import com.google.protobuf.TextFormat;
import dev.reprise.engine.testing.RawRuns;
import dev.reprise.mcap.container.Schema;
import dev.reprise.mcap.schema.MsgText;
import dev.reprise.mcap.schema.TypeHash;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What equal bytes, or bytes that look like padding, can hide. */
class EnumsAndTailsTest {
  private static final List<String> SCHEMA_KINDS =
      List.of("protobuf", "omgidl", "ros2idl", "ros2msg", "ros1msg", "jsonschema");

  @TempDir Path root;

  /** A message with one enum, {@code e}, whose names are numbered from 0. */
  private static RawRuns.Run withEnum(String kind, String names, int value) throws IOException {
    List<String> all = List.of(names.split(" "));
    Function<String, String> each =
        format ->
            IntStream.range(0, all.size())
                .mapToObj(i -> format.formatted(all.get(i), i))
                .collect(joining());
    String number = "0" + value + "000000";
    return switch (kind) {
      case "protobuf" ->
          hex(
              kind,
              new Schema(
                  "M",
                  kind,
                  TextFormat.parse(
                          "file {name: 'm' syntax: 'proto3' message_type {name: 'M' field {name:"
                              + " 'e' number: 1 type: TYPE_ENUM type_name: 'E'}} enum_type {name:"
                              + " 'E' "
                              + each.apply("value {name: '%s' number: %s}")
                              + "}}",
                          FileDescriptorSet.class)
                      .toByteArray()),
              "080" + value);
      case "omgidl" ->
          hex(
              "cdr",
              schema("M", kind, "enum E {" + String.join(",", all) + "}; struct M {E e;};"),
              "00010000" + number);
      case "ros2idl" ->
          hex(
              "cdr",
              schema(
                  "p/msg/M",
                  kind,
                  "module p {module msg {module M_Constants {"
                      + each.apply("const int32 %s = %s;")
                      + "}; struct M {int32 e;};};};"),
              "00010000" + number);
      case "ros2msg" -> ros2("p/msg/M", each.apply("int32 %s=%s;") + "int32 e", number);
      case "ros1msg" ->
          hex("ros1", schema("p/M", kind, each.apply("int32 %s=%s\n") + "int32 e"), number);
      default ->
          new RawRuns.Run(
              "json",
              schema(
                  "M",
                  kind,
                  "{\"properties\":{\"e\":{\"oneOf\":["
                      + each.apply(",{\"title\":\"%s\",\"const\":%s}").substring(1)
                      + "]}}}"),
              Map.of(),
              json("{\"e\":" + value + "}").frames());
    };
  }

  private static Schema schema(String name, String encoding, String text) {
    return new Schema(name, encoding, text.getBytes(UTF_8));
  }

  @ParameterizedTest
  @CsvSource({"GO STOP, 0", "STOP GO, 1", "GO HALT, 1", "GO STOP WAIT, 0"})
  void anEnumsNamesArePartOfItsSchema(String names, int exit) throws IOException {
    for (String kind : SCHEMA_KINDS) {
      assertThat(new RawRuns(root, withEnum(kind, "GO STOP", 1), withEnum(kind, names, 1)).exit(""))
          .as(kind)
          .isEqualTo(exit);
    }
  }

  @Test
  void onlyItsOwnRuleRelaxesAnEnum() throws IOException {
    for (String kind : SCHEMA_KINDS) {
      RawRuns runs = new RawRuns(root, withEnum(kind, "GO STOP", 0), withEnum(kind, "GO STOP", 1));
      assertThat(runs.exit("default_metric: {kind: max_abs, threshold: 1}")).as(kind).isEqualTo(1);
      assertThat(runs.exit("topics: {/t: {fields: {e: {kind: max_abs, threshold: 1}}}}"))
          .as(kind)
          .isZero();
    }
  }

  @ParameterizedTest
  @CsvSource({
    "p/msg/M, bool a, 01 00 0000, 01 01 0000, 1",
    "p/msg/M, bool a, 01 07 0000, 01 07 0000, 0",
    "p/msg/M, bool a, 01 00 0000, 01, 0",
    "p/msg/M, bool a, 01 01 0000, 01, 1",
    "p/msg/M, uint8 OK=0, 00, 01, 1",
    "p/msg/M, uint8 OK=0, 00 000000 00000000, 01 000000 00000000, 1",
    "std_msgs/msg/Bool, bool data, 01 00 0000, 01 55 7f00, 0",
    "std_msgs/msg/Bool, bool other, 01 00 0000, 01 55 7f00, 1"
  })
  void tailBytesArePaddingOnlyAfterAKnownDefinition(
      String name, String definition, String baseline, String candidate, int exit)
      throws IOException {
    assertThat(
            new RawRuns(root, ros2(name, definition, baseline), ros2(name, definition, candidate))
                .exit(""))
        .isEqualTo(exit);
  }

  @Test
  void aHeaderAHashOrARuleCanExplainATail() throws IOException {
    RawRuns.Run one = ros2("p/msg/M", "bool a", "01000000");
    RawRuns.Run other = ros2("p/msg/M", "bool a", "01550000");
    assertThat(
            new RawRuns(root, one, other)
                .exit("topics: {/t: {fields: {(trailing bytes): {kind: ignore}}}}"))
        .isZero();
    assertThat(
            new RawRuns(root, one, other).exit("default_metric: {kind: max_abs, threshold: 999}"))
        .isEqualTo(1);
    assertThat(new RawRuns(root, one, hex("cdr", one.schema(), "00010003 01550000")).exit(""))
        .isZero();
    for (String written : List.of("bool a", "bool a\nbool estop")) {
      String hash = TypeHash.of(MsgText.parse("p/M", written));
      assertThat(
              new RawRuns(
                      root, one.with("topic_type_hash", hash), other.with("topic_type_hash", hash))
                  .exit(""))
          .isEqualTo(written.contains("estop") ? 1 : 0);
    }
  }
}
