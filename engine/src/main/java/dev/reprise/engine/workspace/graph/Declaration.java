package dev.reprise.engine.workspace.graph;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.io.Serializable;
import java.math.BigDecimal;
import java.util.List;

/**
 * A node's ports and trigger, as plain data that any language can produce. Recordings store this,
 * so component names are format.
 */
public record Declaration(List<Input> inputs, List<Output> outputs, Trigger trigger)
    implements Serializable {
  public static final int DEFAULT_DEPTH = 10;
  public static final int MAX_DEPTH = 64;

  /**
   * @param definition the type as self-contained .msg text
   * @param sampleNs the least time between accepted messages; 0 accepts all
   */
  public record Input(
      String name,
      String type,
      String definition,
      int depth,
      boolean block,
      long sampleNs,
      boolean optional)
      implements Serializable {}

  public record Output(String name, String type, String definition) implements Serializable {}

  /**
   * @param intervalNs the period or the sync window, {@link Long#MAX_VALUE} where there is none
   */
  public record Trigger(Policy policy, long intervalNs, List<String> inputs, long throttleNs)
      implements Serializable {

    public String describe() {
      String when =
          switch (policy) {
            case PERIOD -> "every " + millis(intervalNs);
            case DATA -> "on " + String.join(", ", inputs);
            case SYNC ->
                "synced on "
                    + String.join(", ", inputs)
                    + (intervalNs == Long.MAX_VALUE ? "" : " within " + millis(intervalNs));
            case EXTERNAL -> "on an external signal";
          };
      return throttleNs == 0 ? when : when + ", throttled to " + millis(throttleNs);
    }

    private static String millis(long durationNs) {
      return BigDecimal.valueOf(durationNs, 6).stripTrailingZeros().toPlainString() + " ms";
    }
  }

  public enum Policy {
    @JsonProperty("period")
    PERIOD,
    @JsonProperty("data")
    DATA,
    @JsonProperty("sync")
    SYNC,
    @JsonProperty("external")
    EXTERNAL
  }
}
