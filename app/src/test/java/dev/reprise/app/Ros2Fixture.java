package dev.reprise.app;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.reprise.mcap.container.Recording;
import dev.reprise.mcap.container.Schema;
import dev.reprise.mcap.container.mcap.Compression;
import dev.reprise.mcap.container.mcap.write.McapWriter;
import dev.reprise.mcap.container.mcap.write.WriterOptions;
import dev.reprise.mcap.container.open.Recordings;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.function.IntPredicate;
import java.util.stream.Stream;

/**
 * The sourced ROS 2, with our example and test packages built on top of it. Builds and the tap are
 * kept in app/target. Only one is open at a time, because tests would hear each other's nodes.
 */
final class Ros2Fixture implements AutoCloseable {
  private static final Path KEPT = Cli.ROOT.resolve("app/target/ros2");
  private static final Path GOVERNOR = Cli.ROOT.resolve("examples/ros2_governor");
  private static final long BAG_START_NS = 500_000_000_000L;
  static final Path INSTALL = KEPT.resolve("install");
  private static final Duration PATIENCE = Duration.ofMinutes(1);

  private final Path scratch;
  private final FileChannel lock;
  private final Map<String, Path> logs = new HashMap<>();

  Ros2Fixture(Path scratch) throws Exception {
    assumeTrue(
        Boolean.getBoolean("reprise.requireRos2") || System.getenv("AMENT_PREFIX_PATH") != null,
        "no ROS 2 is sourced");
    this.scratch = scratch;
    lock =
        FileChannel.open(
            Files.createDirectories(KEPT).resolve("lock"),
            StandardOpenOption.CREATE,
            StandardOpenOption.WRITE);
    FileLock _ = lock.lock();
    build(GOVERNOR, "governor", INSTALL);
    build(Cli.ROOT.resolve("engine/ros2-tap/test/tap_scenarios"), "scenarios", INSTALL);
    run(reprise("ros2 env")).expect(0);
  }

  /** A command that runs beside the test, with its output in a file. */
  record Running(Process process, Path output) implements AutoCloseable {
    void awaitOutput(String text) throws Exception {
      await(text, () -> Files.readString(output).contains(text));
    }

    /** As a user's Ctrl+C, but to this process alone. */
    int interrupt() throws Exception {
      new ProcessBuilder("sh", "-c", "kill -INT " + process.pid()).start().waitFor();
      assertThat(process.waitFor(PATIENCE)).as(Files.readString(output)).isTrue();
      return process.exitValue();
    }

    @Override
    public void close() {
      List<ProcessHandle> descendants = process.descendants().toList();
      process.destroyForcibly();
      descendants.forEach(ProcessHandle::destroyForcibly);
    }
  }

  static void await(String what, Callable<Boolean> condition) throws Exception {
    long deadlineNs = System.nanoTime() + PATIENCE.toNanos();
    while (!condition.call()) {
      assertThat(deadlineNs - System.nanoTime()).as("time left to await " + what).isPositive();
      Thread.sleep(50);
    }
  }

  /** Words are split at spaces, and each %s word stands for the next value. */
  ProcessBuilder reprise(String words, Object... values) {
    Iterator<Object> next = List.of(values).iterator();
    return confined(
        new Cli(scratch)
            .command(
                Stream.of(words.split(" ", 0))
                    .map(word -> word.equals("%s") ? next.next().toString() : word)
                    .toArray(String[]::new)));
  }

  /** A shell script, in which "$@" runs Reprise. */
  ProcessBuilder shell(String script) {
    List<String> words = new ArrayList<>(List.of("bash", "-ec", script, "bash"));
    words.addAll(new Cli(scratch).command().command());
    return confined(new ProcessBuilder(words));
  }

  static ProcessBuilder from(Path prefix, ProcessBuilder command) {
    command
        .environment()
        .put("AMENT_PREFIX_PATH", prefix + ":" + System.getenv("AMENT_PREFIX_PATH"));
    return command;
  }

