package dev.reprise.mcap.schema.idl;

import dev.reprise.mcap.schema.FieldType;
import dev.reprise.mcap.schema.MessageType;
import dev.reprise.mcap.schema.Primitive;
import dev.reprise.mcap.schema.SchemaException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A type with what DDS-XTypes needs to lay it out. Typedefs are already replaced. */
public sealed interface IdlType {
  /** How many levels of aggregates and collections this is. */
  default int depth() {
    return 0;
  }

  enum Extensibility {
    FINAL,
    APPENDABLE,
    MUTABLE,
    /** The definition does not say, and IDL compilers have different defaults. */
    UNMARKED
  }

  /**
   * @param enumerators the number of each name; empty unless it is an enum or bitmask
   */
  record Scalar(Primitive primitive, Map<String, Long> enumerators) implements IdlType {
    public Scalar(Primitive primitive) {
      this(primitive, Map.of());
    }

    public boolean enumerated() {
      return !enumerators.isEmpty();
    }
  }

  record Text(boolean wide, int bound) implements IdlType {}

  /** An array, or a sequence if its fixed length is {@link FieldType#NONE}. */
  record Items(IdlType element, int fixedLength, int bound) implements IdlType {
    public boolean isArray() {
      return fixedLength != FieldType.NONE;
    }

    @Override
    public int depth() {
      return 1 + element.depth();
    }
  }

  /** A map, which is stored as a sequence of final structs of a key and a value. */
  record Entries(Struct entry, int bound) implements IdlType {
    @Override
    public int depth() {
      return 1 + entry.depth();
    }
  }

  record Member(String name, int id, IdlType type, boolean optional) {}

  /**
   * @param members the inherited ones first
   * @param placeholder whether one meaningless byte stands for no members, as in ROS 2
   * @param constants the integer ones of its {@code _Constants} module, as in ROS 2
   */
  record Struct(
      String name,
      Extensibility extensibility,
      List<Member> members,
      List<String> names,
      Map<Integer, Integer> indexById,
      boolean placeholder,
      int depth,
      List<MessageType.Constant> constants)
      implements IdlType {
    Struct withConstants(List<MessageType.Constant> declared) {
      return new Struct(
          name, extensibility, members, names, indexById, placeholder, depth, declared);
    }

    public static Struct of(
        String name, Extensibility extensibility, List<Member> members, boolean placeholder) {
      Map<Integer, Integer> indexById = new HashMap<>();
      for (Member member : members) {
        if (indexById.put(member.id(), indexById.size()) != null) {
          throw new SchemaException("%s: two members have the id %d".formatted(name, member.id()));
        }
      }
      return new Struct(
          name,
          extensibility,
          List.copyOf(members),
          members.stream().map(Member::name).toList(),
          indexById,
          placeholder,
          depthAbove(members),
          List.of());
    }
  }

  /**
   * @param byLabel the member that each value of the discriminator selects
   * @param otherwise the {@code default} member
   */
  record Union(
      String name,
      Extensibility extensibility,
      Member discriminator,
      List<Member> members,
      Map<Long, Member> byLabel,
      @Nullable Member otherwise,
      int depth)
      implements IdlType {}

  static int depthAbove(List<Member> members) {
    return 1 + members.stream().mapToInt(member -> member.type().depth()).max().orElse(0);
  }
}
