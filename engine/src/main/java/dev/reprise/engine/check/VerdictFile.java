package dev.reprise.engine.check;

import com.fasterxml.jackson.databind.JsonNode;
import dev.reprise.engine.base.RepriseException;
import dev.reprise.engine.base.RunControl;
import dev.reprise.engine.base.files.Json;
import dev.reprise.engine.base.files.OutputFiles;
import dev.reprise.engine.candidate.ros2.ProcessCommand;
import dev.reprise.engine.recording.delivery.DeliveryLog;
import dev.reprise.engine.report.CheckReport;
import dev.reprise.engine.report.DeliveryVerdict;
import dev.reprise.mcap.container.Recording;
import dev.reprise.mcap.container.RecordingException;
import dev.reprise.mcap.container.open.Recordings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.function.Supplier;

/**
 * Keeps the verdict beside a delivery log true: `running` from the start of a replay, and then its
 * result.
 */
record VerdictFile(Path log, RunControl control) {
  CheckResult around(ProcessCommand command, Supplier<CheckResult> replay) {
    boolean isOwnProcess = isOwnProcess(command);
    if (isOwnProcess && !write(DeliveryVerdict.running(log))) {
      return replay.get();
    }
    CheckResult result = replay.get();
    CheckReport report = result.checkReport();
    if (isOwnProcess || !isNewerThanThisProcess()) {
      boolean _ = write(DeliveryVerdict.of(log, report));
    }
    return new CheckResult(
        result.exitCode(),
        result.summary(),
        result.lines(),
        result.caveats(),
        result.error(),
        () -> report,
        result.table(),
        result.code());
  }

  /**
   * A launch file hands the variable to all its processes, and the refusal of another must not
   * replace the verdict.
   */
  private boolean isOwnProcess(ProcessCommand command) {
    if (!command.isDirect()) {
      return true;
    }
    try (Recording recording = Recordings.open(log)) {
      return command.mayBe(DeliveryLog.of(recording).process());
    } catch (RepriseException | RecordingException refusedAgainByTheReplay) {
      return true;
    }
  }

  private boolean isNewerThanThisProcess() {
    Instant written = Instant.ofEpochMilli(DeliveryVerdict.beside(log).toFile().lastModified());
    return ProcessHandle.current().info().startInstant().map(written::isAfter).orElse(false);
  }

  private boolean write(JsonNode verdict) {
    Path file = DeliveryVerdict.beside(log);
    try {
      OutputFiles.replace(file, Json.prettyBytes(verdict));
      return true;
    } catch (IOException failure) {
      control.log(
          (Files.exists(file) ? "WARNING: " + file + " is of an earlier replay: " : "NOTE: ")
              + RepriseException.cannot("write the verdict beside the log", failure).getMessage());
      return false;
    }
  }
}
