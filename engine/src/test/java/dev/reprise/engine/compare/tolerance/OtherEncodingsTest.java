package dev.reprise.engine.compare.tolerance;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.protobuf.DescriptorProtos.DescriptorProto;
import com.google.protobuf.DescriptorProtos.FieldDescriptorProto;
import com.google.protobuf.DescriptorProtos.FileDescriptorProto;
import com.google.protobuf.DescriptorProtos.FileDescriptorSet;
import dev.reprise.engine.compare.verdict.Verdict;
import dev.reprise.engine.testing.RawRuns;
import dev.reprise.mcap.container.Schema;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OtherEncodingsTest {
  @TempDir Path root;

  private Verdict judge(String encoding, Schema schema, String fields, byte[]... frames)
      throws IOException {
    return new RawRuns(
            root,
            new RawRuns.Run(encoding, schema, Map.of(), List.of(frames[0])),
            new RawRuns.Run(encoding, schema, Map.of(), List.of(frames[1])))
        .judge("topics: {/t: {fields: {" + Objects.toString(fields, "") + "}}}");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          {"a":1,"b":[2]}              | { "b": [2], "a": 1 }         |                                    | true
          {"a":false}                  | {"a":0}                      |                                    | false
          {"a":null}                   | {}                           |                                    | false
          {"s":{"x":1,"stop":false}}   | {"s":{"x":1.5,"stop":false}} | s: {kind: max_abs, threshold: 1}   | true
          {"s":{"x":1,"stop":false}}   | {"s":{"x":1,"stop":true}}    | s: {kind: max_abs, threshold: 1}   | false
          {"a":1}                      | {"a":"1"}                    | a: {kind: max_abs, threshold: 1}   | false
          {"a":0.1}                    | {"a":0.10000000000000001}    | a: {kind: max_abs, threshold: 0.1} | true
          {"a":18446744073709551617}   | {"a":18446744073709551999}   | a: {kind: max_abs, threshold: 1}   | false
          """)
  void json(String baseline, String candidate, String fields, boolean passes) throws IOException {
    assertThat(
            judge("json", null, fields, baseline.getBytes(UTF_8), candidate.getBytes(UTF_8))
                .passed())
        .isEqualTo(passes);
  }

  @Test
  void aMisspeltFieldThatNoSchemaCanCatchWarns() throws IOException {
    assertThat(
            judge(
                    "json",
                    null,
                    "sped: {kind: ignore}",
                    "{\"speed\":1}".getBytes(UTF_8),
                    "{\"speed\":2}".getBytes(UTF_8))
                .warnings())
        .singleElement()
        .asString()
        .contains("did you mean `speed`");
  }

  @ParameterizedTest
  @CsvSource({"proto3, true", "proto2, false"})
  void anUnwrittenNumberIsZeroOnlyWhereItHasNoPresence(String syntax, boolean passes)
      throws IOException {
    FieldDescriptorProto.Builder x =
        FieldDescriptorProto.newBuilder()
            .setName("x")
            .setNumber(1)
            .setType(FieldDescriptorProto.Type.TYPE_INT32)
            .setLabel(FieldDescriptorProto.Label.LABEL_OPTIONAL);
    byte[] descriptors =
        FileDescriptorSet.newBuilder()
            .addFile(
                FileDescriptorProto.newBuilder()
                    .setName("m.proto")
                    .setSyntax(syntax)
                    .addMessageType(DescriptorProto.newBuilder().setName("M").addField(x)))
            .build()
            .toByteArray();
    assertThat(
            judge(
                    "protobuf",
                    new Schema("M", "protobuf", descriptors),
                    "x: {kind: max_abs, threshold: 1}",
                    new byte[0],
                    new byte[] {8, 1})
                .passed())
        .isEqualTo(passes);
  }
}
