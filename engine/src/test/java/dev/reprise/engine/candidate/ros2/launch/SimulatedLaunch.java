package dev.reprise.engine.candidate.ros2.launch;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.reprise.engine.base.RunControl;
import dev.reprise.engine.candidate.ros2.LaunchFile;
import dev.reprise.engine.candidate.ros2.ProcessOptions;
import dev.reprise.engine.candidate.ros2.TapBuild;
import dev.reprise.engine.compare.tolerance.Tolerances;
import dev.reprise.engine.compare.verdict.Verdict;
import dev.reprise.mcap.container.Frame;
import dev.reprise.mcap.container.FrameCursor;
import dev.reprise.mcap.container.FrameOrder;
import dev.reprise.mcap.container.Recording;
import dev.reprise.mcap.container.Schema;
import dev.reprise.mcap.container.mcap.Compression;
import dev.reprise.mcap.container.mcap.write.McapWriter;
import dev.reprise.mcap.container.mcap.write.WriterOptions;
import dev.reprise.mcap.container.open.Recordings;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** The tap's real core in processes that need no ROS, and a bag for them. */
final class SimulatedLaunch {
  static final long TIMEOUT_NS = TimeUnit.SECONDS.toNanos(20);

  private static final Schema INT64 =
      new Schema("std_msgs/msg/Int64", "ros2msg", "int64 data\n".getBytes(UTF_8));

  final List<String> log = new CopyOnWriteArrayList<>();
  final RunControl control = new RunControl(log::add, _ -> {});
  final Path bag;

  private final Path folder;
  private final Path library;
  private int files;

  SimulatedLaunch(Path folder) throws Exception {
    this.folder = folder;
    library = TapBuild.library();
    Path program =
        Files.copy(
            TapBuild.compile("simulated_launch.cpp", "simulated_launch", library.toString()),
            folder.resolve("ros2"),
            StandardCopyOption.COPY_ATTRIBUTES);
    Path executables = Files.createDirectories(folder.resolve("lib/simulated"));
    for (String node :
        "doubler tripler summer server merger burst listener left right".split(" ", 0)) {
      Files.createSymbolicLink(executables.resolve(node), program);
    }
    bag = writeBag();
  }

  Path newFile() {
    return folder.resolve(++files + ".mcap");
  }

  /**
   * @param nodes separated by spaces
   */
  Path record(String nodes, String change, String... skipped) {
    return record(
        nodes,
        change,
        new LaunchRequest(named(), List.of(skipped), 0, ProcessOptions.DEFAULT, TIMEOUT_NS));
  }

  Path record(String nodes, String change, LaunchRequest request) {
    Path file = newFile();
    new LaunchRecording(bag, List.of(), request)
        .writeTo(file, _ -> command(nodes, change), control);
    return file;
  }

  LaunchReplay replay(Path baseline, String nodes, String change) {
    return LaunchReplay.open(baseline, null, ProcessOptions.DEFAULT, TIMEOUT_NS, null, control)
        .startedBy(_ -> command(nodes, change));
  }

  Verdict verify(Path baseline, String nodes, String change) {
    try (LaunchReplay replay = replay(baseline, nodes, change)) {
      return replay.judge(Tolerances.NONE);
    }
  }

  /** The launch's processes that are still there. */
  List<ProcessHandle> survivors() {
    return ProcessHandle.allProcesses()
        .filter(process -> commandLineOf(process).contains(folder.toString()))
        .toList();
  }

  static LaunchFile named() {
    return new LaunchFile("simulated", "simulated.launch", List.of());
  }

  static List<Long> values(Path file, String topic) {
    List<Long> values = new ArrayList<>();
    try (Recording recording = Recordings.open(file);
        FrameCursor frames =
            recording.read(FrameOrder.FILE, channel -> channel.topic().equals(topic))) {
      for (Frame frame = frames.next(); frame != null; frame = frames.next()) {
        values.add(frame.data().get(ValueLayout.JAVA_LONG_UNALIGNED, 4));
      }
    }
    return values;
  }

  private static String commandLineOf(ProcessHandle process) {
    try {
      return new String(Files.readAllBytes(Path.of("/proc/" + process.pid() + "/cmdline")), UTF_8);
    } catch (IOException gone) {
      return "";
    }
  }

  private ProcessBuilder command(String nodes, String change) {
    List<String> words = new ArrayList<>(List.of(folder.resolve("ros2").toString(), "launch"));
    words.addAll(List.of(nodes.split(" ", 0)));
    ProcessBuilder command = new ProcessBuilder(words);
    command.environment().put("CHANGE", change);
    command.environment().put("LD_PRELOAD", library.toString());
    return command;
  }

  /** 1 to 10 on /in, a second apart; their negatives as the old /doubled; and /unused. */
  private Path writeBag() {
    Path file = newFile();
    try (McapWriter writer =
        McapWriter.create(file, new WriterOptions("ros2", "test", Compression.NONE, 4096))) {
      List<Integer> channels =
          Stream.of("/in", "/doubled", "/unused")
              .map(topic -> writer.addChannel(topic, "cdr", INT64, Map.of()))
              .toList();
      for (int index = 1; index <= 10; index++) {
        for (int channel : channels) {
          long timeNs = TimeUnit.SECONDS.toNanos(1000 + index);
          ByteBuffer cdr = ByteBuffer.allocate(12).order(ByteOrder.LITTLE_ENDIAN);
          cdr.put(1, (byte) 1).putLong(4, channel == channels.getFirst() ? index : -index);
          writer.write(channel, index, timeNs, timeNs, MemorySegment.ofArray(cdr.array()));
        }
      }
      writer.finish();
    }
    return file;
  }
}
