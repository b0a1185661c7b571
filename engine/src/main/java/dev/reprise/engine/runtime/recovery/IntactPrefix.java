package dev.reprise.engine.runtime.recovery;

import dev.reprise.engine.base.RepriseException;
import dev.reprise.engine.base.RunControl;
import dev.reprise.engine.base.files.Json;
import dev.reprise.engine.recording.trace.RecorderHealth;
import dev.reprise.engine.recording.trace.Reserved;
import dev.reprise.engine.recording.trace.TraceCheck;
import dev.reprise.engine.recording.trace.TraceNames;
import dev.reprise.engine.recording.trace.TraceRecord;
import dev.reprise.mcap.container.Frame;
import dev.reprise.mcap.container.FrameCursor;
import dev.reprise.mcap.container.FrameOrder;
import dev.reprise.mcap.container.Recording;
import dev.reprise.mcap.container.RecordingInfo;
import dev.reprise.mcap.container.io.DamageException;
import java.util.Optional;

/**
 * How much of a recording can be trusted, from its start in file order.
 *
 * @param records how many of its frames, reserved ones included
 * @param steps how many whole steps they make; 0 where Reprise did not record it
 */
record IntactPrefix(long records, long steps, Recovery.Ending ending) {

  /** Whether Reprise wrote it step by step, with or without a trace. */
  static boolean hasSteps(RecordingInfo info) {
    return Reserved.isByReprise(info)
        || (info.library().equals("reprise") && info.hasAttachment(Reserved.LIVE_RUN));
  }

  /** A step counts as whole only once the next has begun, or the recording has ended in order. */
  static IntactPrefix of(Recording recording, RunControl control) {
    RecordingInfo info = recording.info();
    boolean stepped = hasSteps(info);
    TraceCheck check =
        Reserved.isByReprise(info) ? new TraceCheck(TraceNames.read(recording)) : null;
    long firstLossNs = stepped ? firstLossNs(recording) : Long.MAX_VALUE;
    long records = 0;
    long stepsBegun = 0;
    long beforeStep = 0;
    long clockNs = 0;
    try (FrameCursor frames = recording.readAll(FrameOrder.FILE)) {
      for (Frame frame = frames.next(); frame != null; frame = frames.next()) {
        control.checkNotCancelled();
        boolean isTrace = Reserved.isTrace(frame.channel());
        if ((stepped && frame.logTimeNs() >= firstLossNs)
            || (check != null
                && isTrace
                && check.problem(TraceRecord.decode(frame.data())) != null)) {
          return new IntactPrefix(beforeStep, Math.max(0, stepsBegun - 1), Recovery.Ending.LOSS);
        }
        boolean beginsStep =
            check != null
                ? isTrace && TraceRecord.isBoundary(frame.data())
                : stepped && (records == 0 || frame.logTimeNs() != clockNs);
        if (beginsStep) {
          stepsBegun++;
          beforeStep = records;
          clockNs = frame.logTimeNs();
        }
        records++;
      }
    } catch (DamageException damage) {
      if (info.damage() == null && records == info.frameCount()) {
        throw RepriseException.refused(
            recording.path()
                + " cannot be recovered: it fails a check that covers all of it, so no part of it"
                + " is known to be sound. Restore it from a sound copy, or record it again");
      }
      return stepped
          ? new IntactPrefix(beforeStep, Math.max(0, stepsBegun - 1), Recovery.Ending.DAMAGE)
          : new IntactPrefix(records, 0, Recovery.Ending.DAMAGE);
    }
    return firstLossNs == Long.MAX_VALUE
        ? new IntactPrefix(records, stepsBegun, Recovery.Ending.WHOLE)
        : new IntactPrefix(beforeStep, Math.max(0, stepsBegun - 1), Recovery.Ending.LOSS);
  }

  /** Empty if it is absent or damaged. */
  static Optional<byte[]> attachment(Recording recording, String name) {
    try {
      return recording.attachment(name);
    } catch (DamageException damaged) {
      return Optional.empty();
    }
  }

  /** The time of the first lost step. The recorder's final report is used if there is one. */
  private static long firstLossNs(Recording recording) {
    return attachment(recording, Reserved.HEALTH)
        .or(() -> attachment(recording, Reserved.FIRST_LOSS))
        .flatMap(Json::parseObject)
        .map(json -> json.path(RecorderHealth.FIRST_LOSS).asLong(Long.MAX_VALUE))
        .orElse(Long.MAX_VALUE);
  }
}
