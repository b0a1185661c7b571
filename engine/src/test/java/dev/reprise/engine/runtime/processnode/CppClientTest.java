package dev.reprise.engine.runtime.processnode;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.reprise.engine.base.NodeFailure;
import dev.reprise.engine.testing.Bench;
import dev.reprise.engine.testing.Tools;
import dev.reprise.engine.workspace.Workspace;
import dev.reprise.engine.workspace.binding.SplitMix64;
import dev.reprise.engine.workspace.build.NodeBuild;
import dev.reprise.engine.workspace.build.NodeBuilder;
import dev.reprise.engine.workspace.graph.Declaration;
import dev.reprise.engine.workspace.graph.Graph;
import dev.reprise.engine.workspace.graph.GraphReader;
import dev.reprise.mcap.encoding.cdr.CdrEncoder;
import dev.reprise.mcap.schema.MessageType;
import dev.reprise.mcap.schema.TypeCatalog;
import dev.reprise.mcap.schema.yaml.YamlNode;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Speaks the node protocol to engine/cpp/test/probe.cpp. */
class CppClientTest {
  private static final long SEED = Long.getLong("reprise.seed", 1);
  private static final int RANDOM_TYPES = 6;
  private static final RandomCppMessages RANDOM = new RandomCppMessages(SEED);

  @TempDir static Path root;
  private static NodeBuild.Program program;
  private static TypeCatalog types;
  private static MessageType randomType;
  private static Object[] assigned;
  private static List<String> source;

  @TempDir Path sockets;
  private final Packet packet = new Packet();
  private final List<NodeProcess> started = new ArrayList<>();
  private Handshake handshake;
  private String captureReason;

  @BeforeAll
  static void compile() throws IOException {
    Tools.assumeInstalled("c++", "addr2line");
    Bench bench = new Bench(root).graph("");
    for (int i = 0; i < RANDOM_TYPES; i++) {
      bench.write("schemas/t/msg/T" + i + ".msg", RANDOM.definition(i));
    }
    bench.write(
        "schemas/t/msg/All.msg",
        IntStream.range(0, RANDOM_TYPES).mapToObj("T%1$s t%1$s\n"::formatted).collect(joining()));
    bench.write(
        "schemas/t/msg/Literals.msg",
        """
        int64 LEAST=-9223372036854775808
        uint64 MOST=18446744073709551615
        float32 TENTH=0.1
        bool YES=true
        uint8 EOF=1
        uint8 EPERM=2
        string GREETING=né??/"
        string quoted 'né??/"'
        int8 small -128
        float32 third 0.333
        float64 far -inf
        int16[] one [3]
        uint8[2] pair [1, 255]
        bool[] flags [true, false]
        string[] words ["a", "b"]
        geometry_msgs/Quaternion[2] turns
        """);
    types = Workspace.types(new Workspace(root));
    randomType = types.resolve("t/All");
    StringBuilder statements = new StringBuilder();
    assigned = RANDOM.fields(randomType, "m", statements);
    source = Files.readAllLines(Path.of("cpp/test/probe.cpp"));
    bench
        .write("nodes/a/probe.cpp", String.join("\n", source))
        .write(
            "nodes/a/random_message.hpp",
            "#include <t/msg/all.hpp>\nusing Random = t::msg::All;\nRandom assigned() { Random m;\n"
                + statements
                + "return m; }")
        .write(
            "nodes/a/node.yaml",
            """
            command: ./probe
            build: c++ -std=gnu++17 -g1 -Wall -Wextra -Wshadow -Wconversion -Werror -pthread -I"$REPRISE_INCLUDE_DIR" probe.cpp -o probe -ldl
            """);
    program =
        (NodeBuild.Program)
            new NodeBuilder(new Workspace(root), _ -> {}).build(List.of("a")).get("a");
  }

  @AfterEach
  void endProcesses() {
    started.forEach(
        process -> ProcessHandle.of(process.pid()).ifPresent(ProcessHandle::destroyForcibly));
  }

