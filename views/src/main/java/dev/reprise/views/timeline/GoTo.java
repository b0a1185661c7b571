package dev.reprise.views.timeline;

import dev.reprise.engine.base.text.Seconds;
import dev.reprise.engine.recording.index.IndexedRecording;
import dev.reprise.engine.recording.index.Steps;
import dev.reprise.views.model.EventRef;
import dev.reprise.views.model.Inspection;
import dev.reprise.views.model.RunSpan;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Moves to a typed place: {@code #99} in the selected lane, {@code step 40}, or {@code 12.5s}. */
record GoTo(Inspection inspection, TimelineViewModel model) {
  private static final Pattern PLACE =
      Pattern.compile(
          "(#|step)\\s*(\\d{1,18})|(\\d{1,19}(?:\\.\\d{0,18})?|\\.\\d{1,18})\\s*(s|ms|us|µs|ns)");

  /** Returns why it did not move, if it did not. */
  Optional<String> go(String text) {
    Matcher place = PLACE.matcher(text.strip().toLowerCase(Locale.ROOT));
    if (!place.matches()) {
      return Optional.of("Type #99 for a frame, 12.5s or 250ms for a time, or step 40");
    }
    model.playhead().pause();
    if (place.group(1) == null) {
      int digits =
          switch (place.group(4)) {
            case "s" -> 9;
            case "ms" -> 6;
            case "ns" -> 0;
            default -> 3;
          };
      return toTime(new BigDecimal(place.group(3)).movePointRight(digits).toBigInteger());
    }
    long number = Long.parseLong(place.group(2));
    return place.group(1).equals("#") ? toEvent(number) : toStep(number);
  }

  private Optional<String> toEvent(long index) {
    EventRef from = inspection.selection().event();
    if (from == null) {
      return Optional.of("Select a lane first");
    }
    EventRef to = EventRef.at(from.lane(), from.side(), index);
    if (to == null) {
      return Optional.of("This lane has #0 to #" + (from.lane().events(from.side()).size() - 1));
    }
    inspection.selection().select(to);
    model.playhead().joinSelection();
    return Optional.empty();
  }

  private Optional<String> toStep(long step) {
    IndexedRecording baseline = inspection.baseline();
    if (baseline == null || baseline.index().steps().size() == 0) {
      return Optional.of("This recording has no scheduler steps");
    }
    Steps steps = baseline.index().steps(inspection.rankInView());
    OptionalLong clockNs = steps.clockNs(step);
    if (clockNs.isEmpty()) {
      return Optional.of(
          "The steps run from " + steps.step(0) + " to " + steps.step(steps.size() - 1));
    }
    model.playhead().seek(clockNs.getAsLong());
    return Optional.empty();
  }

  /** As the ruler counts, or else as the clock itself reads. */
  private Optional<String> toTime(BigInteger typedNs) {
    RunSpan span = model.span();
    BigInteger onRuler = typedNs.add(BigInteger.valueOf(model.originNs()));
    for (BigInteger timeNs : List.of(onRuler, typedNs)) {
      if (timeNs.bitLength() < Long.SIZE
          && timeNs.longValue() >= Math.min(model.originNs(), span.startNs())
          && timeNs.longValue() <= span.endNs()) {
        model.playhead().seek(timeNs.longValue());
        return Optional.empty();
      }
    }
    return Optional.of("The run ends at " + Seconds.brief(span.endNs() - model.originNs()) + " s");
  }
}
