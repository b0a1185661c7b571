package dev.reprise.engine.compare.requirement;

import java.util.List;
import java.util.stream.Stream;

/** One entry of a tolerance file's {@code checks}. */
public sealed interface Requirement {
  String name();

  /** The condition holds at every moment. */
  record Always(String name, Condition condition) implements Requirement {}

  /** Whenever {@code when} holds, {@code then} holds at once or at most so much later. */
  record Response(String name, Condition when, Condition then, long withinNs)
      implements Requirement {}

  /** The topic is never silent for longer, from the run's start to its end. */
  record MaxGap(String name, String topic, long gapNs) implements Requirement {}

  /** The names of the signals that it reads. */
  default List<String> signals() {
    return switch (this) {
      case Always always -> always.condition().signals().distinct().toList();
      case Response response ->
          Stream.concat(response.when().signals(), response.then().signals()).distinct().toList();
      case MaxGap _ -> List.of();
    };
  }
}
