package dev.reprise.mcap.encoding.flatbuffer;

import dev.reprise.mcap.encoding.flatbuffer.FlatBytes.Table;
import dev.reprise.mcap.encoding.flatbuffer.FlatSchema.Kind;
import dev.reprise.mcap.encoding.value.DecodeException;
import dev.reprise.mcap.encoding.value.FieldFault;
import dev.reprise.mcap.schema.Primitive;
import dev.reprise.mcap.schema.SchemaException;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/** Reads a .bfbs file, itself a FlatBuffer. The ids and codes are those of reflection.fbs. */
final class ReflectionReader {
  private static final int NAME = 0;
  private static final int SCHEMA_OBJECTS = 0;
  private static final int SCHEMA_ENUMS = 1;
  private static final int SCHEMA_IDENTIFIER = 2;
  private static final int SCHEMA_ROOT = 4;
  private static final int OBJECT_FIELDS = 1;
  private static final int OBJECT_IS_STRUCT = 2;
  private static final int OBJECT_BYTES = 4;
  private static final int FIELD_TYPE = 1;
  private static final int FIELD_ID = 2;
  private static final int FIELD_OFFSET = 3;
  private static final int FIELD_DEFAULT_INTEGER = 4;
  private static final int FIELD_DEFAULT_REAL = 5;
  private static final int FIELD_DEPRECATED = 6;
  private static final int FIELD_OPTIONAL = 11;
  private static final int FIELD_OFFSET64 = 13;
  private static final int ENUM_VALUES = 1;
  private static final int ENUM_IS_UNION = 2;
  private static final int VALUE_NUMBER = 1;
  private static final int VALUE_UNION_TYPE = 3;
  private static final int TYPE_BASE = 0;
  private static final int TYPE_ELEMENT = 1;
  private static final int TYPE_INDEX = 2;
  private static final int TYPE_FIXED_LENGTH = 3;

  /** Base types 1 to 12, of which the first is a union's tag. */
  private static final List<Primitive> NUMBERS =
      List.of(
          Primitive.UINT8,
          Primitive.BOOL,
          Primitive.INT8,
          Primitive.UINT8,
          Primitive.INT16,
          Primitive.UINT16,
          Primitive.INT32,
          Primitive.UINT32,
          Primitive.INT64,
          Primitive.UINT64,
          Primitive.FLOAT32,
          Primitive.FLOAT64);

  private static final int STRING = 13;
  private static final int VECTOR = 14;
  private static final int OBJECT = 15;
  private static final int UNION = 16;
  private static final int ARRAY = 17;

  private final FlatBytes in;
  private final Table schema;
  private final List<Table> objects;
  private final List<Map<Long, String>> labels = new ArrayList<>();

  private ReflectionReader(byte[] data) {
    in = new FlatBytes(MemorySegment.ofArray(data));
    schema = in.table(in.follow(0));
    objects = tables(schema, SCHEMA_OBJECTS);
  }

  /** The root is the table of that name, or else the schema's own root. */
  static FlatSchema read(String typeName, byte[] data) {
    try {
      return new ReflectionReader(data).schema(typeName);
    } catch (FieldFault | DecodeException e) {
      throw new SchemaException(
          typeName + ": cannot read the schema as a .bfbs file: " + e.getMessage());
    }
  }

  private FlatSchema schema(String typeName) {
    List<Table> enums = tables(schema, SCHEMA_ENUMS);
    Map<Integer, Map<Long, Kind>> unions = new HashMap<>();
    for (Table enumeration : enums) {
      Map<Long, String> names = new HashMap<>();
      Map<Long, Kind> members = new HashMap<>();
      for (Table value : tables(enumeration, ENUM_VALUES)) {
        long number = number(value, VALUE_NUMBER, Primitive.INT64);
        names.putIfAbsent(number, text(value, NAME));
        if (flag(enumeration, ENUM_IS_UNION) && number != 0) {
          Table type = child(value, VALUE_UNION_TYPE);
          int base = code(type, TYPE_BASE);
          members.put(number, base == STRING ? new FlatSchema.Characters() : reference(type));
        }
      }
      unions.put(labels.size(), members);
      labels.add(names);
    }
    List<FlatSchema.Composite> composites = objects.stream().map(this::composite).toList();
    List<String> names = composites.stream().map(FlatSchema.Composite::name).toList();
    boolean named = names.contains(typeName) || in.field(schema, SCHEMA_ROOT) == FlatBytes.ABSENT;
    int rootIndex = names.indexOf(named ? typeName : text(child(schema, SCHEMA_ROOT), NAME));
    if (rootIndex < 0 || composites.get(rootIndex).isStruct()) {
      throw new FieldFault("it has no table of that name");
    }
    return new FlatSchema(composites, unions, rootIndex, text(schema, SCHEMA_IDENTIFIER));
  }

