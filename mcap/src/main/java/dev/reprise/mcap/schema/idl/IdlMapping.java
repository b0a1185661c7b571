package dev.reprise.mcap.schema.idl;

import dev.reprise.mcap.schema.FieldType;
import dev.reprise.mcap.schema.MessageType;
import dev.reprise.mcap.schema.NestedTypes;
import dev.reprise.mcap.schema.SchemaException;
import dev.reprise.mcap.schema.idl.IdlType.Extensibility;
import dev.reprise.mcap.schema.idl.IdlType.Member;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.stream.Stream;

/** Converts between IDL types and the types that every encoding shares. */
public final class IdlMapping {
  private final IdentityHashMap<IdlType, MessageType> messages = new IdentityHashMap<>();
  private final IdentityHashMap<MessageType, IdlType> structs = new IdentityHashMap<>();

  private IdlMapping() {}

  /** A union is its discriminator and all its members; a map is an array of keys with values. */
  public static MessageType toMessage(IdlType structOrUnion) {
    return ((FieldType.Nested) new IdlMapping().field(structOrUnion)).type();
  }

  /**
   * As ROS 2 maps a message to IDL.
   *
   * @throws SchemaException if IDL cannot hold the type
   */
  public static IdlType fromMessage(MessageType type) {
    NestedTypes.checkDepth(type);
    return new IdlMapping().struct(type);
  }

  private FieldType field(IdlType type) {
    return switch (type) {
      case IdlType.Scalar scalar -> new FieldType.Scalar(scalar.primitive(), scalar.enumerators());
      case IdlType.Text text -> new FieldType.Text(text.wide(), text.bound(), FieldType.NONE);
      case IdlType.Items items ->
          new FieldType.ArrayOf(field(items.element()), items.fixedLength(), items.bound());
      case IdlType.Entries map ->
          new FieldType.ArrayOf(field(map.entry()), FieldType.NONE, map.bound());
      case IdlType.Struct struct -> nested(struct, struct.name(), struct.members().stream());
      case IdlType.Union union ->
          nested(
              union,
              union.name(),
              Stream.concat(Stream.of(union.discriminator()), union.members().stream()));
    };
  }

  private FieldType nested(IdlType type, String name, Stream<Member> members) {
    MessageType message = messages.get(type);
    if (message == null) {
      message =
          new MessageType(
              name,
              members
                  .map(member -> new MessageType.Field(member.name(), field(member.type())))
                  .toList(),
              type instanceof IdlType.Struct struct ? struct.constants() : List.of());
      messages.put(type, message);
    }
    return FieldType.Nested.of(message);
  }

  private IdlType struct(MessageType type) {
    IdlType struct = structs.get(type);
    if (struct == null) {
      List<Member> members = new ArrayList<>();
      for (MessageType.Field field : type.fields()) {
        members.add(new Member(field.name(), members.size(), idl(field.type()), false));
      }
      struct = IdlType.Struct.of(type.name(), Extensibility.UNMARKED, members, members.isEmpty());
      structs.put(type, struct);
    }
    return struct;
  }

  private IdlType idl(FieldType type) {
    return switch (type) {
      case FieldType.Scalar scalar -> new IdlType.Scalar(scalar.primitive());
      case FieldType.Text text -> new IdlType.Text(text.wide(), text.bound());
      case FieldType.ArrayOf array ->
          new IdlType.Items(idl(array.element()), array.fixedLength(), array.bound());
      case FieldType.Nested nested -> struct(nested.type());
      case FieldType.Untyped _ -> throw new SchemaException("CDR cannot hold an untyped value");
    };
  }
}
