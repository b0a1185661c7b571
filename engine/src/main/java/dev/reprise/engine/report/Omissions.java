package dev.reprise.engine.report;

import dev.reprise.engine.compare.verdict.DiffSubject;
import dev.reprise.engine.compare.verdict.GraphSubject;
import dev.reprise.engine.compare.verdict.ProcessSubject;
import dev.reprise.engine.compare.verdict.RecordingSubject;
import dev.reprise.engine.compare.verdict.RuleResult;
import dev.reprise.engine.compare.verdict.TopicResult;
import dev.reprise.engine.compare.verdict.Verdict;
import dev.reprise.engine.recording.trace.Reserved;
import dev.reprise.mcap.container.Channel;
import dev.reprise.mcap.container.RecordingInfo;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** Everything that a verdict says nothing about. */
final class Omissions {
  private Omissions() {}

  static List<String> of(Verdict verdict, RecordingInfo baseline) {
    List<String> omissions = new ArrayList<>(verdict.subject().notes());
    Set<String> compared =
        verdict.topics().stream().map(TopicResult::topic).collect(Collectors.toSet());
    List<String> others =
        baseline.channels().stream()
            .filter(channel -> !Reserved.isReserved(channel) && baseline.frameCount(channel) > 0)
            .map(Channel::topic)
            .distinct()
            .filter(topic -> !compared.contains(topic))
            .toList();
    boolean comparesOnlyOutputs =
        switch (verdict.subject()) {
          case GraphSubject _ -> true;
          case DiffSubject _, ProcessSubject _, RecordingSubject _ -> false;
        };
    if (comparesOnlyOutputs && !others.isEmpty()) {
      omissions.add("recorded, but no output of a node that ran: " + String.join(", ", others));
    }
    for (TopicResult topic : verdict.topics()) {
      if (topic.marks().leftOutFrames() > 0) {
        omissions.add(
            topic.topic() + ": " + topic.marks().leftOutFrames() + " frame(s) outside the overlap");
      }
      if (topic.marks().unpairedFrames() > 0) {
        omissions.add(
            topic.topic() + ": " + topic.marks().unpairedFrames() + " frame(s) without a partner");
      }
      for (RuleResult rule : topic.rules()) {
        if (rule.rule().ignores()) {
          String what =
              rule.field().isEmpty()
                  ? "every field without a rule"
                  : "field '" + rule.field() + "'";
          omissions.add(topic.topic() + ": " + what + ", which the tolerances ignore");
        }
      }
    }
    if (verdict.subject() instanceof DiffSubject) {
      omissions.add("log times, publish times and attachments, which two runs never share");
    }
    return omissions;
  }
}
