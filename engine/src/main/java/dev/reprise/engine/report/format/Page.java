package dev.reprise.engine.report.format;

import com.fasterxml.jackson.databind.JsonNode;
import dev.reprise.engine.compare.verdict.Violation;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Arranges a JSON report for the page's templates, which do all the escaping. */
final class Page {
  private static final int SHORT_COMMIT_CHARS = 10;

  private final Allowance allowance;
  private int pictured;

  Page(Allowance allowance) {
    this.allowance = allowance;
  }

  Map<String, @Nullable Object> model(JsonNode report) {
    List<Judged> runs = Judged.in(report);
    boolean suite = Judged.isSuite(report);
    Map<String, @Nullable Object> page =
        heading(
            suite
                ? new Judged(report.at("/reprise/suite/folder").asText(""), report)
                : runs.getFirst());
    page.put("suite", suite);
    List<Integer> places = IntStream.range(0, runs.size()).boxed().toList();
    Allowance.put(
        page,
        "index",
        places,
        allowance.recordings(),
        place -> {
          Map<String, @Nullable Object> row = heading(runs.get(place));
          row.put("anchor", place < allowance.detailed() ? "r" + place : "");
          return row;
        });
    Allowance.put(
        page, "runs", places, allowance.detailed(), place -> run(runs.get(place), "r" + place));
    return page;
  }

  private Map<String, @Nullable Object> heading(Judged run) {
    Map<String, @Nullable Object> model = new HashMap<>();
    model.put("name", allowance.text(run.name()));
    model.put("passed", run.passed());
    model.put("label", run.exitCode().label());
    model.put("exit_code", run.exitCode().code());
    model.put("summary", allowance.text(run.summary()));
    model.put("error", allowance.text(run.error()));
    return model;
  }

  private Map<String, @Nullable Object> run(Judged run, String anchor) {
    Map<String, @Nullable Object> model =
        allowance.clip(run.ours(), "topics", "type_attachments", "timeline", "commits", "output");
    model.putAll(heading(run));
    model.put("anchor", anchor);
    model.put("output", allowance.text(String.join("\n", run.texts("output"))));
    Allowance.put(
        model,
        "failures",
        run.json().path("node_failures").valueStream().toList(),
        allowance.items(),
        failure ->
            Map.of(
                "text",
                allowance.text(run.describeFailure(failure)),
                "stack",
                allowance.text(failure.path("stack_trace").asText())));
    Allowance.put(
        model,
        "losses",
        run.violations(Violation.WHOLE_RECORDING),
        allowance.items(),
        allowance::clip);
    model.put("schedule", schedule(run.json().path("trace_divergence")));
    List<JsonNode> failing = run.failingTopics();
    Allowance.put(
        model,
        "divergences",
        IntStream.range(0, failing.size()).boxed().toList(),
        allowance.divergences(),
        place -> divergence(run, failing.get(place), anchor + "d" + place));
    Allowance.put(
        model,
        "lanes",
        run.topics().stream().filter(topic -> topic.has("lane")).toList(),
        allowance.items(),
        topic -> lane(run, topic));
    JsonNode timeline = run.ours().path("timeline");
    model.put("ticks", Figures.ticks(timeline.path("duration_ns").asLong()));
    model.put("schedule_percent", Figures.percent(timeline.path("schedule_at")));
    Allowance.put(
        model,
        "rules",
        run.topics().stream()
            .flatMap(topic -> topic.path("rules").valueStream().map(rule -> Map.entry(topic, rule)))
            .toList(),
        allowance.items(),
        entry -> {
          Map<String, @Nullable Object> rule = allowance.clip(entry.getValue());
          rule.put("topic", allowance.text(entry.getKey().path("topic").asText()));
          rule.put("measured", !entry.getValue().path("metric").asText().equals("ignore"));
          rule.put("failed", entry.getValue().path("failed_frames").asLong() > 0);
          return rule;
        });
    Allowance.put(
        model,
        "notes",
        run.texts("notes").stream()
            .filter(note -> !run.texts("not_compared").contains(note))
            .toList(),
        allowance.items(),
        allowance::text);
    history(run.ours().path("commits"), model);
    return model;
  }

