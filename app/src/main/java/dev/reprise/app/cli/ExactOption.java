package dev.reprise.app.cli;

import dev.reprise.app.terminal.Terminal;
import dev.reprise.engine.base.RepriseException;
import dev.reprise.engine.base.text.Printable;
import dev.reprise.engine.compare.tolerance.NearbyTolerances;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Chooses the tolerances by which one recording is replayed. */
final class ExactOption {
  @Option(
      names = NearbyTolerances.EXACT,
      description = "Judge byte for byte, without the recording's own NAME.tolerance.yaml.")
  boolean given;

  /**
   * The file that the user named, else the recording's own, else null. It prints what the user
   * could not tell from the command line.
   */
  @Nullable Path toleranceFor(Path recording, @Nullable Path named) {
    refuseWith(named);
    Path file = named != null || given ? named : NearbyTolerances.own(recording);
    NearbyTolerances.note(recording, file)
        .ifPresent(note -> Terminal.say("NOTE: " + Printable.line(note)));
    return file;
  }

  void refuseWith(@Nullable Path named) {
    if (given && named != null) {
      throw RepriseException.refused(
          "--exact judges with no tolerances, so it does not go with --tolerance");
    }
  }
}
