package dev.reprise.mcap.types;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * The common ROS 2 types. A package's resource is read when one of its types is first asked for.
 */
final class BuiltInTypes implements TypeSource {
  static final BuiltInTypes INSTANCE = new BuiltInTypes();

  private static final List<String> PACKAGES =
      List.of(
          "builtin_interfaces",
          "geometry_msgs",
          "nav_msgs",
          "rcl_interfaces",
          "sensor_msgs",
          "std_msgs",
          "tf2_msgs",
          "vision_msgs");

  private final Map<String, Map<String, Definition>> loaded = new ConcurrentHashMap<>();

  private BuiltInTypes() {}

  @Override
  public @Nullable Definition find(String name) {
    String packageName = TypeNames.packageOf(name);
    return PACKAGES.contains(packageName) ? definitionsOf(packageName).get(name) : null;
  }

  @Override
  public Set<String> names() {
    Set<String> names = new HashSet<>();
    PACKAGES.forEach(packageName -> names.addAll(definitionsOf(packageName).keySet()));
    return names;
  }

  private Map<String, Definition> definitionsOf(String packageName) {
    return loaded.computeIfAbsent(packageName, BuiltInTypes::load);
  }

  private static Map<String, Definition> load(String packageName) {
    try (InputStream in =
        requireNonNull(
            BuiltInTypes.class.getResourceAsStream("builtin/" + packageName + ".msgs"))) {
      Map<String, Definition> definitions = new HashMap<>();
      for (MsgSection section : MsgSection.split("", new String(in.readAllBytes(), UTF_8))) {
        definitions.put(section.name(), section.definition("built-in " + packageName));
      }
      definitions.remove("");
      return definitions;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