  Cli.Result run(ProcessBuilder command) throws Exception {
    return new Cli(scratch).run(command);
  }

  Running start(ProcessBuilder command) throws IOException {
    Path output = Files.createTempFile(scratch, "output", ".txt");
    // A build that a script put in the background ignores SIGINT, and its children would too.
    command.command().addAll(0, List.of("env", "--default-signal=INT"));
    return new Running(
        command.redirectErrorStream(true).redirectOutput(output.toFile()).start(), output);
  }

  Path newFolder() throws IOException {
    return Files.createTempDirectory(scratch, "logs");
  }

  /** Plays a short drive, once a node listens to it. */
  void drive() throws Exception {
    run(shell("exec ros2 run tap_scenarios driver.py")).expect(0);
  }

  /** The log of a drive. It is recorded once for each command, so it must be left as it is. */
  Path recorded(String verb, String words) throws Exception {
    Path log = logs.get(words);
    if (log == null) {
      Path folder = newFolder();
      try (Running node =
          start(reprise("ros2 " + verb + " --record-deliveries %s " + words, folder))) {
        drive();
        assertThat(node.interrupt()).as(Files.readString(node.output())).isZero();
        log = onlyLog(folder);
        assertThat(Files.readString(node.output())).contains(log.toString());
      }
      logs.put(words, log);
    }
    return log;
  }

  Path recordedGovernor(String executable) throws Exception {
    return recorded("launch", "ros2_governor governor.launch.xml executable:=" + executable);
  }

  Path recordedScenario(String executable, String scenario) throws Exception {
    return recorded("run", "tap_scenarios " + executable + " " + scenario);
  }

  /**
   * The prefix of another build of the governors.
   *
   * @param edits what to replace, in whichever source has it
   */
  Path editedGovernor(String name, Map<String, String> edits) throws Exception {
    Path source = KEPT.resolve("sources").resolve(name);
    Set<String> unused = new HashSet<>(edits.keySet());
    for (String file :
        List.of(
            "package.xml",
            "CMakeLists.txt",
            "src/governor.cpp",
            "scripts/governor.py",
            "config/governor.yaml",
            "launch/governor.launch.xml")) {
      String text = Files.readString(GOVERNOR.resolve(file));
      unused.removeIf(text::contains);
      for (Map.Entry<String, String> edit : edits.entrySet()) {
        text = text.replace(edit.getKey(), edit.getValue());
      }
      Path copy = source.resolve(file);
      if (!Files.exists(copy) || !Files.readString(copy).equals(text)) {
        Files.createDirectories(copy.getParent());
        Files.writeString(copy, text);
      }
    }
    assertThat(unused).as("edits that apply nowhere").isEmpty();
    build(source, name, KEPT.resolve(name));
    return KEPT.resolve(name);
  }

  Path turningGovernor() throws Exception {
    return editedGovernor(
        "turning", Map.of("command.twist.angular.z = ", "command.twist.angular.z = 2 * "));
  }

  /**
   * Five seconds of odometry at 20 Hz, speeding up by 0.01 m/s each time, and no /clock.
   *
   * @param isKept says which of the 101 messages it has
   */
  Path odometryBag(IntPredicate isKept) throws Exception {
    return odometryBag(isKept, _ -> false);
  }

