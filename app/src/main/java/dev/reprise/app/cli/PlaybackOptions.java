package dev.reprise.app.cli;

import dev.reprise.app.terminal.Terminal;
import dev.reprise.engine.base.ExitCode;
import dev.reprise.engine.base.RunControl;
import dev.reprise.engine.live.foxglove.Endpoint;
import dev.reprise.engine.live.foxglove.Playback;
import dev.reprise.engine.runtime.link.Interrupts;
import dev.reprise.mcap.container.Recording;
import dev.reprise.mcap.container.open.Recordings;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Option;

/** What {@code bag play} takes only without {@code --resim}. */
final class PlaybackOptions {
  @Option(names = "--rate", paramLabel = "N", description = "Play N times as fast. Default: 1.")
  double rate = 1;

  @Option(names = "--loop", description = "Start again at the end, until Ctrl+C.")
  boolean loops;

  @Option(
      names = "--topics",
      split = ",",
      paramLabel = "TOPIC",
      description = "Play only these topics; * matches within a name and ** across names.")
  List<String> topics = new ArrayList<>();

  @Option(
      names = "--start-offset",
      paramLabel = "S",
      converter = SecondsConverter.class,
      description = "Play from S seconds into the recording.")
  long startOffsetNs;

  @Option(
      names = "--address",
      paramLabel = "[HOST:]PORT",
      description =
          "Where to listen. Default: "
              + Endpoint.DEFAULT_ADDRESS
              + ". Port 0 takes any that is free.")
  String address = Endpoint.DEFAULT_ADDRESS;

  @Option(names = "--allow-origin", paramLabel = "ORIGIN", description = LiveOptions.ALLOW_ORIGIN)
  List<String> origins = new ArrayList<>();

  @Option(
      names = "--no-wait",
      description = "Play at once, rather than when a client first subscribes.")
  boolean startsAtOnce;

  ExitCode play(Path bag, long durationNs, WorkspaceOption workspace) {
    Playback playback = new Playback(topics, rate, loops, startOffsetNs, durationNs, !startsAtOnce);
    Endpoint endpoint = Endpoint.of(address, origins);
    try (Recording recording = Recordings.open(bag)) {
      RunControl control = Terminal.control();
      Interrupts.handle(() -> Terminal.abandon(control::stop));
      long frames = playback.play(recording, workspace.types(), endpoint, control, Terminal::data);
      Terminal.say("played " + frames + " frame(s)");
      return ExitCode.PASS;
    }
  }
}
