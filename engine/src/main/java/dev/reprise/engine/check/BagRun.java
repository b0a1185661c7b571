package dev.reprise.engine.check;

import dev.reprise.engine.base.RepriseException;
import dev.reprise.engine.base.RunControl;
import dev.reprise.engine.base.text.Seconds;
import dev.reprise.engine.base.text.Secrets;
import dev.reprise.engine.candidate.ros2.BagFeed;
import dev.reprise.engine.candidate.ros2.Component;
import dev.reprise.engine.candidate.ros2.LaunchFile;
import dev.reprise.engine.candidate.ros2.ProcessReplay;
import dev.reprise.engine.candidate.ros2.ProcessRequest;
import dev.reprise.engine.check.revision.Base;
import dev.reprise.engine.compare.judge.ComparisonSource;
import dev.reprise.engine.runtime.GraphRun;
import dev.reprise.engine.runtime.link.RunPlan;
import dev.reprise.engine.workspace.Workspace;
import dev.reprise.engine.workspace.graph.Graph;
import dev.reprise.engine.workspace.graph.ParamOverride;
import dev.reprise.mcap.container.Recording;
import dev.reprise.mcap.container.open.Recordings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What two revisions both run on a plain bag. */
public sealed interface BagRun {
  /** Runs the base's code, and returns its recording, which is in the folder. */
  Path record(Base base, Path bag, Path folder, CheckOptions options, RunControl control);

  /** Today's code against that recording. */
  ComparisonSource open(
      Path baseline, Path bag, CheckOptions options, @Nullable Path replayFile, RunControl control);

  /** The words of its command before the options. */
  List<String> command();

  /** Those after the options. */
  List<String> operands();

  /** One of the workspace's graphs. */
  record OfGraph(String name, long seed) implements BagRun {
    /** The recording also keeps the topics that only today's graph reads. */
    @Override
    public Path record(Base base, Path bag, Path folder, CheckOptions options, RunControl control) {
      Workspace today = Workspace.resolve(options.workspace());
      Graph graph = ParamOverride.apply(options.params(), today.graph(name));
      try (Recording recording = Recordings.open(bag)) {
        recording.info().warnings().forEach(warning -> control.log("WARNING: " + warning));
        GraphRun.requireFeedable(graph, recording);
      }
      Workspace then = base.tree().workspace(today);
      if (then.graphFiles().stream().map(Workspace::stem).noneMatch(name::equals)) {
        throw RepriseException.refused(
            "the base, "
                + base.name()
                + ", has no graph '"
                + name
                + "', so there is nothing to compare with");
      }
      Path file = folder.resolve("base.mcap");
      List<String> arguments =
          new ArrayList<>(
              List.of(
                  "graph",
                  "run",
                  "--input=" + bag.toAbsolutePath(),
                  "--record=" + file,
                  "--workspace=" + then.root(),
                  "--seed=" + seed,
                  "--compression=lz4",
                  timeout(options)));
      graph.outsideTopics().forEach(topic -> arguments.add("--keep-topic=" + topic));
      if (options.durationNs() != RunPlan.UNLIMITED) {
        arguments.add("--duration=" + Seconds.text(options.durationNs()));
      }
      arguments.addAll(List.of("--", name));
      base.run(arguments, control);
      return file;
    }

    @Override
    public ComparisonSource open(
        Path baseline,
        Path bag,
        CheckOptions options,
        @Nullable Path replayFile,
        RunControl control) {
      return new GraphCheck(baseline, options).open(replayFile, control).withOtherTypes();
    }

    @Override
    public List<String> command() {
      return seed == 0
          ? List.of("graph", "diff", name)
          : List.of("graph", "diff", name, "--seed", String.valueOf(seed));
    }

    @Override
    public List<String> operands() {
      return List.of();
    }
  }

  /** A ROS 2 launch. */
  record OfLaunch(LaunchFile launch, List<String> topics, List<String> skipped) implements BagRun {
    @Override
    public Path record(Base base, Path bag, Path folder, CheckOptions options, RunControl control) {
      Path file = folder.resolve("base.mcap");
      runRos(this, base, bag, "--record=" + file, launch.words(), options, control);
      return file;
    }

    @Override
    public ComparisonSource open(
        Path baseline,
        Path bag,
        CheckOptions options,
        @Nullable Path replayFile,
        RunControl control) {
      return new LaunchCheck(baseline, launch, options)
          .open(replayFile, control)
          .withNewInputsFrom(bag, topics);
    }

    @Override
    public List<String> command() {
      return Stream.of(
              Stream.of("ros2", "launch"), each("--topics", topics), each("--skip", skipped))
          .flatMap(words -> words)
          .toList();
    }

    @Override
    public List<String> operands() {
      return Secrets.maskWords(launch.words());
    }
  }

  /**
   * One ROS 2 process.
   *
   * @param words what follows {@code ros2 run}
   * @param components as {@code --load} takes them
   */
  record OfProcess(
      List<String> words, List<String> topics, List<String> components, boolean intraProcess)
      implements BagRun {
    @Override
    public Path record(Base base, Path bag, Path folder, CheckOptions options, RunControl control) {
      runRos(this, base, bag, "--record-deliveries=" + folder, words, options, control);
      try (Stream<Path> logs = Files.list(folder)) {
        return logs.filter(file -> file.toString().endsWith(".rdl.mcap")).findFirst().orElseThrow();
      } catch (IOException failure) {
        throw RepriseException.cannot("read " + folder, failure);
      }
    }

    @Override
    public ComparisonSource open(
        Path baseline,
        Path bag,
        CheckOptions options,
        @Nullable Path replayFile,
        RunControl control) {
      List<Component> loaded =
          components.stream().map(text -> Component.parse(text, intraProcess)).toList();
      return ProcessReplay.fed(
          new ProcessRequest(
              baseline, options.process(), options.nodeTimeoutNs(), replayFile, options.params()),
          words,
          (command, folder) ->
              new BagFeed(
                  bag, topics, command, loaded, options.process(), folder, options.nodeTimeoutNs()),
          control);
    }

    @Override
    public List<String> command() {
      return Stream.of(
              Stream.of("ros2", "run"),
              each("--topics", topics),
              each("--load", components),
              intraProcess ? Stream.of("--intra-process") : Stream.<String>empty())
          .flatMap(flags -> flags)
          .toList();
    }

    @Override
    public List<String> operands() {
      return Secrets.maskWords(words);
    }
  }

  private static void runRos(
      BagRun run,
      Base base,
      Path bag,
      String output,
      List<String> words,
      CheckOptions options,
      RunControl control) {
    if (options.process().recordedParameters()) {
      throw RepriseException.refused(
          "each revision reads its own parameter files, so --recorded-parameters does not go with"
              + " --base");
    }
    base.tree().requireOwnRosPackages();
    base.run(
        Stream.of(
                run.command(),
                List.of("--input=" + bag.toAbsolutePath(), output, timeout(options)),
                options.process().flags(),
                base.tree().ownFiles(words))
            .flatMap(List::stream)
            .toList(),
        control);
  }

  private static String timeout(CheckOptions options) {
    return "--node-timeout=" + Seconds.text(options.nodeTimeoutNs());
  }

  private static Stream<String> each(String flag, List<String> values) {
    return values.stream().map(value -> flag + "=" + value);
  }
}
