package dev.reprise.engine.recording.trace;

import dev.reprise.engine.base.RepriseException;
import dev.reprise.engine.base.files.Json;
import dev.reprise.mcap.container.Recording;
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