  @Test
  void randomMessagesEncodeToTheBytesThatJavasDo() throws IOException {
    start("does: echo");
    for (int step = 0; step < 200; step++) {
      Object[] sent = step == 0 ? assigned : RANDOM.fields(randomType, "m", new StringBuilder());
      assertThat(fire(step, sent))
          .map(values -> cdr(randomType, values))
          .as("step %s of seed %s", step, SEED)
          .containsExactly(cdr(randomType, sent), cdr(randomType, assigned));
    }
    process().send(packet.begin(Request.CLOSE));
    assertThat(process().awaitSuccess()).isTrue();
  }

  @Test
  void aNewMessageHasItsDefinitionsDefaults() throws IOException {
    start("does: defaults");
    Object[] identity = {0.0, 0.0, 0.0, 1.0};
    Object[] defaults = {
      "né??/\"",
      -128,
      0.333f,
      Double.NEGATIVE_INFINITY,
      new int[] {3},
      new byte[] {1, -1},
      List.of(true, false),
      List.of("a", "b"),
      List.of(identity, identity)
    };
    MessageType type = types.resolve("t/Literals");
    assertThat(cdr(type, fire(0, null).getFirst())).isEqualTo(cdr(type, defaults));
  }

  @Test
  void declaresItsPortsAndReadsEveryKindOfParameter() throws IOException {
    start(
        """
        does: params, list: [1.5, -.inf, .nan, 1e-300], count: -3, 'on': true, goals: [{x: 8}, {x: 9}],
        texts: ["a\\"]\\\\", "\\u0001\\né😀", ""]\
        """);
    Declaration.Input input = handshake.declaration().inputs().getFirst();
    assertThat(input)
        .isEqualTo(
            new Declaration.Input("in", "t/All", input.definition(), 3, true, 2_000_000, true));
    assertThat(handshake.declaration().trigger())
        .isEqualTo(
            new Declaration.Trigger(Declaration.Policy.PERIOD, 10_000_000, List.of(), 1_000_000));
    assertThat(fire(0, null).stream().map(values -> values[values.length - 1]).toArray())
        .isEqualTo(
            new Object[] {
              new double[] {1.5, Double.NEGATIVE_INFINITY, Double.NaN, 1e-300, -3, 7, 8, 9},
              "a\"]\\",
              "\u0001\né😀",
              "",
              "1"
            });

    assertThatThrownBy(() -> start("does: params, list: [], count: 1.5"))
        .hasMessage(
            "node 'a' needs `count` to be a whole number that fits 32 bits, but is given `1.5`");
    assertThatThrownBy(() -> start("does: params"))
        .hasMessageContaining("needs the parameter `list`");
    assertThatThrownBy(() -> start("does: echo, other: 1"))
        .hasMessageContaining("has no parameter `other`");
  }

  @Test
  void aRestoredNodeGoesOnWithItsStateAndJavasRandomNumbers() throws IOException {
    SplitMix64 java = SplitMix64.forNode(7, "a");
    start("does: count");
    assertThat(handshake.isStateful()).isTrue();
    int first = java.nextInt(1000);
    assertThat(fire(0, null).getFirst()[1])
        .isEqualTo(new double[] {first, first, java.nextDouble()});
    assertThat(captureReason).isEqualTo("counted");
    byte[] state = rest(process().ask(packet.begin(Request.SAVE)));

    start("does: count");
    process().ask(packet.begin(Request.RESTORE).put(state));
    assertThat(rest(process().ask(packet.begin(Request.SAVE)))).isEqualTo(state);
    assertThat(fire(1, null).getFirst()[1])
        .isEqualTo(new double[] {first, java.nextInt(1000), java.nextDouble()});

    assertThatThrownBy(
            () -> process().ask(packet.begin(Request.RESTORE).put(state).put(new byte[1])))
        .isInstanceOf(IOException.class);
    assertThat(process().failure("a", 0).reason()).contains("restore() read less");
  }

