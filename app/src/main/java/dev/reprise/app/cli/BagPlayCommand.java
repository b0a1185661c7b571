package dev.reprise.app.cli;

import static java.util.Objects.requireNonNull;

import dev.reprise.engine.base.ExitCode;
import dev.reprise.engine.base.RepriseException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "play",
    description =
        "Publish a recording to Foxglove, Lichtblick or PlotJuggler; or, with --resim, re-execute"
            + " its graph against today's code.")
final class BagPlayCommand implements Callable<ExitCode>, Judging {
  private static final Set<String> FOR_BOTH = Set.of("--duration", "--workspace");

  @Parameters(paramLabel = "BAG", description = "The recording. For --resim, a replay-grade one.")
  @Nullable Path bag;

  @Option(
      names = "--resim",
      paramLabel = "all|NODE,...",
      description = "The nodes to re-execute. Those left out are taken from the recording.")
  @Nullable String nodes;

  @Mixin ResimOptions resim = new ResimOptions();
  @Mixin PlaybackOptions playback = new PlaybackOptions();
  @Spec @Nullable CommandSpec spec;

  @Override
  public @Nullable JudgingOptions judgingOptions() {
    return resim.judgingOptions();
  }

  @Override
  public ExitCode call() {
    if (nodes == null) {
      refuseOptionsOf(
          "resim",
          "can only go with --resim all or --resim NODE,...; without it, the recording is played"
              + " and no node runs");
      return playback.play(requireNonNull(bag), resim.durationNs, resim.workspace);
    }
    refuseOptionsOf(
        "playback",
        "cannot go with --resim, which runs as fast as it can and publishes nothing. To watch its"
            + " result, play the file that --record-out writes");
    List<String> ids =
        nodes.equals("all")
            ? List.of()
            : Arrays.stream(nodes.split(",", -1)).map(String::strip).toList();
    return resim.run(requireNonNull(bag), ids);
  }

  private void refuseOptionsOf(String mixin, String why) {
    CommandSpec command = requireNonNull(spec);
    List<String> given =
        requireNonNull(command.mixins().get(mixin)).options().stream()
            .map(OptionSpec::longestName)
            .filter(
                name ->
                    !FOR_BOTH.contains(name)
                        && command.commandLine().getParseResult().hasMatchedOption(name))
            .toList();
    if (!given.isEmpty()) {
      throw RepriseException.refused(String.join(", ", given) + " " + why);
    }
  }
}