  private void history(JsonNode commits, Map<String, @Nullable Object> model) {
    model.put("recorded_at", revision(commits.path("recorded")));
    model.put("judged_at", revision(commits.path("current")));
    model.put("commits_note", allowance.text(commits.path("note").asText()));
    Allowance.put(
        model,
        "log",
        commits.path("log").valueStream().toList(),
        allowance.items(),
        entry ->
            Map.of(
                "commit",
                revision(entry),
                "subject",
                allowance.text(entry.path("subject").asText())));
  }

  private static String revision(JsonNode revision) {
    String commit = revision.path("commit").asText("");
    return commit.substring(0, Math.min(commit.length(), SHORT_COMMIT_CHARS))
        + (revision.path("modified").asBoolean() ? " with uncommitted changes" : "");
  }

  private @Nullable Object schedule(JsonNode divergence) {
    if (!divergence.isObject()) {
      return null;
    }
    return Map.of(
        "detail",
        allowance.text(divergence.path("detail").asText()),
        "rows_any",
        !divergence.path("context").isEmpty(),
        "rows",
        divergence
            .path("context")
            .valueStream()
            .limit(allowance.items())
            .map(
                row ->
                    Map.of(
                        "position", row.path("position").asLong(),
                        "here", row.path("position").equals(divergence.path("position")),
                        "recorded", fire(row.path("recorded")),
                        "replayed", fire(row.path("replayed"))))
            .toList());
  }

  private String fire(JsonNode fire) {
    return allowance.text(
        fire.isObject()
            ? fire.path("node_id").asText()
                + " in step "
                + fire.path("step")
                + ", level "
                + fire.path("global_level")
                + ", at "
                + fire.path("fire_time_ns")
                + " ns"
                + (fire.has("rank") ? ", rank " + fire.path("rank") : "")
            : "(none)");
  }

  private Map<String, @Nullable Object> divergence(Judged run, JsonNode topic, String anchor) {
    JsonNode first = topic.path("first_divergence");
    Map<String, @Nullable Object> model =
        allowance.clip(topic, "first_divergence", "lane", "rules");
    model.putAll(allowance.clip(first, "recorded", "replayed", "bytes", "curves", "pictures"));
    model.put("anchor", anchor);
    model.put("role", run.role(topic));
    model.put("downstream", run.role(topic).equals("downstream"));
    model.put("finding", allowance.text(run.finding(topic)));
    Allowance.put(
        model,
        "violations",
        run.violations(topic.path("topic").asText()),
        allowance.items(),
        allowance::clip);
    model.put(
        "hex",
        Figures.hexRows(first.path("bytes"), first.path("first_diff_byte_offset").asLong(-1)));
    model.put("has_hex", first.has("bytes"));
    Allowance.put(
        model,
        "plots",
        first.path("curves").valueStream().toList(),
        allowance.items(),
        curve ->
            Figures.plot(
                curve,
                allowance.text(curve.path("field").asText()),
                first.at("/recorded/index").asLong()));
    boolean room = !first.path("pictures").isEmpty() && pictured++ < allowance.pictured();
    Allowance.put(
        model,
        "pictures",
        first.path("pictures").valueStream().toList(),
        room ? allowance.items() : 0,
        picture ->
            Map.of(
                "caption",
                allowance.text(picture.path("caption").asText()),
                "jpeg",
                picture.path("media_type").asText().equals("image/jpeg"),
                "data",
                picture.path("data_base64").asText()));
    return model;
  }

  private Map<String, Object> lane(Judged run, JsonNode topic) {
    return Map.of(
        "topic",
        allowance.text(topic.path("topic").asText()),
        "passed",
        topic.path("passed").asBoolean(),
        "downstream",
        run.role(topic).equals("downstream"),
        "frames",
        topic.path("recorded_frames").asLong(),
        "slots",
        topic.path("lane").asText().length(),
        "marks",
        Figures.marks(topic.path("lane").asText()),
        "first_percent",
        Figures.percent(topic.at("/first_divergence/at")));
  }
}
