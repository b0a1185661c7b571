package dev.reprise.engine.report;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonInclude.Include;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import dev.reprise.engine.base.files.Unsigned;
import dev.reprise.engine.compare.verdict.FrameRef;
import org.jspecify.annotations.Nullable;

/**
 * One run's frame at a first divergence. Cerulion's reports give only its index.
 *
 * @param dataBase64 the whole frame; null where the report does not carry it
 */
public record StoredFrame(
    long index,
    @Nullable Long step,
    @JsonInclude(Include.NON_NULL) @Unsigned @Nullable Long logTime,
    @JsonInclude(Include.NON_NULL) @Nullable Integer length,
    @JsonSetter(nulls = Nulls.SET) @Nullable String nodeId,
    @JsonInclude(Include.NON_EMPTY) String messageEncoding,
    @Nullable Definition schema,
    @JsonSetter(nulls = Nulls.SET) @Nullable String dataBase64) {

  public record Definition(String name, String encoding, String dataBase64) {}

  public static StoredFrame at(long index, @Nullable Long step) {
    return new StoredFrame(index, step, null, null, null, "", null, null);
  }

  static @Nullable StoredFrame of(@Nullable FrameRef frame) {
    if (frame == null) {
      return null;
    }
    Long step = frame.step() == FrameRef.NO_STEP ? null : Long.valueOf(frame.step());
    return new StoredFrame(
        frame.index(), step, frame.timeNs(), frame.lengthBytes(), frame.node(), "", null, null);
  }

  StoredFrame withContent(
      String messageEncoding, @Nullable Definition schema, @Nullable String dataBase64) {
    return new StoredFrame(
        index, step, logTime, length, nodeId, messageEncoding, schema, dataBase64);
  }

  StoredFrame withoutData() {
    return withContent(messageEncoding, schema, null);
  }
}
