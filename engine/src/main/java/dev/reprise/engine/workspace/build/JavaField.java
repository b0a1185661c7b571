package dev.reprise.engine.workspace.build;

import static java.util.stream.Collectors.joining;

import dev.reprise.mcap.schema.FieldType;
import dev.reprise.mcap.schema.MessageType;
import dev.reprise.mcap.schema.Primitive;
import dev.reprise.mcap.schema.SchemaException;
import dev.reprise.node.internal.Fields;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The Java for one field of a generated message: its getter, its setters and its default. */
record JavaField(MessageType.Field field, String name, int index) {
  private static final String FIELDS = Fields.class.getName();

  String getter() {
    String read =
        switch (field.type()) {
          case FieldType.Nested nested ->
              "new %s(fields.nested(%d))".formatted(javaType(nested), index);
          case FieldType.ArrayOf array when isNumeric(array) ->
              "fields.%s(%d)".formatted(numbersClass(array).toLowerCase(Locale.ROOT), index);
          case FieldType.ArrayOf(FieldType.Nested nested, _, _) ->
              "fields.messages(%d, %s::new)".formatted(index, javaType(nested));
          case FieldType.ArrayOf array ->
              "fields.list(%d, %s.class)".formatted(index, boxedElement(array));
          default -> "(%s) fields.values()[%d]".formatted(javaType(field.type()), index);
        };
    return "  /** {@code %s %s} */\n  public %s %s() { return %s; }\n"
        .formatted(field.type().describe(), field.name(), javaType(field.type()), name, read);
  }

  String setters() {
    String type = javaType(field.type());
    return switch (field.type()) {
      case FieldType.Nested _ ->
          setter(type, FIELDS + ".valuesOf(value)")
              + setter(type + ".Builder", FIELDS + ".valuesOf(value.build())")
              + """
                  /** Changes some of the nested message's fields. */
                  public Builder %1$s(java.util.function.Consumer<%2$s.Builder> change) {
                    var nested = new %2$s(%3$s.owning((java.lang.Object[]) values[%4$d])).toBuilder();
                    change.accept(nested);
                    return %1$s(nested);
                  }
              """
                  .formatted(name, type, FIELDS, index);
      case FieldType.ArrayOf array when isNumeric(array) ->
          setter(type, "value.toArray()") + setter(storedElement(array) + "...", "value.clone()");
      case FieldType.ArrayOf array -> {
        String stored =
            array.element() instanceof FieldType.Nested
                ? FIELDS + ".valuesOf(%s)"
                : "java.util.List.copyOf(%s)";
        yield setter(type, stored.formatted("value"))
            + setter(boxedElement(array) + "...", stored.formatted("java.util.List.of(value)"));
      }
      case FieldType.Text _ ->
          setter(type, "java.util.Objects.requireNonNull(value, " + JavaNames.literal(name) + ")");
      default -> setter(type, "value");
    };
  }

  String defaultValue() {
    if (!(field.type() instanceof FieldType.ArrayOf array)) {
      return literal(field.type(), field.defaultValue());
    }
    int length = Math.max(0, array.fixedLength());
    if (!(field.defaultValue() instanceof List<?> values)) {
      return isNumeric(array)
          ? "new %s[%d]".formatted(storedElement(array), length)
          : "java.util.Collections.nCopies(%d, %s)"
              .formatted(length, literal(array.element(), null));
    }
    String cast = isNumeric(array) ? "(" + storedElement(array) + ") " : "";
    String elements =
        values.stream().map(value -> cast + literal(array.element(), value)).collect(joining(", "));
    return isNumeric(array)
        ? "new " + storedElement(array) + "[] {" + elements + "}"
        : "java.util.List.of(" + elements + ")";
  }

  /** Every name is qualified, because ROS has messages called String, Byte and the like. */
  static String javaType(FieldType type) {
    return switch (type) {
      case FieldType.Scalar scalar ->
          switch (scalar.primitive()) {
            case BOOL -> "boolean";
            case INT8, UINT8, INT16, UINT16, INT32 -> "int";
            case UINT32, INT64, UINT64 -> "long";
            case FLOAT32 -> "float";
            case FLOAT64 -> "double";
          };
      case FieldType.Text _ -> "java.lang.String";
      case FieldType.Nested nested -> JavaNames.messageClass(nested.type().name());
      case FieldType.ArrayOf array when isNumeric(array) ->
          "dev.reprise.node." + numbersClass(array);
      case FieldType.ArrayOf array when !(array.element() instanceof FieldType.ArrayOf) ->
          "java.util.List<" + boxedElement(array) + ">";
      default -> throw new SchemaException("a node cannot use a field of type " + type.describe());
    };
  }

  /** A value that is not an array; null is zero or empty. */
  static String literal(FieldType type, @Nullable Object value) {
    if (type instanceof FieldType.Nested) {
      return FIELDS + ".valuesOf(" + javaType(type) + ".builder().build())";
    }
    Number number = value instanceof Number given ? given : 0;
    return switch (javaType(type)) {
      case "boolean" -> String.valueOf(Boolean.TRUE.equals(value));
      case "int" -> String.valueOf(number.intValue());
      case "long" -> number.longValue() + "L";
      case "float" -> floating(number.floatValue()) + "f";
      case "double" -> floating(number.doubleValue()) + "d";
      default -> JavaNames.literal(value == null ? "" : value.toString());
    };
  }

  private static String floating(double value) {
    if (Double.isFinite(value)) {
      return String.valueOf(value);
    }
    return Double.isNaN(value) ? "0 / 0" : (value > 0 ? "1 / 0" : "-1 / 0");
  }

  private String setter(String parameterType, String stored) {
    return "    public Builder %s(%s value) { values[%d] = %s; return this; }\n"
        .formatted(name, parameterType, index, stored);
  }

  private static boolean isNumeric(FieldType.ArrayOf array) {
    return array.element() instanceof FieldType.Scalar scalar
        && scalar.primitive() != Primitive.BOOL;
  }

  private static String storedElement(FieldType.ArrayOf array) {
    return array.element() instanceof FieldType.Scalar scalar
            && scalar.primitive() == Primitive.UINT8
        ? "byte"
        : javaType(array.element());
  }

  private static String numbersClass(FieldType.ArrayOf array) {
    return org.apache.commons.text.WordUtils.capitalize(storedElement(array)) + "s";
  }

  private static String boxedElement(FieldType.ArrayOf array) {
    return array.element() instanceof FieldType.Scalar
        ? "java.lang.Boolean"
        : javaType(array.element());
  }
}
