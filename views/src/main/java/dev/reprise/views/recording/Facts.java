package dev.reprise.views.recording;

import static java.util.stream.Collectors.joining;

import dev.reprise.engine.base.RepriseException;
import dev.reprise.engine.base.files.Json;
import dev.reprise.engine.base.text.Seconds;
import dev.reprise.engine.inspect.RecordingSummary;
import dev.reprise.engine.inspect.RunFact;
import dev.reprise.engine.recording.trace.RecorderHealth;
import dev.reprise.engine.recording.trace.RecorderStamp;
import dev.reprise.engine.recording.trace.Reserved;
import dev.reprise.engine.recording.trace.TimeSpan;
import dev.reprise.mcap.container.Recording;
import dev.reprise.mcap.container.RecordingInfo;
import dev.reprise.mcap.schema.TypeCatalog;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Gathers a recording's overview, with what may be wrong first. */
final class Facts {
  private static final int MAX_VALUE_CHARACTERS = 2000;
  private static final int MAX_METADATA_RECORDS = 100;

  private final List<Fact> facts = new ArrayList<>();

  private Facts() {}

  /**
   * Reads the file. A part that cannot be read is reported, and costs no other part.
   *
   * @param damage what a full read of it met, if anything
   * @param changes null where nothing was re-executed from it
   */
  static List<Fact> read(
      Recording recording, @Nullable String damage, @Nullable List<String> changes) {
    Facts all = new Facts();
    RecordingInfo info = recording.info();
    String anyDamage = damage == null ? info.damage() : damage;
    all.add("File", recording.path().toString());
    all.warn("Damage", Objects.toString(anyDamage, ""));
    all.warn("Warnings", String.join("\n", info.warnings()));
    if (changes != null) {
      all.add(
          "Changed since",
          changes.isEmpty()
              ? "no change was found in code, graph or parameters"
              : String.join("\n", changes));
    }
    all.attempt(
        "Replay-grade",
        () ->
            all.summary(RecordingSummary.of(recording, TypeCatalog.builtIn()), anyDamage != null));
    all.attempt("Recorder health", () -> all.health(RecorderHealth.read(recording), info));
    all.attempt("Recorder", () -> all.stamp(RecorderStamp.read(recording)));
    all.container(info);
    return List.copyOf(all.facts);
  }

  private void summary(RecordingSummary summary, boolean damaged) {
    List<String> reasons = summary.reasonsAgainstReplay();
    if (reasons.isEmpty() && !damaged) {
      add("Replay-grade", "yes");
    } else {
      warn(
          "Replay-grade",
          "no: " + (reasons.isEmpty() ? "it is damaged" : String.join("\n", reasons)));
    }
    add("Graph", Objects.toString(summary.graphName(), ""));
    add(
        "Frames",
        String.format(
            Locale.ROOT, "%,d on %,d topic(s)", summary.frameCount(), summary.topics().size()));
    TimeSpan span = summary.span();
    if (summary.info().frameCount() > 0) {
      add(
          "Log time",
          seconds(span.startNs())
              + " to "
              + seconds(span.endNs())
              + " ("
              + seconds(span.durationNs())
              + ")");
    }
    // The recorder's health and version have rows of their own for every recording.
    summary.run().stream()
        .filter(fact -> !List.of(RunFact.HEALTH, RunFact.VERSION).contains(fact.name()))
        .forEach(
            fact ->
                keep(
                    Character.toUpperCase(fact.name().charAt(0)) + fact.name().substring(1),
                    fact.value(),
                    fact.worrying()));
  }

  private void health(RecorderHealth health, RecordingInfo info) {
    List<String> problems = health.problems(info);
    if (problems.isEmpty()) {
      add("Recorder health", health.describeNoLoss());
    } else {
      warn("Recorder health", String.join("\n", problems));
    }
  }

  private void stamp(RecorderStamp stamp) {
    if (stamp.malformed()) {
      warn("Recorder", Reserved.RECORDER + " is not a JSON object");
    } else if (stamp.json() != null) {
      add(
          "Recorder",
          stamp.json().properties().stream()
              .map(entry -> entry.getKey() + " " + Json.plain(entry.getValue()))
              .collect(joining(" · ")));
    }
    warn("Platform", stamp.platformWarning().orElse(""));
  }

  private void container(RecordingInfo info) {
    add(
        "Container",
        String.format(
            Locale.ROOT,
            "%s, %s, %,d bytes",
            info.container(),
            info.compressions().isEmpty()
                ? "uncompressed"
                : String.join(" and ", new TreeSet<>(info.compressions())),
            info.sizeBytes()));
    add("Profile", info.profile());
    add("Library", info.library());
    for (RecordingInfo.Metadata record :
        info.metadata().stream().limit(MAX_METADATA_RECORDS).toList()) {
      add(
          "Metadata",
          record.name()
              + record.values().entrySet().stream()
                  .map(pair -> "\n" + pair.getKey() + ": " + pair.getValue())
                  .collect(joining()));
    }
    if (info.metadata().size() > MAX_METADATA_RECORDS) {
      add(
          "Metadata",
          (info.metadata().size() - MAX_METADATA_RECORDS)
              + " more record(s); reprise bag info --json prints all");
    }
  }

  private void attempt(String name, Runnable part) {
    try {
      part.run();
    } catch (RuntimeException failure) {
      warn(name, "cannot be read: " + RepriseException.from(failure).getMessage());
    }
  }

  private void add(String name, String value) {
    keep(name, value, false);
  }

  private void warn(String name, String value) {
    keep(name, value, true);
  }

  private void keep(String name, String value, boolean worrying) {
    int over = value.length() - MAX_VALUE_CHARACTERS;
    if (!value.isEmpty()) {
      facts.add(
          new Fact(
              name,
              over > 0
                  ? value.substring(0, MAX_VALUE_CHARACTERS) + "… (" + over + " more characters)"
                  : value,
              worrying));
    }
  }

  private static String seconds(long unsignedNs) {
    return Seconds.ofUnsigned(unsignedNs) + " s";
  }
}
