package dev.reprise.mcap.schema;

import dev.reprise.mcap.schema.yaml.YamlException;
import dev.reprise.mcap.schema.yaml.YamlNode;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Cerulion's YAML schemas: {@code schemas:} maps names to {@code fields:}, keyed "type name". */
final class YamlSchemas {
  private static final Pattern FIELD = Pattern.compile("(\\S++)\\s++(\\S++)");

  private YamlSchemas() {}

  static List<Definition> split(String text, String sourceName) {
    try {
      YamlNode root = YamlNode.parse(text, sourceName);
      if (root.isNull()) {
        return List.of();
      }
      YamlNode schemas = require(root, "schemas");
      List<Definition> definitions = new ArrayList<>();
      schemas
          .asMap()
          .forEach(
              (typedName, schema) -> {
                String name = TypeNames.canonical(typedName);
                SourceLine origin = new SourceLine(sourceName, schemas.key(typedName).line());
                definitions.add(
                    new Definition(
                        name, origin, text, nesting -> parse(name, schema, sourceName, nesting)));
              });
      return definitions;
    } catch (YamlException e) {
      throw new SchemaException(e);
    }
  }

  private static MessageType parse(
      String name, YamlNode schema, String sourceName, Definition.Nesting nesting) {
    try {
      YamlNode declared = require(schema, "fields");
      var members = new MemberCollector();
      for (String key : declared.asMap().keySet()) {
        Matcher field = FIELD.matcher(key.strip());
        if (!field.matches()) {
          throw declared
              .key(key)
              .error(
                  "a field's key is its type and name, as in `float64 speed:`; found `"
                      + key
                      + "`");
        }
        SourceLine origin = new SourceLine(sourceName, declared.key(key).line());
        members.add(
            new MessageType.Field(
                field.group(2), TypeSpelling.parseYaml(field.group(1), origin, nesting)),
            origin);
      }
      return members.toType(name);
    } catch (YamlException e) {
      throw new SchemaException(e);
    }
  }

  /** Other keys are left for Cerulion to read, unless one may be the missing key misspelt. */
  private static YamlNode require(YamlNode map, String key) {
    if (map.get(key) == null) {
      map.allowOnly(key, "description");
    }
    return map.require(key);
  }
}
