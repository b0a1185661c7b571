package dev.reprise.engine.report;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.reprise.engine.base.files.Json;
import dev.reprise.engine.compare.pair.Side;
import dev.reprise.engine.compare.verdict.Role;
import dev.reprise.engine.compare.verdict.Violation;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** A topic of a report together with its violations, which the JSON keeps apart. */
public record ReportedTopic(TopicReport stored, List<Findings.TopicViolation> violations) {
  public String name() {
    return stored.name();
  }

  public boolean passed() {
    return violations.isEmpty() && stored.passed();
  }

  public Optional<FirstDivergence> first() {
    return Optional.ofNullable(stored.first());
  }

  public Optional<OverRun> overRun() {
    return Optional.ofNullable(stored.overRun());
  }

  public Optional<StoredFrame> frame(Side side) {
    return first().map(first -> first.frame(side));
  }

  public Role role() {
    return first().map(FirstDivergence::role).orElse(Role.UNKNOWN);
  }

  /** Whether state that was not restored may explain how it differs. */
  public boolean unjudged() {
    return first().filter(FirstDivergence::unjudged).isPresent();
  }

  /** "cause", "downstream", "not judged", or empty where no trace shows which. */
  public String roleLabel() {
    if (unjudged()) {
      return "not judged";
    }
    return role() == Role.UNKNOWN ? "" : Json.spelling(role());
  }

  /** Its violations of one kind. */
  public <T extends Violation> Stream<T> violations(Class<T> kind) {
    return violations.stream()
        .map(Findings.TopicViolation::violation)
        .filter(kind::isInstance)
        .map(kind::cast);
  }

  /**
   * That run's frame at the first divergence. Where the report names none, the baseline frame that
   * a violation points at.
   */
  public OptionalLong index(Side side) {
    LongStream indexes =
        side == Side.CANDIDATE
                || frame(Side.BASELINE).isPresent()
                || frame(Side.CANDIDATE).isPresent()
            ? frame(side).stream().mapToLong(StoredFrame::index)
            : violations(Violation.class).flatMapToLong(found -> found.baselineFrame().stream());
    return indexes.filter(index -> index >= 0).findFirst();
  }

  /** The frame, step and node, as far as they are known; or empty. */
  public String where() {
    return first()
        .map(FirstDivergence::where)
        .orElseGet(
            () ->
                index(Side.BASELINE).stream()
                    .mapToObj(index -> "frame " + index)
                    .collect(joining()));
  }

  /** Whether only one run has the frame that the report names. */
  public boolean isUnpaired() {
    return (frame(Side.BASELINE).isEmpty() || frame(Side.CANDIDATE).isEmpty())
        && violations(Violation.Unpaired.class).findAny().isPresent();
  }

  /** What is wrong with it, in a line. */
  public String finding() {
    return first()
        .map(first -> first.where() + ": " + first.detail())
        .orElseGet(
            () -> violations.stream().map(Findings.TopicViolation::detail).collect(joining("; ")));
  }

  /** This, and then one for each further node that is a cause on the topic. */
  public Stream<ReportedTopic> perCause() {
    return Stream.concat(
        Stream.of(this),
        stored.ofOtherNodes().stream()
            .filter(other -> other.role() == Role.CAUSE)
            .map(other -> new ReportedTopic(TopicReport.failed(name(), other), List.of())));
  }

  /** How each further node that writes it first diverges, a line each. */
  public List<String> ofOtherNodes() {
    return stored.ofOtherNodes().stream()
        .map(
            other ->
                (other.describeRole().isEmpty()
                        ? "also"
                        : "also " + (other.role() == Role.CAUSE ? "a " : "") + other.describeRole())
                    + " at "
                    + other.where()
                    + ": "
                    + other.detail())
        .toList();
  }

  /** All that says more than its first divergence and its counts do, in words. */
  public List<String> furtherViolations() {
    return Stream.concat(
            ofOtherNodes().stream(),
            violations.stream()
                .filter(found -> !isSaidAlready(found.violation()))
                .map(Findings.TopicViolation::detail))
        .toList();
  }

  private boolean isSaidAlready(Violation violation) {
    return stored.counts() != null
        && stored.first() != null
        && (violation instanceof Violation.Unpaired
            || ((violation instanceof Violation.ByteMismatch
                    || violation instanceof Violation.StepMismatch)
                && violation.baselineFrame().equals(index(Side.BASELINE))));
  }

  /** How it differs over the run, by what its fields mean. */
  public List<String> deviations() {
    return DeviationText.lines(stored);
  }

  /** The failing fields and the bytes around the first, for where the frames are not at hand. */
  public List<String> valuesInWords() {
    return Stream.concat(
            fields()
                .map(
                    field ->
                        field.path()
                            + ": "
                            + field.shownBaseline()
                            + " → "
                            + field.shownCandidate()),
            first().map(FirstDivergence::bytes).stream()
                .map(
                    bytes ->
                        "from byte %d: %s → %s"
                            .formatted(
                                bytes.offset(),
                                requireNonNullElse(bytes.baselineHex(), ""),
                                requireNonNullElse(bytes.candidateHex(), ""))))
        .toList();
  }

  /** Those that fail at the first divergence. */
  public Stream<FirstDivergence.Field> fields() {
    return first().stream().flatMap(first -> first.fields().stream());
  }

  public OptionalLong firstDifferingByte() {
    return Stream.concat(
            first().map(FirstDivergence::byteOffset).stream(),
            violations(Violation.ByteMismatch.class).map(Violation.ByteMismatch::byteOffset))
        .mapToLong(Integer::longValue)
        .filter(offset -> offset >= 0)
        .findFirst();
  }

  /** The field that the report blames, or empty. */
  public String firstField() {
    return Stream.concat(
            fields().map(FirstDivergence.Field::path),
            violations(Violation.ToleranceExceeded.class).map(Violation.ToleranceExceeded::field))
        .findFirst()
        .orElse("");
  }
}
