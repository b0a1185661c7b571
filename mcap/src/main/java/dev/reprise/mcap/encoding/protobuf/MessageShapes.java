package dev.reprise.mcap.encoding.protobuf;

import com.google.protobuf.Descriptors;
import com.google.protobuf.Descriptors.FieldDescriptor;
import com.google.protobuf.Descriptors.FileDescriptor;
import dev.reprise.mcap.schema.FieldType;
import dev.reprise.mcap.schema.MessageType;
import dev.reprise.mcap.schema.Primitive;
import dev.reprise.mcap.schema.SchemaException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Every message type of one schema, with its extensions. It does not change once made. */
final class MessageShapes {
  /**
   * @param position its place in declaration order, in which extensions come last
   */
  record Member(int position, String name, FieldDescriptor field) {}

  record Shape(MessageType type, Map<Integer, Member> byNumber) {}

  private final Map<String, Descriptors.Descriptor> messages = new HashMap<>();
  private final Map<String, List<FieldDescriptor>> extensions = new HashMap<>();
  private final Map<Descriptors.EnumDescriptor, FieldType> enums = new HashMap<>();
  private final Map<String, Shape> shapes = new HashMap<>();

  MessageShapes(Collection<FileDescriptor> files) {
    files.forEach(file -> collect(file.getMessageTypes(), file.getExtensions()));
    messages.forEach((name, message) -> shapes.put(name, shape(message)));
  }

  Shape named(String fullName) {
    Shape shape = shapes.get(fullName);
    if (shape == null) {
      throw new SchemaException("the protobuf schema does not define a message `" + fullName + "`");
    }
    return shape;
  }

  Shape heldBy(FieldDescriptor field) {
    return named(field.getMessageType().getFullName());
  }

  static Primitive primitive(FieldDescriptor field) {
    return switch (field.getType()) {
      case DOUBLE -> Primitive.FLOAT64;
      case FLOAT -> Primitive.FLOAT32;
      case INT64, SINT64, SFIXED64 -> Primitive.INT64;
      case UINT64, FIXED64 -> Primitive.UINT64;
      case INT32, SINT32, SFIXED32, ENUM -> Primitive.INT32;
      case UINT32, FIXED32 -> Primitive.UINT32;
      case BOOL -> Primitive.BOOL;
      case STRING, BYTES, MESSAGE, GROUP ->
          throw new IllegalArgumentException(field.getFullName() + " is not a number");
    };
  }

  private void collect(List<Descriptors.Descriptor> declared, List<FieldDescriptor> extending) {
    for (FieldDescriptor extension : extending) {
      extensions
          .computeIfAbsent(extension.getContainingType().getFullName(), _ -> new ArrayList<>())
          .add(extension);
    }
    for (Descriptors.Descriptor message : declared) {
      if (messages.put(message.getFullName(), message) != null) {
        throw new SchemaException(
            "the protobuf schema defines " + message.getFullName() + " twice");
      }
      if (message.getOptions().getMapEntry() && !isKeyAndValue(message.getFields())) {
        throw new SchemaException(
            message.getFullName() + ": a map entry must be a plain key and a value");
      }
      collect(message.getNestedTypes(), message.getExtensions());
    }
  }

  private static boolean isKeyAndValue(List<FieldDescriptor> fields) {
    return fields.size() == 2
        && fields.getFirst().getNumber() == 1
        && fields.getLast().getNumber() == 2
        && fields.stream().noneMatch(FieldDescriptor::isRepeated)
        && fields.getFirst().getJavaType() != FieldDescriptor.JavaType.MESSAGE
        && fields.getFirst().getType() != FieldDescriptor.Type.BYTES;
  }

  private Shape shape(Descriptors.Descriptor message) {
    List<FieldDescriptor> all = new ArrayList<>(message.getFields());
    extensions.getOrDefault(message.getFullName(), List.of()).stream()
        .sorted(Comparator.comparingInt(FieldDescriptor::getNumber))
        .forEach(all::add);
    List<MessageType.Field> fields = new ArrayList<>();
    Map<Integer, Member> byNumber = new HashMap<>();
    for (FieldDescriptor field : all) {
      String name = field.isExtension() ? "[" + field.getFullName() + "]" : field.getName();
      if (byNumber.put(field.getNumber(), new Member(fields.size(), name, field)) != null) {
        throw new SchemaException(
            message.getFullName() + ": two fields have the number " + field.getNumber());
      }
      FieldType element = elementType(field);
      fields.add(
          new MessageType.Field(
              name, field.isRepeated() ? new FieldType.ArrayOf(element) : element));
    }
    return new Shape(
        new MessageType(message.getFullName(), List.copyOf(fields), List.of()), byNumber);
  }

  private FieldType elementType(FieldDescriptor field) {
    return switch (field.getType()) {
      case STRING -> FieldType.Text.PLAIN;
      case BYTES -> FieldType.ArrayOf.BYTES;
      case MESSAGE, GROUP ->
          new FieldType.Nested(field.getMessageType().getFullName(), () -> heldBy(field).type());
      case ENUM -> enums.computeIfAbsent(field.getEnumType(), MessageShapes::enumType);
      default -> new FieldType.Scalar(primitive(field));
    };
  }

  private static FieldType enumType(Descriptors.EnumDescriptor declared) {
    Map<String, Long> numbers = new HashMap<>();
    declared.getValues().forEach(value -> numbers.put(value.getName(), (long) value.getNumber()));
    return new FieldType.Scalar(Primitive.INT32, Map.copyOf(numbers));
  }
}
