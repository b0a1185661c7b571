package dev.reprise.engine.recording.trace;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.reprise.engine.base.RepriseException;
import dev.reprise.engine.base.files.Json;
import dev.reprise.mcap.container.Recording;
import java.io.IOException;
import java.util.Optional;
import java.util.function.Consumer;

/** Reads an attachment that holds one record as JSON. */
public final class JsonAttachments {
  private JsonAttachments() {}

  static <T> Optional<T> read(Recording recording, String name, Class<T> type) {
    return read(recording, name, type, _ -> {});
  }

  /**
   * @param prepare may check or complete the JSON before it is bound
   * @throws RepriseException if the attachment is there and cannot be used
   */
  public static <T> Optional<T> read(
      Recording recording, String name, Class<T> type, Consumer<ObjectNode> prepare) {
    byte[] json = recording.attachment(name).orElse(null);
    if (json == null) {
      return Optional.empty();
    }
    ObjectNode tree =
        Json.parseObject(json).orElseThrow(() -> refused(recording, name, "is not a JSON object"));
    prepare.accept(tree);
    try {
      return Optional.of(Json.bind(tree, type));
    } catch (IOException malformed) {
      String reason = String.valueOf(malformed.getMessage()).lines().findFirst().orElse("");
      throw refused(recording, name, "is damaged: " + reason);
    }
  }

  public static RepriseException refused(Recording recording, String name, String problem) {
    return RepriseException.refused(name + " in " + recording.path() + " " + problem);
  }
}
