package dev.reprise.app.cli;

import static java.util.Objects.requireNonNull;

import dev.reprise.app.terminal.Terminal;
import dev.reprise.engine.base.ExitCode;
import dev.reprise.engine.base.RepriseException;
import dev.reprise.engine.inspect.FramePrinter;
import dev.reprise.engine.recording.trace.TopicPattern;
import dev.reprise.mcap.container.Channel;
import dev.reprise.mcap.container.Frame;
import dev.reprise.mcap.container.FrameCursor;
import dev.reprise.mcap.container.FrameOrder;
import dev.reprise.mcap.container.Recording;
import dev.reprise.mcap.container.open.Recordings;
import dev.reprise.mcap.encoding.Decoders;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "cat", description = "Print a recording's messages in log-time order.")
final class BagCatCommand implements Callable<ExitCode> {
  @Parameters(paramLabel = "BAG", description = "The recording.")
  @Nullable Path bag;

  @Option(
      names = "--topics",
      split = ",",
      paramLabel = "TOPIC",
      description =
          "Only these topics; * matches within a name and ** across names. Default: all but the"
              + " reserved ones.")
  List<String> topics = new ArrayList<>();

  @Option(names = "--json", description = "Print one JSON object a line, with arrays whole.")
  boolean json;

  @Option(
      names = "--raw",
      description = "With --json: print the bytes, in base64, in place of the fields.")
  boolean raw;

  @Mixin WorkspaceOption workspace = new WorkspaceOption();

  @Override
  public ExitCode call() {
    if (raw && !json) {
      throw RepriseException.refused("--raw needs --json");
    }
    try (Recording recording = Recordings.open(requireNonNull(bag))) {
      recording.info().warnings().forEach(warning -> Terminal.say("WARNING: " + warning));
      Set<String> chosen = TopicPattern.select(topics, recording);
      Predicate<Channel> wanted = channel -> chosen.contains(channel.topic());
      FramePrinter.Style style =
          json
              ? (raw ? FramePrinter.Style.RAW_JSON : FramePrinter.Style.JSON)
              : FramePrinter.Style.TEXT;
      try (FrameCursor frames =
              topics.isEmpty()
                  ? recording.readAll(FrameOrder.LOG_TIME)
                  : recording.read(FrameOrder.LOG_TIME, wanted);
          FramePrinter printer =
              new FramePrinter(
                  Terminal.rawData(),
                  Decoders.of(recording, workspace.types()),
                  style,
                  Terminal::say)) {
        for (Frame frame = frames.next(); frame != null; frame = frames.next()) {
          if (wanted.test(frame.channel())) {
            printer.print(frame);
          }
        }
      } catch (IOException cannotWrite) {
        // Execution reports a failed write to standard output, as it does for every command.
      }
      return ExitCode.PASS;
    }
  }
}
