package dev.reprise.engine.candidate.ros2;

import dev.reprise.engine.base.RepriseException;
import dev.reprise.engine.recording.delivery.DeliveryLog;
import dev.reprise.engine.workspace.binding.FieldBinding;
import dev.reprise.mcap.container.Recording;
import dev.reprise.mcap.container.open.Recordings;
import dev.reprise.mcap.schema.MessageType;
import dev.reprise.mcap.schema.TypeCatalog;
import dev.reprise.mcap.schema.yaml.Suggestions;
import java.nio.file.Path;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Finds a -p or a --params-file that no node read, by what the nodes said on /parameter_events. */
final class UnusedOverrides {
  private static final MessageType EVENT =
      TypeCatalog.builtIn().resolve("rcl_interfaces/ParameterEvent");

  private UnusedOverrides() {}

  static void refuse(RosOverrides given, DeliveryLog run) {
    if (!given.all().isEmpty()) {
      given.requireTaken(declared(run), value -> value);
    }
  }

  /**
   * @throws RepriseException if there is one, since the run would seem to have tested it
   */
  static void refuse(RosArguments given, DeliveryLog run) {
    if (given.settings().isEmpty() && given.parameterFiles().isEmpty()) {
      return;
    }
    Map<String, Map<String, Object>> declared = declared(run);
    for (RosArguments.Setting setting : given.settings()) {
      if (!isUsed(new ParameterValues().addSettings(List.of(setting)), declared)) {
        throw RepriseException.refused(
            "-p %s had no effect: no node of the process announced such a parameter%s"
                .formatted(
                    setting.name(),
                    Suggestions.didYouMean(
                        setting.name(),
                        declared.values().stream()
                            .flatMap(values -> values.keySet().stream())
                            .distinct()
                            .toList())));
      }
    }
    for (String path : given.parameterFiles()) {
      if (!isUsed(
          new ParameterValues().addFile(ParameterFiles.read(Path.of(path)), path), declared)) {
        throw RepriseException.refused(
            "--params-file %s had no effect: it sets no parameter that was announced by %s"
                .formatted(path, String.join(" or ", run.nodes())));
      }
    }
  }

  private static boolean isUsed(ParameterValues values, Map<String, Map<String, Object>> declared) {
    return declared.entrySet().stream()
        .anyMatch(
            node ->
                !Collections.disjoint(
                    values.forNode(node.getKey()).keySet(), node.getValue().keySet()));
  }

  private static Map<String, Map<String, Object>> declared(DeliveryLog run) {
    Map<String, Map<String, Object>> declared = new HashMap<>();
    try (Recording file = Recordings.open(run.path())) {
      LoggedMessages.sent(run, file, "rcl_interfaces/msg/ParameterEvent")
          .map(LoggedMessages.Sent::message)
          .forEach(
              event -> {
                Map<String, Object> values =
                    declared.computeIfAbsent(
                        LoggedMessages.text(event, "node"), _ -> new TreeMap<>());
                LoadRequest.values((List<?>) FieldBinding.bind(EVENT, event)[2])
                    .forEach(values::putIfAbsent);
              });
    }
    return declared;
  }
}
