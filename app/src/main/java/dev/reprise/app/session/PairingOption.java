package dev.reprise.app.session;

import static java.util.stream.Collectors.joining;

import dev.reprise.engine.base.RepriseException;
import dev.reprise.engine.base.text.Seconds;
import dev.reprise.engine.candidate.recording.DiffRequest;
import dev.reprise.engine.candidate.recording.DiffRequest.PairBy;
import dev.reprise.engine.compare.judge.Strictness;
import java.math.BigDecimal;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** The options of {@code bag diff} that line two runs up, each as the text that a user types. */
public enum PairingOption {
  PAIR_BY,
  ALIGN_ON,
  OFFSET,
  WINDOW,
  OVERLAP_ONLY,
  ALLOW_UNPAIRED,
  TOPICS,
  EXCLUDE,
  MAP,
  MATCH_BY,
  STRICT_BYTES;

  /** Empty for an option that is not set. A switch is "true" or "false". */
  public String textIn(DiffRequest request) {
    return switch (this) {
      case PAIR_BY -> request.pairBy().name();
      case ALIGN_ON -> Objects.toString(request.alignOn(), "");
      case OFFSET -> request.offsetNs() == 0 ? "" : Seconds.text(request.offsetNs());
      case WINDOW ->
          request.windowNs() == DiffRequest.DEFAULT_WINDOW_NS
              ? ""
              : Seconds.text(request.windowNs());
      case OVERLAP_ONLY -> String.valueOf(request.overlapOnly());
      case ALLOW_UNPAIRED ->
          request.strictness().unpairedShare() == 0
              ? ""
              : BigDecimal.valueOf(request.strictness().unpairedShare())
                  .movePointRight(2)
                  .toPlainString();
      case TOPICS -> String.join(", ", request.topics());
      case EXCLUDE -> String.join(", ", request.excluded());
      case MAP -> pairsText(request.renames());
      case MATCH_BY -> pairsText(request.arrayKeys());
      case STRICT_BYTES -> String.valueOf(request.strictness().strictBytes());
    };
  }

  /**
   * The request with this option changed. As on the command line, an option about time pairs by
   * time. Choosing to pair by position drops the options that it would not heed.
   *
   * @throws RepriseException if the text is no value of this option
   */
  DiffRequest setIn(DiffRequest request, String typed) {
    Function<PairingOption, String> text =
        option -> option == this ? typed.strip() : option.textIn(request);
    PairBy pairBy = PairBy.valueOf(text.apply(PAIR_BY));
    boolean overlapOnly = Boolean.parseBoolean(text.apply(OVERLAP_ONLY));
    Set<PairingOption> unheeded =
        pairBy != PairBy.POSITION
            ? Set.of()
            : overlapOnly ? Set.of(WINDOW) : Set.of(WINDOW, OFFSET, ALIGN_ON);
    if (unheeded.contains(this) && !typed.isBlank()) {
      return setIn(PAIR_BY.setIn(request, PairBy.TIME.name()), typed);
    }
    Function<PairingOption, String> heeded =
        option -> unheeded.contains(option) ? "" : text.apply(option);
    long windowNs = nanoseconds(heeded.apply(WINDOW), DiffRequest.DEFAULT_WINDOW_NS);
    if (windowNs < 0) {
      throw RepriseException.refused("The window cannot be negative.");
    }
    return new DiffRequest(
        request.baseline(),
        request.candidate(),
        this == TOPICS ? list(typed) : request.topics(),
        this == EXCLUDE ? list(typed) : request.excluded(),
        this == MAP ? pairs(typed, "/old=/new") : request.renames(),
        pairBy,
        windowNs,
        nanoseconds(heeded.apply(OFFSET), 0),
        heeded.apply(ALIGN_ON).isEmpty() ? null : heeded.apply(ALIGN_ON),
        overlapOnly,
        this == MATCH_BY ? pairs(typed, "objects=id") : request.arrayKeys(),
        new Strictness(
            Boolean.parseBoolean(text.apply(STRICT_BYTES)), share(text.apply(ALLOW_UNPAIRED))));
  }

  private static long nanoseconds(String seconds, long unset) {
    return seconds.isEmpty()
        ? unset
        : number(seconds, "s", "a number of seconds, such as 8 or 0.5")
            .movePointRight(9)
            .longValue();
  }

  private static double share(String percent) {
    String wanted = "a percentage from 0 to 100";
    double share =
        percent.isEmpty() ? 0 : number(percent, "%", wanted).movePointLeft(2).doubleValue();
    if (share < 0 || share > 1) {
      throw notA(percent, wanted);
    }
    return share;
  }

  /** Below 9 billion, so that seconds fit a long as nanoseconds. */
  private static BigDecimal number(String typed, String unit, String wanted) {
    String digits = typed.replaceFirst("\\s*" + unit + "$", "");
    if (!digits.matches("[-+]?(([0-8]?\\d{1,9})(\\.\\d*)?|\\.\\d+)")) {
      throw notA(typed, wanted);
    }
    return new BigDecimal(digits);
  }

  private static List<String> list(String typed) {
    return Stream.of(typed.split(",")).map(String::strip).filter(item -> !item.isEmpty()).toList();
  }

  private static Map<String, String> pairs(String typed, String example) {
    Map<String, String> pairs = new LinkedHashMap<>();
    for (String item : list(typed)) {
      String[] sides = item.split("\\s*=\\s*", -1);
      if (sides.length != 2 || sides[0].isEmpty() || sides[1].isEmpty()) {
        throw notA(item, "two names with = between them, such as " + example);
      }
      pairs.put(sides[0], sides[1]);
    }
    return pairs;
  }

  private static String pairsText(Map<String, String> pairs) {
    return pairs.entrySet().stream()
        .map(pair -> pair.getKey() + "=" + pair.getValue())
        .collect(joining(", "));
  }

  private static RepriseException notA(String typed, String wanted) {
    return RepriseException.refused("'" + typed + "' is not " + wanted + ".");
  }
}
