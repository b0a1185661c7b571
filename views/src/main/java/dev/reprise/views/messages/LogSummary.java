package dev.reprise.views.messages;

import static dev.reprise.engine.base.text.Units.count;

import dev.reprise.views.model.Inspection;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** The line that counts a log's rows, and says how the runs differ in them. */
final class LogSummary {
  private LogSummary() {}

  /**
   * @param kept how many rows the filters let through
   * @param compared whether both runs recorded a log topic
   */
  static String of(LogRead.Log read, int kept, boolean compared, Inspection inspection) {
    int all = read.rows().size();
    List<String> parts = new ArrayList<>();
    parts.add((kept == all ? "" : count(kept) + " of ") + count(all, "line"));
    Map<String, Long> marks =
        read.rows().stream()
            .filter(row -> row.presence() == Row.Presence.ONE_RUN)
            .collect(Collectors.groupingBy(Row::mark, TreeMap::new, Collectors.counting()));
    marks.forEach((mark, lines) -> parts.add(count(lines) + " " + mark));
    long changed =
        read.rows().stream().filter(row -> row.presence() == Row.Presence.OTHER_NUMBERS).count()
            / 2;
    if (changed > 0) {
      parts.add(count(changed) + " with other numbers");
    } else if (marks.isEmpty() && inspection.candidate() != null) {
      parts.add(
          compared ? "none differs" : "not compared: the runs recorded no log topic in common");
    }
    read.untilNs()
        .ifPresent(
            untilNs ->
                parts.add(
                    "listed until "
                        + inspection.time(untilNs)
                        + "; choose a higher level, or search the rest in Topics"));
    return String.join(" · ", parts);
  }
}
