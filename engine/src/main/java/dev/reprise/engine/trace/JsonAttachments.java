package dev.reprise.engine.trace;

import dev.reprise.engine.files.Json;
import dev.reprise.engine.outcome.RepriseException;
import dev.reprise.mcap.recording.Recording;
import java.io.IOException;
import java.util.Optional;

/** Reads an attachment that holds one record as JSON. */
final class JsonAttachments {
  private JsonAttachments() {}

  /**
   * @throws RepriseException if it is there and cannot be used
   */
  static <T> Optional<T> read(Recording recording, String name, Class<T> type) {
    String where = name + " in " + recording.path();
    return recording
        .attachment(name)
        .map(
            json -> {
              try {
                return Json.bind(
                    Json.parseObject(json)
                        .orElseThrow(
                            () -> RepriseException.refused(where + " is not a JSON object")),
                    type);
              } catch (IOException malformed) {
                throw RepriseException.refused(
                    where
                        + " is damaged: "
                        + String.valueOf(malformed.getMessage()).lines().findFirst().orElse(""));
              }
            });
  }
}
