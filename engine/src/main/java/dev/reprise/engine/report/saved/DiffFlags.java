package dev.reprise.engine.report.saved;

import dev.reprise.engine.base.RepriseException;
import dev.reprise.engine.candidate.recording.DiffRequest;
import dev.reprise.engine.compare.judge.Strictness;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/** The inverse of {@link DiffRequest#flags}. It reads that spelling and no other. */
final class DiffFlags {
  private static final Set<String> SWITCHES = Set.of("--overlap-only", "--strict-bytes");

  private final Map<String, List<String>> unread = new LinkedHashMap<>();

  private DiffFlags(List<String> flags) {
    for (Iterator<String> words = flags.iterator(); words.hasNext(); ) {
      String[] flag = words.next().split("=", 2);
      String value = flag.length == 2 ? flag[1] : SWITCHES.contains(flag[0]) ? "" : words.next();
      unread.computeIfAbsent(flag[0], _ -> new ArrayList<>()).add(value);
    }
  }

  static DiffRequest request(List<String> flags, Path baseline, Path candidate) {
    try {
      DiffFlags parsed = new DiffFlags(flags);
      DiffRequest request = parsed.request(baseline, candidate);
      if (parsed.unread.isEmpty()) {
        return request;
      }
    } catch (IllegalArgumentException | ArithmeticException | NoSuchElementException malformed) {
      // Explained below, like a flag that is not known.
    }
    throw RepriseException.refused(
        "this Reprise cannot line the runs up by " + String.join(" ", flags));
  }

  private DiffRequest request(Path baseline, Path candidate) {
    return new DiffRequest(
        baseline,
        candidate,
        all("--topics"),
        all("--exclude"),
        pairs("--map"),
        DiffRequest.PairBy.valueOf(one("--pair-by").orElse("position").toUpperCase(Locale.ROOT)),
        one("--window").map(DiffFlags::nanoseconds).orElse(DiffRequest.DEFAULT_WINDOW_NS),
        one("--offset").map(DiffFlags::nanoseconds).orElse(0L),
        one("--align-on").orElse(null),
        one("--overlap-only").isPresent(),
        pairs("--match-by"),
        new Strictness(
            one("--strict-bytes").isPresent(),
            new BigDecimal(one("--allow-unpaired").orElse("0").replace("%", ""))
                .scaleByPowerOfTen(-2)
                .doubleValue()));
  }

  private List<String> all(String flag) {
    return Objects.requireNonNullElse(unread.remove(flag), List.of());
  }

  private Optional<String> one(String flag) {
    return all(flag).stream().findFirst();
  }

  private Map<String, String> pairs(String flag) {
    Map<String, String> pairs = new LinkedHashMap<>();
    for (String pair : all(flag)) {
      Iterator<String> halves = List.of(pair.split("=", 2)).iterator();
      pairs.put(halves.next(), halves.next());
    }
    return pairs;
  }

  private static long nanoseconds(String seconds) {
    return new BigDecimal(seconds).scaleByPowerOfTen(9).longValueExact();
  }
}
