package dev.reprise.engine.report.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.reprise.engine.base.ExitCode;
import dev.reprise.engine.base.files.Json;
import dev.reprise.engine.base.text.CsvWriter;
import dev.reprise.engine.compare.verdict.DifferenceRows;
import dev.reprise.engine.compare.verdict.DifferenceRows.Row;
import dev.reprise.engine.compare.verdict.DifferenceRows.Status;
import dev.reprise.engine.compare.verdict.TopicResult;
import dev.reprise.engine.compare.verdict.Verdict;
import dev.reprise.mcap.encoding.value.Bits;
import dev.reprise.mcap.schema.Primitive;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Every difference of a check, or of a suite's checks, as a table. Unlike the other forms it grows
 * with the run, so it is no part of a {@link dev.reprise.engine.report.Report}.
 */
public record CsvReport(List<Part> parts) {
  private static final List<String> COLUMNS =
      List.of("topic", "frame", "time", "field", "baseline", "candidate", "difference", "status");

  /**
   * The rows of one check.
   *
   * @param recording its name in a suite, else null
   * @param outcomes by topic
   */
  public record Part(
      @Nullable String recording,
      ExitCode exitCode,
      DifferenceRows rows,
      Map<String, Outcome> outcomes) {}

  /** What only the end of the run tells about a topic's rows. */
  public record Outcome(boolean passed, boolean judged, BitSet divergedFrames) {}

  /** It has rows only if the verdict kept them. */
  public static CsvReport of(Verdict verdict, ExitCode exitCode) {
    DifferenceRows rows = verdict.evidence().rows();
    if (rows == null) {
      return withoutRows(exitCode);
    }
    Map<String, Outcome> outcomes = new HashMap<>();
    for (TopicResult topic : verdict.topics()) {
      boolean judged =
          exitCode != ExitCode.REFUSED && !verdict.unjudged().topics().contains(topic.topic());
      outcomes.put(topic.topic(), new Outcome(topic.passed(), judged, topic.marks().diverged()));
    }
    return new CsvReport(List.of(new Part(null, exitCode, rows, outcomes)));
  }

  public static CsvReport withoutRows(ExitCode exitCode) {
    return new CsvReport(List.of(new Part(null, exitCode, new DifferenceRows(), Map.of())));
  }

  /** Its parts, as those of one recording in a suite. */
  public Stream<Part> named(String recording) {
    return parts.stream()
        .map(part -> new Part(recording, part.exitCode(), part.rows(), part.outcomes()));
  }

  public void write(OutputStream out) throws IOException {
    boolean isSuite = parts.stream().anyMatch(part -> part.recording() != null);
    try (CsvWriter csv =
        new CsvWriter(
            new BufferedWriter(new OutputStreamWriter(out, UTF_8)),
            Stream.concat(COLUMNS.stream(), Stream.ofNullable(isSuite ? "recording" : null))
                .toList())) {
      for (Part part : parts) {
        new PartWriter(csv, part).write();
      }
    }
  }

  private static final class PartWriter {
    private final CsvWriter csv;
    private final Part part;
    private boolean anyDiverged;

    PartWriter(CsvWriter csv, Part part) {
      this.csv = csv;
      this.part = part;
    }

    /** A result that the rows do not show gets a row of its own, or the table would look clean. */
    void write() throws IOException {
      part.rows().forEach(this::write);
      ExitCode code = part.exitCode();
      if (code != ExitCode.PASS && !(code == ExitCode.DATA_DIVERGED && anyDiverged)) {
        row(null, null, null, code.label(), null, null, null, "not_passed");
      }
    }

    private void write(Row row) throws IOException {
      row(
          row.topic(),
          row.frame(),
          new BigDecimal(Bits.toInteger(Primitive.UINT64, row.timeNs()), 9),
          row.field().isEmpty() ? null : row.field(),
          row.baseline(),
          row.candidate(),
          difference(row.baseline(), row.candidate()),
          status(row));
    }

    private String status(Row row) {
      Outcome outcome = part.outcomes().get(row.topic());
      Status status = row.status();
      if (status == Status.BY_TRAJECTORY) {
        boolean failed = outcome == null || outcome.divergedFrames().get((int) row.frame());
        status = failed ? Status.DIVERGED : Status.TOLERATED;
      }
      if (status == Status.DIVERGED && outcome != null && !outcome.judged()) {
        return "unjudged";
      }
      anyDiverged |=
          status != Status.TOLERATED
              && status != Status.IGNORED
              && outcome != null
              && outcome.judged()
              && !outcome.passed();
      return Json.spelling(status);
    }

    private void row(@Nullable Object... cells) throws IOException {
      if (part.recording() == null) {
        csv.row(cells);
      } else {
        @Nullable Object[] named = Arrays.copyOf(cells, cells.length + 1);
        named[cells.length] = part.recording();
        csv.row(named);
      }
    }

    /** The candidate minus the baseline, which for two integers is exact. */
    private static @Nullable Number difference(
        @Nullable Object baseline, @Nullable Object candidate) {
      if (baseline instanceof BigInteger one && candidate instanceof BigInteger other) {
        return other.subtract(one);
      }
      return baseline instanceof Number one && candidate instanceof Number other
          ? Double.valueOf(other.doubleValue() - one.doubleValue())
          : null;
    }
  }
}
