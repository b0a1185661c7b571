package dev.reprise.mcap.schema;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.security.MessageDigest;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Standard ROS types, kept as resources. A package's resource is read when one of its types is
 * first asked for.
 */
final class BuiltInTypes implements TypeSource {
  /** Jazzy's most used packages. A name without a package is looked up in these first. */
  static final BuiltInTypes CORE =
      new BuiltInTypes(
          "",
          "builtin_interfaces geometry_msgs nav_msgs sensor_msgs std_msgs tf2_msgs vision_msgs");

  /** The rest of Jazzy, which repeats names such as Pose and String. */
  static final BuiltInTypes FURTHER =
      new BuiltInTypes(
          "",
          """
          ackermann_msgs action_msgs actionlib_msgs bond composition_interfaces control_msgs \
          diagnostic_msgs example_interfaces geographic_msgs lifecycle_msgs map_msgs nav2_msgs \
          rcl_interfaces rmw_dds_common rosbag2_interfaces rosgraph_msgs service_msgs shape_msgs \
          statistics_msgs std_srvs stereo_msgs trajectory_msgs turtlesim \
          type_description_interfaces unique_identifier_msgs visualization_msgs\
          """);

  /** The types that Humble defines otherwise than Jazzy. */
  static final BuiltInTypes HUMBLE =
      new BuiltInTypes(
          "humble/",
          "control_msgs nav2_msgs rcl_interfaces rmw_dds_common rosbag2_interfaces sensor_msgs"
              + " visualization_msgs");

  /** The types that have other fields in Foxy than in Humble. */
  static final BuiltInTypes FOXY =
      new BuiltInTypes("foxy/", "rcl_interfaces shape_msgs vision_msgs visualization_msgs");

  /** Noetic's types. Their text is to be parsed by {@link Ros1Text}. */
  static final BuiltInTypes ROS1 =
      new BuiltInTypes(
          "ros1/",
          """
          actionlib_msgs diagnostic_msgs dynamic_reconfigure geometry_msgs nav_msgs rosgraph_msgs \
          sensor_msgs shape_msgs std_msgs stereo_msgs tf tf2_msgs trajectory_msgs \
          visualization_msgs\
          """);

  private final String folder;
  private final List<String> packages;
  private final Map<String, Map<String, Definition>> loaded = new ConcurrentHashMap<>();

  private BuiltInTypes(String folder, String packageNames) {
    this.folder = folder;
    this.packages = List.of(packageNames.split(" "));
  }

  /** For a type that is known to be part of Jazzy. */
  static Definition standard(String name) {
    Definition core = CORE.find(name);
    return core != null ? core : requireNonNull(FURTHER.find(name));
  }

  @Override
  public @Nullable Definition find(String name) {
    String packageName = TypeNames.packageOf(name);
    return packages.contains(packageName) ? definitionsOf(packageName).get(name) : null;
  }

  @Override
  public Set<String> names() {
    Set<String> names = new HashSet<>();
    packages.forEach(packageName -> names.addAll(definitionsOf(packageName).keySet()));
    names.removeIf(TypeNames::isDerived);
    return names;
  }

  /** Adds every definition's text, without the cost of splitting it into types. */
  void addTo(MessageDigest digest) {
    packages.forEach(packageName -> digest.update(resource(packageName)));
  }

  private Map<String, Definition> definitionsOf(String packageName) {
    return loaded.computeIfAbsent(packageName, this::load);
  }

  private Map<String, Definition> load(String packageName) {
    Map<String, Definition> definitions = new HashMap<>();
    for (MsgSection section : MsgSection.split("", new String(resource(packageName), UTF_8))) {
      for (MsgSection message : DerivedMessages.expand(section)) {
        definitions.put(message.name(), message.definition("built-in " + packageName));
      }
    }
    definitions.remove("");
    return definitions;
  }

  private byte[] resource(String packageName) {
    String name = "builtin/" + folder + packageName + ".msgs";
    try (InputStream in = requireNonNull(BuiltInTypes.class.getResourceAsStream(name), name)) {
      return in.readAllBytes();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
