package dev.reprise.mcap.schema;

import java.util.regex.Pattern;

/** The spellings of a message type's name. */
public final class TypeNames {
  private static final Pattern VALID = Pattern.compile("(?:[A-Za-z_]\\w*+/){0,2}[A-Za-z_]\\w*+");
  private static final Pattern DDS_NAME = Pattern.compile("/dds_/(\\w+)_$");

  private TypeNames() {}

  /** {@code pkg/T} for {@code pkg/msg/T}, {@code pkg::T} and DDS's {@code pkg::msg::dds_::T_}. */
  public static String canonical(String name) {
    String slashed = DDS_NAME.matcher(name.replace("::", "/")).replaceFirst("/$1");
    return slashed.replace("/msg/", "/");
  }

  /** Empty for a bare name. */
  static String packageOf(String canonicalName) {
    return canonicalName.substring(0, Math.max(0, canonicalName.indexOf('/')));
  }

  public static String withoutPackage(String canonicalName) {
    return canonicalName.substring(canonicalName.lastIndexOf('/') + 1);
  }

  /** Whether it is a part of a service or action, such as {@code pkg/srv/T_Request}. */
  static boolean isDerived(String canonicalName) {
    return canonicalName.contains("/srv/") || canonicalName.contains("/action/");
  }

  static boolean isValid(String canonicalName) {
    return VALID.matcher(canonicalName).matches();
  }
}
