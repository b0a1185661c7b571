package dev.reprise.engine.report;

import dev.reprise.engine.base.files.Json;
import dev.reprise.engine.base.text.Decimals;
import dev.reprise.engine.base.text.Seconds;
import dev.reprise.engine.compare.requirement.Requirement;
import dev.reprise.engine.compare.requirement.RequirementResult;
import dev.reprise.engine.compare.requirement.RequirementResult.Status;
import dev.reprise.engine.compare.verdict.Verdict;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * What a report stores of one of the tolerance file's checks. Times are seconds since the
 * candidate's first frame.
 *
 * @param atSeconds when it first broke, or else where its margin is least; null unless it was
 *     decided
 * @param margin the least; null where it is not finite
 * @param undecidedFromSeconds since when a {@code then} was still awaited as the run ended
 * @param detail all that in a sentence
 */
public record RequirementReport(
    String name,
    Status status,
    List<String> topics,
    @Nullable Double atSeconds,
    @Nullable Double margin,
    @Nullable Double undecidedFromSeconds,
    String detail) {
  public static List<RequirementReport> all(Verdict verdict) {
    return verdict.requirements().stream().map(RequirementReport::of).toList();
  }

  private static RequirementReport of(RequirementResult result) {
    OptionalLong undecidedNs = result.undecidedFromNs();
    return new RequirementReport(
        result.requirement().name(),
        result.status(),
        result.topics(),
        result.status().isDecided() ? Double.valueOf(Seconds.text(result.atNs())) : null,
        Json.finite(result.margin()),
        undecidedNs.isPresent() ? Double.valueOf(Seconds.text(undecidedNs.getAsLong())) : null,
        describe(result));
  }

  public boolean broken() {
    return status == Status.BROKEN;
  }

  public boolean held() {
    return status == Status.HELD;
  }

  /** A sentence for each requirement that the run left open, wholly or at its end. */
  static List<String> caveats(Verdict verdict) {
    List<String> caveats = new ArrayList<>();
    for (RequirementResult result : verdict.requirements()) {
      if (!result.status().isDecided()) {
        caveats.add(describe(result));
      } else if (result.undecidedFromNs().isPresent()) {
        caveats.add(named(result) + cutShort(result));
      }
    }
    return caveats;
  }

  static String describe(RequirementResult result) {
    String at = " at " + Seconds.brief(result.atNs()) + " s";
    return named(result)
        + switch (result.status()) {
          case HELD ->
              "held"
                  + (Double.isFinite(result.margin())
                      ? "; its least margin is " + margin(result) + at
                      : "");
          case BROKEN ->
              "is broken"
                  + at
                  + ": "
                  + how(result.requirement())
                  + (Double.isFinite(result.margin())
                      ? "; its least margin is " + margin(result)
                      : "; a signal is NaN, infinite or absent");
          case UNDECIDED -> cutShort(result);
          case NEVER_TRIGGERED -> "is undecided: its `when` never held";
          case NO_DATA ->
              "is undecided: not all that it reads arrived on "
                  + String.join(", ", result.topics());
        };
  }

  private static String named(RequirementResult result) {
    return "check '" + result.requirement().name() + "' ";
  }

  private static String cutShort(RequirementResult result) {
    return "is undecided from "
        + Seconds.brief(result.undecidedFromNs().orElseThrow())
        + " s on: the run ends before its deadline";
  }

  private static String how(Requirement requirement) {
    return switch (requirement) {
      case Requirement.Always _ -> "its condition does not hold";
      case Requirement.Response response ->
          "`when` holds, and `then` does not follow within "
              + Seconds.text(response.withinNs())
              + " s";
      case Requirement.MaxGap gap ->
          gap.topic() + " falls silent for more than " + Seconds.text(gap.gapNs()) + " s";
    };
  }

  private static String margin(RequirementResult result) {
    return Decimals.rounded(result.margin())
        + (result.requirement() instanceof Requirement.MaxGap ? " s" : "");
  }
}
