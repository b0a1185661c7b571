package dev.reprise.views.graph;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.reprise.engine.compare.judge.SinglePair;
import dev.reprise.engine.compare.verdict.Divergence;
import dev.reprise.engine.compare.verdict.Evidence;
import dev.reprise.engine.compare.verdict.FrameMarks;
import dev.reprise.engine.compare.verdict.TopicResult;
import dev.reprise.engine.compare.verdict.Unjudged;
import dev.reprise.engine.compare.verdict.Verdict;
import dev.reprise.engine.recording.trace.Reserved;
import dev.reprise.engine.recording.trace.TraceRecord;
import dev.reprise.mcap.container.mcap.write.McapWriter;
import dev.reprise.views.model.Candidate;
import dev.reprise.views.model.Inspection;
import dev.reprise.views.model.Runs;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** A run of three steps in which node a reads /in and writes /a, which node b reads. */
final class Pipeline {
  private static final String GRAPH =
      """
      prefix: p
      nodes:
        - {id: a, type: a, inputs: [{name: i, source: /in}], outputs: [{name: o, schema: T, topic: /a}]}
        - {id: b, type: b, inputs: [{name: i, source: /a}], outputs: [{name: o, schema: T, topic: /b}]}
      """;

  private Pipeline() {}

  static void write(McapWriter writer) {
    writer.attach(Reserved.GRAPH, "", 0, GRAPH.getBytes(UTF_8));
    writer.attach(
        Reserved.traceManifest(0),
        "",
        0,
        "{\"node_ids\":[\"a\",\"b\"],\"inputs\":{\"a\":[\"i\"],\"b\":[\"i\"]}}".getBytes(UTF_8));
    List.of("/in", "/a", "/b").forEach(topic -> Runs.topic(writer, topic, 10, 20, 30));
    int trace = writer.addChannel(Reserved.TRACE, "raw", null, Map.of());
    for (int step = 0; step < 3; step++) {
      long timeNs = 10L * (step + 1);
      List<TraceRecord> records =
          new ArrayList<>(List.of(new TraceRecord.Boundary(step, timeNs, 0)));
      for (int node = 0; node < 2; node++) {
        records.add(
            new TraceRecord.Read(
                step, step, 1, 0, node, 0, TraceRecord.Read.ROLE_BODY, TraceRecord.Read.SERVED, 0));
        records.add(new TraceRecord.Fire(step, timeNs, 0, node, node, 0, false));
      }
      records.forEach(
          record -> writer.write(trace, 0, timeNs, timeNs, MemorySegment.ofArray(record.encode())));
    }
  }

  /** Frame 1 of /a is the cause, and frames 1 and 2 of /b are downstream of it. */
  static void judge(Inspection inspection, Runs runs) throws IOException {
    TopicResult b =
        Runs.result("/b", 3, 1, new FrameMarks(Runs.bits(1, 2), Runs.bits(), Runs.bits()));
    Divergence first =
        new Divergence(
            "/b",
            b.first().baseline(),
            b.first().candidate(),
            List.of("/a"),
            0,
            List.of(),
            "differs");
    inspection.showCandidate(Candidate.of(runs.of(Pipeline::write)));
    Verdict stepless =
        Runs.verdict(
            Runs.diverged("/a", 3, 1),
            new TopicResult(
                "/b",
                3,
                3,
                b.violations(),
                first,
                List.of(),
                1,
                b.marks(),
                b.fields(),
                List.of(),
                false));
    inspection.showVerdict(
        new Verdict(
            stepless.subject(),
            3,
            stepless.topics(),
            List.of(),
            null,
            stepless.readLog(),
            List.of(),
            List.of(),
            "",
            SinglePair.EXACT,
            Evidence.NONE,
            Unjudged.NOTHING,
            List.of()));
  }
}
