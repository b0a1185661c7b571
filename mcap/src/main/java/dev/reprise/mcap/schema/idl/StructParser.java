package dev.reprise.mcap.schema.idl;

import dev.reprise.mcap.schema.Primitive;
import dev.reprise.mcap.schema.TypeNames;
import dev.reprise.mcap.schema.idl.IdlType.Extensibility;
import dev.reprise.mcap.schema.idl.IdlType.Member;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.commons.codec.digest.DigestUtils;

/** Reads one struct or union, from after its name, and numbers its members. */
final class StructParser {
  private static final int MAX_ID = 0x0fff_ffff;
  private static final String ROS_PLACEHOLDER = "structure_needs_at_least_one_member";

  private final Tokens in;
  private final Scope scope;
  private final String name;
  private final String localName;
  private final boolean hashesIds;
  private final List<Member> members = new ArrayList<>();
  private final Set<String> memberNames = new HashSet<>();
  private Extensibility extensibility;
  private int nextId;

  StructParser(
      Tokens in, Scope scope, String name, Extensibility extensibility, boolean hashesIds) {
    this.in = in;
    this.scope = scope;
    this.localName = name;
    String qualified = scope.qualify(name);
    this.name =
        qualified.matches("\\w++::(?:msg|srv|action)::.++")
            ? TypeNames.canonical(qualified)
            : qualified;
    this.extensibility = extensibility;
    this.hashesIds = hashesIds;
  }

  IdlType struct() {
    if (in.take(":")) {
      inherit(in.scopedName());
    }
    in.expect("{");
    while (!in.take("}")) {
      Annotations annotations = Annotations.read(in);
      IdlType type = TypeSpec.read(in, scope);
      do {
        Member member = member(annotations, type);
        if (!annotations.isOn("non_serialized")) {
          members.add(member);
        }
      } while (in.take(","));
      in.expect(";");
    }
    in.expectEnd();
    boolean placeholder =
        members.equals(
                List.of(new Member(ROS_PLACEHOLDER, 0, new IdlType.Scalar(Primitive.UINT8), false)))
            && extensibility != Extensibility.MUTABLE;
    return Scope.checkDepth(
        IdlType.Struct.of(name, extensibility, placeholder ? List.of() : members, placeholder)
            .withConstants(scope.inner(localName + "_Constants").integers()),
        in);
  }

  IdlType union() {
    in.expect("switch");
    in.expect("(");
    if (!(TypeSpec.read(in, scope) instanceof IdlType.Scalar selector)
        || selector.primitive().isFloat()) {
      throw in.error("a union switches on an integer, character, boolean or enum");
    }
    in.expect(")");
    in.expect("{");
    nextId = 1;
    Map<Long, Member> byLabel = new HashMap<>();
    Member otherwise = null;
    while (!in.take("}")) {
      List<BigInteger> labels = new ArrayList<>();
      boolean isDefault = false;
      do {
        if (in.take("default")) {
          isDefault = true;
        } else {
          in.expect("case");
          labels.add(Expression.evaluate(in.until(":"), scope));
        }
        in.expect(":");
      } while (in.peek(0).equals("case") || in.peek(0).equals("default"));
      Member member = member(Annotations.read(in), TypeSpec.read(in, scope));
      in.expect(";");
      members.add(member);
      for (BigInteger label : labels) {
        if (byLabel.put(label.longValue(), member) != null) {
          throw in.error(name + " has two cases for " + label);
        }
      }
      if (isDefault && otherwise != null) {
        throw in.error(name + " has two default cases");
      }
      otherwise = isDefault ? member : otherwise;
    }
    in.expectEnd();
    var discriminator =
        new Member(
            memberNames.contains("discriminator") ? "_d" : "discriminator", 0, selector, false);
    return Scope.checkDepth(
        new IdlType.Union(
            name,
            extensibility,
            discriminator,
            List.copyOf(members),
            byLabel,
            otherwise,
            IdlType.depthAbove(members)),
        in);
  }

  private void inherit(String baseName) {
    if (!(scope.type(baseName, in) instanceof IdlType.Struct base)) {
      throw in.error("`" + baseName + "` is not a struct, so it cannot be inherited from");
    }
    scope.countInherited(base.members().size(), in);
    members.addAll(base.members());
    memberNames.addAll(base.names());
    nextId = members.isEmpty() ? 0 : members.getLast().id() + 1;
    if (extensibility == Extensibility.UNMARKED) {
      extensibility = base.extensibility();
    }
  }

  private Member member(Annotations annotations, IdlType type) {
    String memberName = in.identifier();
    if (!memberNames.add(memberName)) {
      throw in.error("`" + memberName + "` is declared twice");
    }
    Tokens given = annotations.argument("id");
    int id = nextId;
    if (given != null) {
      id = Expression.within(given, scope, 0, MAX_ID, "an id");
    } else if (hashesIds || annotations.has("hashid")) {
      String hashed = annotations.word("hashid").replace("\"", "");
      id = hashId(hashed.isEmpty() ? memberName : hashed);
    }
    nextId = id + 1;
    return new Member(
        memberName, id, TypeSpec.withDimensions(type, in, scope), annotations.isOn("optional"));
  }

  private static int hashId(String text) {
    return ByteBuffer.wrap(DigestUtils.md5(text)).order(ByteOrder.LITTLE_ENDIAN).getInt() & MAX_ID;
  }
}