  /**
   * @param isOnMap says which of the messages are on /map too
   */
  Path odometryBag(IntPredicate isKept, IntPredicate isOnMap) throws Exception {
    Path bag = newFolder().resolve("drive.mcap");
    Schema schema;
    try (Recording log = Recordings.open(recordedGovernor("governor"))) {
      schema =
          log.info().channels().stream()
              .filter(channel -> channel.topic().equals("/odom"))
              .findFirst()
              .orElseThrow()
              .schema();
    }
    // With empty frame names: the stamp, two strings, a pose and its covariance.
    int linearXOffset = 4 + 24 + 7 * 8 + 36 * 8;
    try (McapWriter writer =
        McapWriter.create(bag, new WriterOptions("ros2", "test", Compression.NONE, 4096))) {
      int channel = writer.addChannel("/odom", "cdr", schema, Map.of());
      int map = writer.addChannel("/map", "cdr", schema, Map.of());
      for (int index = 0; index <= 100; index++) {
        ByteBuffer cdr =
            ByteBuffer.allocate(linearXOffset + 6 * 8 + 36 * 8).order(ByteOrder.LITTLE_ENDIAN);
        cdr.put(1, (byte) 1).putInt(12, 1).putInt(20, 1).putDouble(linearXOffset, index / 100.0);
        long timeNs = BAG_START_NS + index * 50_000_000L;
        if (isOnMap.test(index)) {
          writer.write(map, index, timeNs, timeNs, MemorySegment.ofArray(cdr.array()));
        }
        if (isKept.test(index)) {
          writer.write(channel, index, timeNs, timeNs, MemorySegment.ofArray(cdr.array()));
        }
      }
      writer.finish();
    }
    return bag;
  }

  /** An exact baseline from a log's inputs. */
  Path accepted(Path log) throws Exception {
    Path baseline = newFolder().resolve("accepted.rdl.mcap");
    run(reprise("bag accept %s -o %s", log, baseline)).expect(0);
    return baseline;
  }

  /** The messages that a log has on a topic. */
  List<JsonNode> messages(Path log, String topic) throws Exception {
    String lines = run(reprise("bag cat %s --json --topics %s", log, topic)).out();
    return new ObjectMapper().readerFor(JsonNode.class).<JsonNode>readValues(lines).readAll();
  }

  static Path onlyLog(Path folder) throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      List<Path> found = files.filter(file -> file.toString().endsWith(".rdl.mcap")).toList();
      assertThat(found).hasSize(1);
      return found.getFirst();
    }
  }

  static JsonNode verdictOf(Path log) throws IOException {
    return new ObjectMapper().readTree(Path.of(log + ".verdict.json").toFile());
  }

  @Override
  public void close() throws IOException {
    lock.close();
  }

  private static String joinPaths(String first, String second) {
    return first + ":" + second;
  }

  void build(Path source, String name, Path prefix) throws Exception {
    String folder = KEPT.resolve("build").resolve(name).toString();
    run(new ProcessBuilder(
            "cmake",
            "-S",
            source.toString(),
            "-B",
            folder,
            "-DCMAKE_INSTALL_PREFIX=" + prefix,
            "-DPYTHON_INSTALL_DIR=python"))
        .expect(0);
    run(new ProcessBuilder("cmake", "--build", folder, "--target", "install")).expect(0);
  }

  /**
   * The nodes stay on loopback, and in a domain that a robot on this machine is unlikely to use.
   */
  private ProcessBuilder confined(ProcessBuilder command) {
    Map<String, String> environment = command.environment();
    environment.put("ROS_DOMAIN_ID", "87");
    if (!environment.containsKey("CYCLONEDDS_URI")) {
      environment.put("ROS_LOCALHOST_ONLY", "1");
      environment.put("ROS_AUTOMATIC_DISCOVERY_RANGE", "LOCALHOST");
    }
    // The example's own interfaces are loaded from there.
    environment.merge("LD_LIBRARY_PATH", INSTALL.resolve("lib").toString(), Ros2Fixture::joinPaths);
    environment.merge("PYTHONPATH", INSTALL.resolve("python").toString(), Ros2Fixture::joinPaths);
    environment.put("XDG_CACHE_HOME", KEPT.resolve("cache").toString());
    environment.put("ROS_LOG_DIR", scratch.resolve("ros-log").toString());
    return from(INSTALL, command.directory(scratch.toFile()));
  }
}
