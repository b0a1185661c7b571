package dev.reprise.app.cli;

import static java.util.Objects.requireNonNull;

import dev.reprise.app.terminal.Terminal;
import dev.reprise.engine.base.ExitCode;
import dev.reprise.engine.base.text.Seconds;
import dev.reprise.engine.recording.delivery.DeliveryLog;
import dev.reprise.engine.runtime.recovery.Recovery;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "recover",
    description = "Copy a killed or cut recording into a whole one, up to its last complete step.")
final class BagRecoverCommand implements Callable<ExitCode> {
  @Parameters(paramLabel = "BAG", description = "The recording, which is not changed.")
  @Nullable Path bag;

  @Option(
      names = {"-o", "--output"},
      required = true,
      paramLabel = "FILE",
      description = "The new MCAP recording.")
  @Nullable Path output;

  @Override
  public ExitCode call() {
    Recovery.Result result =
        Recovery.recover(
            requireNonNull(bag), requireNonNull(output), Terminal.cancellableControl());
    String leftOut =
        result.framesLeftOut() == 0
            ? ""
            : result.framesLeftOut() + " frame(s) that " + bag + " lists, and ";
    Terminal.say(
        switch (result.ending()) {
          case WHOLE -> "lost: nothing, since " + bag + " is whole";
          case DAMAGE ->
              "lost: "
                  + leftOut
                  + "whatever lay past the cut or damage"
                  + (result.steps() > 0
                      ? ". The last step that was begun may be incomplete, and is left out"
                      : "");
          case LOSS ->
              "lost: " + leftOut + "all from the last step before the recorder first lost one";
        });
    result.attachmentsLeftOut().forEach(name -> Terminal.say("lost: the attachment " + name));
    if (result.traceLeftOut()) {
      Terminal.say(
          "lost: the scheduler trace, which may name lost frames, so the copy cannot be replayed");
    }
    if (DeliveryLog.isAt(output)) {
      Ros2Command.announce(output);
      return ExitCode.PASS;
    }
    Terminal.say(
        "kept "
            + (result.steps() > 0 ? result.steps() + " whole step(s) with " : "")
            + "%d frame(s) over %s s in:"
                .formatted(result.frames(), Seconds.text(result.spanNs())));
    Terminal.data(output.toString());
    return ExitCode.PASS;
  }
}
