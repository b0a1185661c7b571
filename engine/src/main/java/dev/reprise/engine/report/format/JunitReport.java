package dev.reprise.engine.report.format;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.reprise.engine.base.files.Json;
import dev.reprise.engine.base.text.Printable;
import dev.reprise.engine.report.CheckReport;
import dev.reprise.engine.report.Findings;
import dev.reprise.engine.report.Inputs;
import dev.reprise.engine.report.Report;
import dev.reprise.engine.report.ReportedTopic;
import dev.reprise.engine.report.RequirementReport;
import dev.reprise.engine.report.SuiteReport;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;

/**
 * A test suite for each recording: a case for each topic and each check, and one for the schedule.
 */
final class JunitReport {
  /** What XML 1.0 cannot hold, beyond the control characters that are spelled out anyway. */
  private static final Pattern NOT_XML = Pattern.compile("[\\p{Cs}\\x{fffe}\\x{ffff}]");

  private static final String UNFINISHED = "the run was not judged to its end";

  private enum Result {
    PASSED,
    FAILURE,
    ERROR,
    SKIPPED
  }

  private record Case(String name, Result result, String message, String text) {}

  private record TestSuite(String name, List<Case> cases, List<String> warnings) {}

  private final XMLStreamWriter xml;

  private JunitReport(XMLStreamWriter xml) {
    this.xml = xml;
  }

  static String of(Report report) {
    List<TestSuite> suites = new ArrayList<>();
    switch (report) {
      case CheckReport check ->
          suites.add(
              new TestSuite(
                  check.inputs().name().isEmpty() ? "reprise" : check.inputs().name(),
                  cases(check),
                  check.remarks().warnings()));
      case SuiteReport suite -> {
        List<Case> own = new ArrayList<>();
        if (suite.error() != null) {
          own.add(verdict(suite));
        }
        if (!suite.warnings().isEmpty()) {
          List<String> warnings = suite.warnings();
          own.add(
              new Case(
                  "untested code",
                  Result.SKIPPED,
                  warnings.getFirst(),
                  String.join("\n", warnings)));
        }
        if (!own.isEmpty()) {
          suites.add(new TestSuite("suite", own, List.of()));
        }
        suite
            .gravestFirst()
            .forEach(
                entry ->
                    suites.add(
                        new TestSuite(
                            entry.name(),
                            cases(entry.report()),
                            entry.report().remarks().warnings())));
      }
    }
    StringWriter text = new StringWriter();
    try {
      new JunitReport(XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(text))
          .write(suites);
    } catch (XMLStreamException impossible) {
      throw new IllegalStateException(impossible);
    }
    return text + "\n";
  }

  private static List<Case> cases(CheckReport report) {
    List<Case> cases = new ArrayList<>();
    for (Findings.Failure failure : report.findings().nodeFailures()) {
      cases.add(
          new Case(
              "node " + failure.nodeId(),
              Result.ERROR,
              report.describe(failure),
              failure.stackTrace()));
    }
    boolean finished = cases.isEmpty() && report.error() == null;
    report.topics().forEach(topic -> cases.add(topic(report, topic, finished)));
    report
        .compared()
        .requirements()
        .forEach(requirement -> cases.add(requirement(requirement, finished)));
    if (report.inputs().kind() != Inputs.Kind.RECORDING) {
      cases.add(schedule(report.findings(), finished));
    }
    // No exit code but 0 may leave a CI server with nothing to show as failed.
    boolean anyFailed =
        cases.stream()
            .anyMatch(one -> one.result() == Result.FAILURE || one.result() == Result.ERROR);
    if (report.error() != null || (!report.passed() && !anyFailed)) {
      cases.addFirst(verdict(report));
    }
    return cases;
  }

  private static Case verdict(Report report) {
    return new Case(
        "verdict", Result.ERROR, report.summary(), requireNonNullElse(report.error(), ""));
  }

  private static Case topic(CheckReport report, ReportedTopic topic, boolean finished) {
    if (topic.passed()) {
      return finished
          ? new Case(topic.name(), Result.PASSED, "", String.join("\n", topic.stored().notes()))
          : new Case(topic.name(), Result.SKIPPED, UNFINISHED, "");
    }
    String role = topic.roleLabel();
    return new Case(
        topic.name(),
        Result.FAILURE,
        (role.isEmpty() ? "" : role + ": ") + topic.finding(),
        Stream.of(
                topic.ofOtherNodes().stream(),
                topic.deviations().stream(),
                topic.violations().stream().map(Findings.TopicViolation::detail),
                Stream.of(topic.stored().frames().extent()),
                report.remarks().changeLines().stream(),
                Stream.of(report.origin().commands().reproduce()))
            .flatMap(Function.identity())
            .filter(line -> !line.isEmpty())
            .collect(joining("\n")));
  }

  private static Case requirement(RequirementReport requirement, boolean finished) {
    String name = "check " + requirement.name();
    if (requirement.held()) {
      return finished
          ? new Case(name, Result.PASSED, "", requirement.detail())
          : new Case(name, Result.SKIPPED, UNFINISHED, "");
    }
    return new Case(
        name, requirement.broken() ? Result.FAILURE : Result.SKIPPED, requirement.detail(), "");
  }

  private static Case schedule(Findings findings, boolean finished) {
    if (findings.schedule() != null) {
      return new Case("schedule", Result.FAILURE, findings.schedule().detail(), "");
    }
    return finished && findings.steps() > 0
        ? new Case("schedule", Result.PASSED, "", "")
        : new Case(
            "schedule",
            Result.SKIPPED,
            finished ? "no scheduler traces were compared" : UNFINISHED,
            "");
  }

  private void write(List<TestSuite> suites) throws XMLStreamException {
    xml.writeStartDocument("UTF-8", "1.0");
    open(0, "testsuites", "reprise");
    counts(suites.stream().flatMap(suite -> suite.cases().stream()).toList());
    for (TestSuite suite : suites) {
      open(1, "testsuite", suite.name());
      counts(suite.cases());
      for (Case one : suite.cases()) {
        write(suite.name(), one);
      }
      if (!suite.warnings().isEmpty()) {
        xml.writeCharacters("\n    ");
        xml.writeStartElement("system-out");
        xml.writeCharacters(
            suite.warnings().stream().map(text -> "WARNING: " + line(text)).collect(joining("\n")));
        xml.writeEndElement();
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
