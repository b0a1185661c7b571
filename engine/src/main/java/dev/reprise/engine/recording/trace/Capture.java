package dev.reprise.engine.recording.trace;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import dev.reprise.engine.base.files.Json;
import dev.reprise.engine.base.text.Seconds;
import dev.reprise.mcap.container.Recording;
import java.util.Optional;
import java.util.concurrent.TimeUnit;

/** What a Flashback capture says of itself, from {@link Reserved#CAPTURE}. */
public record Capture(JsonNode json) {
  /** Empty for any other recording. */
  public static Optional<Capture> read(Recording recording) {
    return recording
        .attachment(Reserved.CAPTURE)
        .map(stored -> new Capture(Json.parseObject(stored).orElse(Json.object())));
  }

  /** Describes how much time the capture holds, and what triggered it. */
  public String describe() {
    String causes =
        json.path("causes")
            .valueStream()
            .map(cause -> cause.path("detail").asText())
            .filter(detail -> !detail.isEmpty())
            .collect(joining("; "));
    return "Flashback"
        + (json.hasNonNull("achieved_span_ms") ? ", " + seconds("achieved_span_ms") : "")
        + (json.hasNonNull("achieved_span_ms") && json.hasNonNull("span_ms")
            ? " of the " + seconds("span_ms") + " asked for"
            : "")
        + (causes.isEmpty() ? "" : ", set off by: " + causes);
  }

  Optional<String> reasonAgainstReplay() {
    JsonNode anchor = json.path("anchor");
    return anchor.path("resimmable").booleanValue()
        ? Optional.empty()
        : Optional.of(
            "the capture cannot be re-executed: "
                + anchor
                    .path("resimmable_reason")
                    .asText("its " + Reserved.CAPTURE + " does not say that it can"));
  }

  private String seconds(String millisecondsKey) {
    return Seconds.text(TimeUnit.MILLISECONDS.toNanos(json.path(millisecondsKey).asLong())) + " s";
  }
}
