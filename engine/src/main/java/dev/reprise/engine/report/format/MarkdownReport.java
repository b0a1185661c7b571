package dev.reprise.engine.report.format;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import dev.reprise.engine.base.text.Printable;
import dev.reprise.engine.compare.verdict.Violation;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * A short report for a pull request or a job summary. Text from outside stands only in code spans,
 * where it can be no markup, link or mention.
 */
public final class MarkdownReport {
  private static final int RECORDINGS_DETAILED = 5;
  private static final int ITEMS_SHOWN = 5;
  private static final int ERROR_LINES_SHOWN = 15;
  private static final int LINE_CHARS = 240;

  private final List<String> lines = new ArrayList<>();

  private MarkdownReport() {}

  public static String of(JsonNode report) {
    MarkdownReport page = new MarkdownReport();
    Judged whole = new Judged("", report);
    page.paragraph(
        "### "
            + (whole.passed() ? "✅" : "❌")
            + " Reprise: "
            + whole.exitCode().label()
            + " (exit "
            + whole.exitCode().code()
            + ")");
    if (Judged.isSuite(report)) {
      page.suite(whole);
    } else {
      page.recording(Judged.in(report).getFirst());
    }
    return String.join("\n", page.lines);
  }

  private void suite(Judged whole) {
    List<Judged> runs = Judged.in(whole.json());
    List<Judged> failed = runs.stream().filter(run -> !run.passed()).toList();
    block(whole.error().lines().limit(ERROR_LINES_SHOWN).toList());
    paragraph((runs.size() - failed.size()) + " of " + runs.size() + " recording(s) passed.");
    for (Judged run : failed.stream().limit(RECORDINGS_DETAILED).toList()) {
      paragraph("#### Exit " + run.exitCode().code() + ": " + run.exitCode().label());
      recording(run);
    }
    list(
        "Also failed",
        failed.stream()
            .skip(RECORDINGS_DETAILED)
            .map(run -> code(run.name()) + ": " + run.exitCode().label())
            .toList());
    list(
        "Passed, but not byte for byte in full",
        runs.stream()
            .filter(
                run ->
                    run.passed()
                        && !(run.texts("notes").isEmpty() && run.texts("warnings").isEmpty()))
            .map(
                run ->
                    code(run.name())
                        + ": "
                        + code(
                            Stream.concat(
                                    run.texts("warnings").stream(), run.texts("notes").stream())
                                .collect(joining("; "))))
            .toList());
  }

  private void recording(Judged run) {
    String name = run.name().isEmpty() ? "" : code(run.name()) + ": ";
    if (!run.error().isEmpty()) {
      paragraph(name + "there is no verdict.");
      block(run.error().lines().limit(ERROR_LINES_SHOWN).toList());
    } else if (run.passed()) {
      paragraph(name + code(run.summary()));
    } else {
      paragraph(
          name
              + run.json().path("topics_passed").asLong()
              + " of "
              + run.json().path("topics_checked").asLong()
              + " topic(s) matched.");
    }
    list("", findings(run));
    list(
        "Changed since the recording",
        run.texts("changes").stream().map(MarkdownReport::code).toList());
    list("Warnings", run.texts("warnings").stream().map(MarkdownReport::code).toList());
    list("Left out or tolerated", run.texts("notes").stream().map(MarkdownReport::code).toList());
    String reproduce = run.ours().at("/commands/reproduce").asText();
    String accept = run.ours().at("/commands/accept").asText();
    if (!run.passed() && !reproduce.isEmpty()) {
      paragraph(
          accept.isEmpty() ? "To reproduce:" : "To reproduce, and to accept it if it is intended:");
      block(accept.isEmpty() ? List.of(reproduce) : List.of(reproduce, accept));
    }
  }

  private static List<String> findings(Judged run) {
    List<String> findings = new ArrayList<>();
    run.json()
        .path("node_failures")
        .forEach(failure -> findings.add("**failure** " + code(run.describeFailure(failure))));
    if (run.json().hasNonNull("trace_divergence")) {
      findings.add("**schedule** " + code(run.json().at("/trace_divergence/detail").asText()));
    }
    for (JsonNode topic : run.failingTopics()) {
      String role = run.role(topic);
      findings.add(
          (role.equals("cause") ? "**cause**" : role)
              + (role.isEmpty() ? "" : " ")
              + code(topic.path("topic").asText())
              + " "
              + code(run.finding(topic)));
    }
    run.violations(Violation.WHOLE_RECORDING)
        .forEach(violation -> findings.add(code(violation.path("detail").asText())));
    return findings;
  }

  private void paragraph(String markdown) {
    lines.add(markdown);
    lines.add("");
  }

  private void list(String heading, List<String> items) {
    if (items.isEmpty()) {
      return;
    }
    if (!heading.isEmpty()) {
      paragraph(heading + ":");
    }
    items.stream().limit(ITEMS_SHOWN).forEach(item -> lines.add("- " + item));
    if (items.size() > ITEMS_SHOWN) {
      lines.add("- and " + (items.size() - ITEMS_SHOWN) + " more");
    }
    lines.add("");
  }

  private void block(List<String> text) {
    if (!text.isEmpty()) {
      String body =
          text.stream()
              .map(line -> Printable.cut(Printable.line(line), 4 * LINE_CHARS))
              .collect(joining("\n"));
      String fence = fenceAround(body, "```");
      paragraph(fence + "\n" + body + "\n" + fence);
    }
  }

  private static String code(String text) {
    String line = Printable.cut(Printable.line(text), LINE_CHARS);
    String fence = fenceAround(line, "`");
    return fence.length() == 1 && !line.isBlank()
        ? fence + line + fence
        : fence + " " + line + " " + fence;
  }

  private static String fenceAround(String text, String shortest) {
    return Stream.iterate(shortest, fence -> fence + "`")
        .filter(fence -> !text.contains(fence))
        .findFirst()
        .orElseThrow();
  }
}