  private FlatSchema.Composite composite(Table object) {
    String name = text(object, NAME);
    boolean isStruct = flag(object, OBJECT_IS_STRUCT);
    int structBytes = (int) number(object, OBJECT_BYTES, Primitive.INT32);
    if (isStruct && structBytes <= 0) {
      throw new FieldFault("struct %s cannot have %d bytes".formatted(name, structBytes));
    }
    List<FlatSchema.Member> members =
        tables(object, OBJECT_FIELDS).stream()
            .map(this::member)
            .sorted(Comparator.comparingInt(FlatSchema.Member::id))
            .toList();
    Set<String> names = new HashSet<>();
    for (FlatSchema.Member member : members) {
      if (member.name().startsWith("(") || !names.add(member.name())) {
        throw new FieldFault(
            "%s has a repeated or invalid field name, `%s`".formatted(name, member.name()));
      }
    }
    return new FlatSchema.Composite(name, isStruct, structBytes, members);
  }

  private FlatSchema.Member member(Table field) {
    String name = text(field, NAME);
    if (flag(field, FIELD_OFFSET64)) {
      throw new FieldFault("field " + name + " uses 64-bit offsets, which Reprise does not read");
    }
    Table type = child(field, FIELD_TYPE);
    Kind kind =
        switch (code(type, TYPE_BASE)) {
          case VECTOR -> new FlatSchema.VectorOf(single(type, TYPE_ELEMENT));
          case ARRAY ->
              new FlatSchema.FixedArray(
                  single(type, TYPE_ELEMENT),
                  (int) number(type, TYPE_FIXED_LENGTH, Primitive.UINT16));
          default -> single(type, TYPE_BASE);
        };
    boolean deprecated = flag(field, FIELD_DEPRECATED);
    Long defaultBits =
        kind instanceof FlatSchema.Numeric numeric && !deprecated && !flag(field, FIELD_OPTIONAL)
            ? defaultBits(field, numeric.primitive())
            : null;
    return new FlatSchema.Member(
        name,
        kind,
        (int) number(field, FIELD_ID, Primitive.UINT16),
        (int) number(field, FIELD_OFFSET, Primitive.UINT16),
        defaultBits,
        deprecated);
  }

  private long defaultBits(Table field, Primitive primitive) {
    long bits =
        number(
            field,
            primitive.isFloat() ? FIELD_DEFAULT_REAL : FIELD_DEFAULT_INTEGER,
            Primitive.INT64);
    return primitive == Primitive.FLOAT32
        ? Integer.toUnsignedLong(Float.floatToRawIntBits((float) Double.longBitsToDouble(bits)))
        : bits;
  }

  private Kind single(Table type, int codeId) {
    int code = code(type, codeId);
    if (code >= 1 && code <= NUMBERS.size()) {
      return new FlatSchema.Numeric(
          NUMBERS.get(code - 1),
          in.field(type, TYPE_INDEX) == FlatBytes.ABSENT
                  || number(type, TYPE_INDEX, Primitive.INT32) < 0
              ? Map.of()
              : labels.get(index(type, labels.size())));
    }
    return switch (code) {
      case STRING -> new FlatSchema.Characters();
      case OBJECT -> reference(type);
      case UNION -> new FlatSchema.Union(index(type, labels.size()));
      default ->
          throw new FieldFault(
              "Reprise does not read base type %d, at byte %d".formatted(code, type.offset()));
    };
  }

  private Kind reference(Table type) {
    return new FlatSchema.Reference(index(type, objects.size()));
  }

  private int index(Table type, int count) {
    long index =
        in.field(type, TYPE_INDEX) == FlatBytes.ABSENT
            ? -1
            : number(type, TYPE_INDEX, Primitive.INT32);
    if (index < 0 || index >= count) {
      throw new FieldFault(
          "the type at byte %d refers to definition %d of %d"
              .formatted(type.offset(), index, count));
    }
    return (int) index;
  }

  private int code(Table table, int id) {
    return (int) number(table, id, Primitive.UINT8);
  }

  private boolean flag(Table table, int id) {
    return code(table, id) != 0;
  }

  private long number(Table table, int id, Primitive primitive) {
    int offset = in.field(table, id);
    return offset == FlatBytes.ABSENT ? 0 : in.bits(primitive, offset);
  }

  private String text(Table table, int id) {
    int offset = in.field(table, id);
    return offset == FlatBytes.ABSENT ? "" : in.text(in.follow(offset)).text();
  }

  private Table child(Table table, int id) {
    return in.table(required(table, id));
  }

  private List<Table> tables(Table table, int id) {
    FlatBytes.Vector vector = in.vector(required(table, id), FlatBytes.OFFSET_BYTES);
    return IntStream.range(0, vector.count())
        .mapToObj(i -> in.table(in.follow(vector.elementOffset(i))))
        .toList();
  }

  private int required(Table table, int id) {
    int offset = in.field(table, id);
    if (offset == FlatBytes.ABSENT) {
      throw new FieldFault("the table at byte %d lacks its field %d".formatted(table.offset(), id));
    }
    return in.follow(offset);
  }
}