  @Test
  void anExternalSourceSignalsAndDoesNotHoldUpTheEnd() throws IOException {
    start("does: signal");
    process().ask(packet.begin(Request.SIGNALS));
    assertThat(process().accept().read(ByteBuffer.allocate(8))).isOne();
    process().send(packet.begin(Request.CLOSE));
    assertThat(process().awaitSuccess()).isTrue();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          throw  | std::out_of_range: too far         | throw std::out_of_range
          crash  | it crashed with SIGSEGV            | *nowhere_ = 1
          echo   | input 'in' has had no message yet  | out_.publish(in_.get())
          thread | only inside tick(), on its thread  | std::thread([this]
          binary | field `data` is not UTF-8          | xc3(
          """)
  void aFailureHasItsCauseAndItsLine(String does, String reason, String statement)
      throws IOException {
    start("does: " + does);
    assertThatThrownBy(() -> fire(0, null)).isInstanceOf(IOException.class);
    NodeFailure failure = process().failure("a", 0);
    assertThat(failure.reason()).contains(reason);
    assertThat(program.ownFrames(failure.stackTrace()).lines())
        .first()
        .asString()
        .contains("at ", placeOf(statement));
  }

  @Test
  void aProgramThatWasCompiledAgainstAnotherDefinitionIsRefused(@TempDir Path other)
      throws IOException {
    byte[] reply = rest(declarationOf(spec("does: echo")));
    new Bench(other).write("schemas/t/msg/All.msg", "int8 x");
    assertThatThrownBy(
            () ->
                new Handshake(spec("does: echo"), Workspace.types(new Workspace(other)), reply)
                    .declaration())
        .hasMessage("it was compiled against another definition of t/All. Build it again");
  }

  private static String placeOf(String statement) {
    int index =
        IntStream.range(0, source.size())
            .filter(i -> source.get(i).contains(statement))
            .findFirst()
            .orElseThrow();
    return "probe.cpp:" + (index + 1) + ")";
  }

  private static Graph.Node spec(String params) {
    return GraphReader.read(
            YamlNode.parse("nodes: [{id: a, type: a, params: {" + params + "}}]", "g"), "g")
        .nodes()
        .getFirst();
  }

  private void start(String params) throws IOException {
    handshake = new Handshake(spec(params), types, rest(declarationOf(spec(params))));
  }

  private ByteBuffer declarationOf(Graph.Node spec) throws IOException {
    started.add(
        new NodeProcess(
            "a", new ProcessBuilder(program.command()), sockets.resolve("n" + started.size())));
    process().connect();
    return process()
        .ask(
            packet
                .begin(Request.START)
                .put(Handshake.request(spec, SplitMix64.forNode(7, "a").state())));
  }

  /** What the node publishes when it is given this message, or none. */
  private List<Object[]> fire(long step, Object[] input) throws IOException {
    packet
        .begin(Request.FIRE)
        .room(25)
        .putLong(step)
        .putLong(0)
        .putLong(0)
        .put((byte) (input == null ? 0 : 3));
    if (input != null) {
      packet.room(12).putLong(0).putInt(0);
      PlainLayout.write(packet, randomType, input);
    }
    ByteBuffer reply = process().ask(packet);
    List<Declaration.Output> outputs = handshake.declaration().outputs();
    List<Object[]> published = new ArrayList<>();
    for (int left = reply.getInt(); left > 0; left--) {
      MessageType type = types.resolve(outputs.get(reply.getInt()).type());
      published.add(PlainLayout.read(reply, type));
    }
    captureReason = PlainLayout.readText(reply);
    assertThat(reply.remaining()).isZero();
    return published;
  }

  private NodeProcess process() {
    return started.getLast();
  }

  private static byte[] cdr(MessageType type, Object[] values) {
    return new CdrEncoder(type).encode(values, 0, 0);
  }

  private static byte[] rest(ByteBuffer reply) {
    byte[] bytes = new byte[reply.remaining()];
    reply.get(bytes);
    return bytes;
  }
}
