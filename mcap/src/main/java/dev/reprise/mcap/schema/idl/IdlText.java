package dev.reprise.mcap.schema.idl;

import dev.reprise.mcap.schema.NestedTypes;
import dev.reprise.mcap.schema.Primitive;
import dev.reprise.mcap.schema.SchemaException;
import dev.reprise.mcap.schema.TypeNames;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The text of an omgidl schema, or of a ros2idl one with its {@code IDL:} sections. */
public final class IdlText {
  private static final Set<String> WITHOUT_DATA =
      Set.of("interface", "exception", "native", "import", "typeid", "typeprefix", "@");

  private IdlText() {}

  /**
   * The struct or union of that name, with everything in it resolved.
   *
   * @param name {@code a::b::T}, or any spelling of a ROS type's name
   * @throws SchemaException naming the line
   */
  public static IdlType parse(String name, String text) {
    var in = new Tokens(name, IdlLexer.split(name, text), 1);
    var scope = new Scope();
    Tokens start = in.copy();
    definitions(in, scope, false, 0);
    in.expectEnd();
    IdlType type = scope.type(declaredName(name, scope.names()), start);
    if (!(type instanceof IdlType.Struct || type instanceof IdlType.Union)) {
      throw new SchemaException(name + ": a message must be a struct or a union");
    }
    return type;
  }

  private static String declaredName(String name, Set<String> declared) {
    String scoped = (name.startsWith("::") ? name.substring(2) : name).replace("/", "::");
    if (declared.contains(scoped)) {
      return scoped;
    }
    String canonical = TypeNames.canonical(scoped);
    return declared.stream()
        .filter(known -> TypeNames.canonical(known).equals(canonical))
        .findFirst()
        .orElseThrow(() -> new SchemaException(name + ": the text does not define this type"));
  }

  private static void definitions(Tokens in, Scope scope, boolean hashesIds, int depth) {
    if (depth > NestedTypes.MAX_DEPTH) {
      throw Scope.tooDeep(in);
    }
    while (!in.atEnd() && !in.peek(0).equals("}")) {
      Annotations annotations = Annotations.read(in);
      if (in.take("module")) {
        Scope inner = scope.inner(in.identifier());
        in.expect("{");
        definitions(in, inner, annotations.hashesIds(hashesIds), depth + 1);
        in.expect("}");
      } else {
        definition(in.until(";"), scope, annotations, annotations.hashesIds(hashesIds));
      }
      in.expect(";");
    }
  }

  private static void definition(
      Tokens in, Scope scope, Annotations annotations, boolean hashesIds) {
    String keyword = in.next();
    switch (keyword) {
      case "struct", "union" -> {
        String name = in.identifier();
        if (!in.atEnd()) {
          var aggregate =
              new StructParser(in, scope, name, annotations.extensibility(in), hashesIds);
          scope.declare(name, in, keyword.equals("struct") ? aggregate::struct : aggregate::union);
        }
      }
      case "enum", "bitmask" -> enumeration(in, scope, annotations, keyword.equals("bitmask"));
      case "typedef" -> typedef(in, scope);
      case "const" -> {
        List<String> typeAndName = in.until("=").words();
        in.expect("=");
        if (typeAndName.size() < 2) {
          throw in.error("a constant needs a type and a name");
        }
        String name = typeAndName.getLast().replaceFirst("^_", "");
        scope.declare(name, in, () -> Expression.evaluate(in, scope));
        Primitive integer = TypeSpec.integer(typeAndName.subList(0, typeAndName.size() - 1));
        if (integer != null) {
          scope.noteInteger(name, integer);
        }
      }
      case "bitset", "valuetype" ->
          scope.declare(
              in.identifier(),
              in,
              () -> {
                throw in.error("`" + keyword + "` is not supported");
              });
      default -> {
        if (!WITHOUT_DATA.contains(keyword)) {
          throw in.error(
              "expected a definition such as `struct`; `" + keyword + "` is not supported");
        }
      }
    }
  }

  private static void typedef(Tokens in, Scope scope) {
    Tokens type = in.copy();
    int angles = 0;
    int brackets = 0;
    while (!in.atEnd()) {
      // A name is what precedes a dimension, a comma or the end, outside the type's own brackets.
      if (angles == 0
          && brackets == 0
          && !in.peek(0).equals("]")
          && List.of("[", ",", "").contains(in.peek(1))) {
        String name = in.identifier();
        Tokens dimensions = in.copy();
        scope.declare(name, in, () -> aliased(type.copy(), dimensions, scope));
      } else {
        switch (in.next()) {
          case "(", "[", "{" -> brackets++;
          case ")", "]", "}" -> brackets--;
          case "<" -> angles += brackets > 0 || in.take("<") ? 0 : 1;
          case ">" -> angles -= brackets > 0 ? 0 : 1;
          default -> {}
        }
      }
    }
  }

  private static IdlType aliased(Tokens type, Tokens dimensions, Scope scope) {
    if (List.of("struct", "union", "enum").contains(type.peek(0))) {
      throw type.error("`typedef " + type.peek(0) + "` is not supported");
    }
    return TypeSpec.withDimensions(TypeSpec.read(type, scope), dimensions, scope);
  }

  private static void enumeration(Tokens in, Scope scope, Annotations annotations, boolean isMask) {
    String name = in.identifier();
    List<String> labels = new ArrayList<>();
    scope.declare(
        name,
        in,
        () -> {
          Map<String, Long> numbers = new HashMap<>();
          labels.forEach(
              label -> numbers.put(label, scope.inner(name).constant(label, in).longValue()));
          return new IdlType.Scalar(
              holder(annotations.argument("bit_bound"), scope, isMask), numbers);
        });
    in.expect("{");
    Tokens lastGiven = null;
    int steps = 0;
    do {
      Tokens given = Annotations.read(in).argument(isMask ? "position" : "value");
      Tokens text = in.until(",", "}");
      String label = text.identifier();
      labels.add(label);
      if (text.take("=")) {
        given = text;
      } else {
        text.expectEnd();
      }
      if (given != null) {
        lastGiven = given;
        steps = 0;
      }
      Tokens base = lastGiven;
      BigInteger offset = BigInteger.valueOf(steps++);
      Supplier<BigInteger> number =
          () -> base == null ? offset : Expression.evaluate(base.copy(), scope).add(offset);
      Supplier<Object> value =
          () ->
              isMask
                  ? BigInteger.ONE.shiftLeft(number.get().intValue() & (Long.SIZE - 1))
                  : number.get();
      scope.inner(name).declare(label, text, value);
      if (!isMask) {
        scope.declare(label, text, value);
      }
    } while (in.take(",") && !in.peek(0).equals("}"));
    in.expect("}");
    in.expectEnd();
  }

  private static Primitive holder(@Nullable Tokens bitBound, Scope scope, boolean isMask) {
    int bits =
        bitBound == null
            ? Integer.SIZE
            : Expression.within(
                bitBound, scope, 1, isMask ? Long.SIZE : Integer.SIZE, "`@bit_bound`");
    List<Primitive> holders =
        isMask
            ? List.of(Primitive.UINT8, Primitive.UINT16, Primitive.UINT32, Primitive.UINT64)
            : List.of(Primitive.INT8, Primitive.INT16, Primitive.INT32);
    return holders.stream()
        .filter(holder -> holder.sizeBytes() * Byte.SIZE >= bits)
        .findFirst()
        .orElseThrow();
  }
}
