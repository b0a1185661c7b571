package dev.reprise.engine.candidate.ros2;

import dev.reprise.engine.base.text.Secrets;
import dev.reprise.engine.base.text.Shell;
import dev.reprise.engine.recording.delivery.DeliveryLog;
import dev.reprise.engine.recording.delivery.Entity;
import dev.reprise.engine.recording.delivery.RosProcess;
import dev.reprise.engine.recording.trace.Change;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** What differs between a recorded process and its replay, apart from what they did. */
final class ProcessChanges {
  private ProcessChanges() {}

  /**
   * @param whole whether the replay got to the end, so that what it lacks was not merely still to
   *     come
   */
  static List<Change> between(DeliveryLog then, DeliveryLog now, boolean whole) {
    List<Change> changes = new ArrayList<>();
    List<Change.File> code = editedCode(then.process(), now.process());
    if (!code.isEmpty()) {
      changes.add(Change.ofCode(null, code));
    }
    Map<String, Entity> before = new LinkedHashMap<>();
    then.entities().values().forEach(entity -> before.put(entity.name(), entity));
    for (Entity entity : now.entities().values()) {
      Entity earlier = before.remove(entity.name());
      if (earlier == null) {
        if (entity.role() != Entity.Role.QOS_EVENT) {
          changes.add(Change.of(null, Change.Kind.WIRING, entity.describe() + " is new"));
        }
      } else if (!earlier.qos().equals(entity.qos())) {
        changes.add(
            Change.of(
                null,
                Change.Kind.WIRING,
                "the QoS of " + entity.describe() + ": " + earlier.qos() + " -> " + entity.qos()));
      }
    }
    before.values().stream()
        .filter(entity -> whole && entity.role() != Entity.Role.QOS_EVENT)
        .forEach(
            entity ->
                changes.add(Change.of(null, Change.Kind.WIRING, entity.describe() + " is gone")));
    if (!contents(then.process()).equals(contents(now.process()))) {
      changes.add(Change.of(null, Change.Kind.PARAMETER, "the parameter files"));
    }
    List<String> launched = editedLaunchFiles(then.process(), now.process());
    if (!launched.isEmpty()) {
      changes.add(
          Change.of(null, Change.Kind.PARAMETER, "the launch, in " + String.join(", ", launched)));
    }
    List<String> added = addedSettings(then.process(), now.process());
    if (!added.isEmpty()) {
      changes.add(
          Change.of(null, Change.Kind.PARAMETER, "the arguments now have " + Shell.command(added)));
    }
    if (!then.process().middleware().equals(now.process().middleware())) {
      changes.add(
          Change.of(
              null,
              Change.Kind.ENVIRONMENT,
              "the middleware: "
                  + then.process().middleware()
                  + " -> "
                  + now.process().middleware()));
    }

    return changes;
  }

  /** A file that only one run loaded may be one that only its machine needs. */
  private static List<Change.File> editedCode(RosProcess then, RosProcess now) {
    return now.code().entrySet().stream()
        .filter(
            file ->
                !then.code().getOrDefault(file.getKey(), file.getValue()).equals(file.getValue()))
        .map(file -> new Change.File(file.getKey(), Change.File.Status.EDITED))
        .toList();
  }

  private static List<String> editedLaunchFiles(RosProcess then, RosProcess now) {
    return now.launchSources().entrySet().stream()
        .filter(file -> !then.launchSources().containsValue(file.getValue()))
        .map(file -> file.getKey().substring(file.getKey().lastIndexOf('/') + 1))
        .toList();
  }

  private static List<ByteBuffer> contents(RosProcess process) {
    return process.files().entrySet().stream()
        .filter(file -> !file.getKey().endsWith(Configuration.OVERRIDES_FILE))
        .map(file -> ByteBuffer.wrap(file.getValue()))
        .toList();
  }

  /** Compared as they are, and shown with their secrets masked. */
  private static List<String> addedSettings(RosProcess then, RosProcess now) {
    List<String> shown = Secrets.maskWords(now.arguments());
    return IntStream.range(0, shown.size())
        .filter(
            i -> {
              String word = now.arguments().get(i);
              return (!word.startsWith("-") || word.contains("="))
                  && !now.files().containsKey(word)
                  && !then.arguments().contains(word);
            })
        .mapToObj(shown::get)
        .toList();
  }
}
