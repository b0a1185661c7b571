package dev.reprise.app.cli;

import static java.util.Objects.requireNonNull;

import dev.reprise.engine.outcome.ExitCode;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "play", description = "Re-execute a recording's graph against today's code.")
final class BagPlayCommand implements Callable<ExitCode>, Judging {
  @Parameters(paramLabel = "BAG", description = "A replay-grade recording.")
  @Nullable Path bag;

  @Option(
      names = "--resim",
      required = true,
      paramLabel = "all|NODE,...",
      description = "The nodes to re-execute. Those left out are taken from the recording.")
  String nodes = "";

  @Mixin ResimOptions resim = new ResimOptions();

  @Override
  public @Nullable JudgingOptions judgingOptions() {
    return resim.judgingOptions();
  }

  @Override
  public ExitCode call() {
    List<String> ids =
        nodes.equals("all")
            ? List.of()
            : Arrays.stream(nodes.split(",", -1)).map(String::strip).toList();
    return resim.run(requireNonNull(bag), ids);
  }
}
