package dev.reprise.engine.report;

import dev.reprise.engine.text.Shell;
import dev.reprise.engine.verdict.SecondRecording;
import dev.reprise.engine.verdict.Subject;
import dev.reprise.engine.verdict.Verdict;
import dev.reprise.engine.verdict.Violation;
import java.util.ArrayList;
import java.util.List;

/** What to do about a failing verdict. */
final class Advice {
  private Advice() {}

  static List<String> lines(Verdict verdict) {
    Subject subject = verdict.subject();
    SecondRecording second = subject.second();
    List<String> lines = new ArrayList<>();
    if (!subject.nodeFailures().isEmpty()) {
      return lines;
    }
    if (second != null) {
      if (verdict.topics().stream()
          .anyMatch(
              topic ->
                  topic.pairedFrames() > 0
                      && topic.violations().stream().anyMatch(Violation::isAboutUnpairedFrames))) {
        lines.add("Unpaired frames: " + second.pairingAdvice());
      }
      if (verdict.topics().stream()
          .anyMatch(topic -> topic.recordedFrames() == 0 || topic.replayedFrames() == 0)) {
        lines.add(
            "Topics that only one run has: --map OLD=NEW joins renamed ones, and --exclude TOPIC"
                + " leaves one out");
      }
    } else if (verdict.schedule() != null || !verdict.divergences().isEmpty()) {
      lines.add(
          "If this is intended, make it the baseline: reprise bag accept "
              + Shell.quote(subject.baseline())
              + " -o NEW.mcap");
    }
    return lines;
  }
}
