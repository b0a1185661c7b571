package dev.reprise.engine.report.format;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import dev.reprise.engine.base.files.Json;
import dev.reprise.engine.base.text.Printable;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;

/** A test suite for each recording: a case for each topic, and one for the schedule. */
public final class JunitReport {
  /** What XML 1.0 cannot hold, beyond the control characters that are spelled out anyway. */
  private static final Pattern NOT_XML = Pattern.compile("[\\p{Cs}\\x{fffe}\\x{ffff}]");

  private enum Result {
    PASSED,
    FAILURE,
    ERROR,
    SKIPPED
  }

  private record Case(String name, Result result, String message, String text) {}

  private final XMLStreamWriter xml;

  private JunitReport(XMLStreamWriter xml) {
    this.xml = xml;
  }

  public static String of(JsonNode report) {
    List<Map.Entry<String, List<Case>>> suites = new ArrayList<>();
    Judged whole = new Judged("suite", report);
    if (Judged.isSuite(report) && !whole.error().isEmpty()) {
      suites.add(
          Map.entry(
              whole.name(),
              List.of(new Case("verdict", Result.ERROR, whole.summary(), whole.error()))));
    }
    Judged.in(report)
        .forEach(
            run ->
                suites.add(Map.entry(run.name().isEmpty() ? "reprise" : run.name(), cases(run))));
    StringWriter text = new StringWriter();
    try {
      new JunitReport(XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(text))
          .write(suites);
    } catch (XMLStreamException impossible) {
      throw new IllegalStateException(impossible);
    }
    return text + "\n";
  }

  private static List<Case> cases(Judged run) {
    List<Case> cases = new ArrayList<>();
    for (JsonNode failure : run.json().path("node_failures")) {
      cases.add(
          new Case(
              "node " + failure.path("node_id").asText(),
              Result.ERROR,
              run.describeFailure(failure),
              failure.path("stack_trace").asText()));
    }
    boolean finished = cases.isEmpty() && run.error().isEmpty();
    run.topics().forEach(topic -> cases.add(topic(run, topic, finished)));
    cases.add(schedule(run, finished));
    // No exit code but 0 may leave a CI server with nothing to show as failed.
    if (!run.error().isEmpty()
        || (!run.passed()
            && cases.stream()
                .noneMatch(
                    one -> one.result() == Result.FAILURE || one.result() == Result.ERROR))) {
      cases.addFirst(new Case("verdict", Result.ERROR, run.summary(), run.error()));
    }
    return cases;
  }

  private static Case topic(Judged run, JsonNode topic, boolean finished) {
    String name = topic.path("topic").asText();
    if (topic.path("passed").asBoolean()) {
      return finished
          ? new Case(
              name,
              Result.PASSED,
              "",
              run.texts("notes").stream()
                  .filter(note -> note.startsWith(name + ": "))
                  .collect(joining("\n")))
          : new Case(name, Result.SKIPPED, "the run was not judged to its end", "");
    }
    String role = run.role(topic);
    return new Case(
        name,
        Result.FAILURE,
        (role.isEmpty() ? "" : role + ": ") + run.finding(topic),
        Stream.of(
                run.violations(name).stream().map(violation -> violation.path("detail").asText()),
                Stream.of(topic.path("extent").asText()),
                run.texts("changes").stream()
                    .map(change -> "changed since the recording: " + change),
                Stream.of(run.ours().at("/commands/reproduce").asText()))
            .flatMap(Function.identity())
            .filter(line -> !line.isEmpty())
            .collect(joining("\n")));
  }

  private static Case schedule(Judged run, boolean finished) {
    JsonNode divergence = run.json().path("trace_divergence");
    if (divergence.isObject()) {
      return new Case("schedule", Result.FAILURE, divergence.path("detail").asText(), "");
    }
    return finished && run.json().path("ticks_replayed").asLong() > 0
        ? new Case("schedule", Result.PASSED, "", "")
        : new Case(
            "schedule",
            Result.SKIPPED,
            finished ? "no scheduler traces were compared" : "the run was not judged to its end",
            "");
  }

  private void write(List<Map.Entry<String, List<Case>>> suites) throws XMLStreamException {
    xml.writeStartDocument("UTF-8", "1.0");
    open(0, "testsuites", "reprise");
    counts(suites.stream().flatMap(suite -> suite.getValue().stream()).toList());
    for (Map.Entry<String, List<Case>> suite : suites) {
      open(1, "testsuite", suite.getKey());
      counts(suite.getValue());
      for (Case one : suite.getValue()) {
        write(suite.getKey(), one);
      }
      close(1);
    }
    close(0);
    xml.writeEndDocument();
  }

  private void write(String recording, Case one) throws XMLStreamException {
    open(2, "testcase", one.name());
    xml.writeAttribute("classname", line(recording));
    if (one.result() != Result.PASSED || !one.text().isEmpty()) {
      xml.writeStartElement(
          one.result() == Result.PASSED ? "system-out" : Json.spelling(one.result()));
      if (!one.message().isEmpty()) {
        xml.writeAttribute("message", line(one.message()));
      }
      // GitLab shows the text and ignores the attribute.
      String text =
          one.text().startsWith(one.message()) ? one.text() : one.message() + "\n" + one.text();
      xml.writeCharacters(text.lines().map(JunitReport::line).collect(joining("\n")));
      xml.writeEndElement();
    }
    xml.writeEndElement();
  }

  private void counts(List<Case> cases) throws XMLStreamException {
    xml.writeAttribute("tests", String.valueOf(cases.size()));
    for (Result result : List.of(Result.FAILURE, Result.ERROR, Result.SKIPPED)) {
      xml.writeAttribute(
          Json.spelling(result) + (result == Result.SKIPPED ? "" : "s"),
          String.valueOf(cases.stream().filter(one -> one.result() == result).count()));
    }
  }

  private void open(int depth, String element, String name) throws XMLStreamException {
    xml.writeCharacters("\n" + "  ".repeat(depth));
    xml.writeStartElement(element);
    xml.writeAttribute("name", line(name));
  }

  private void close(int depth) throws XMLStreamException {
    xml.writeCharacters("\n" + "  ".repeat(depth));
    xml.writeEndElement();
  }

  private static String line(String text) {
    return NOT_XML.matcher(Printable.line(text)).replaceAll("\ufffd");
  }
}
