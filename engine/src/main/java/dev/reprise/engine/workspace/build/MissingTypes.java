package dev.reprise.engine.workspace.build;

import static java.util.stream.Collectors.joining;

import dev.reprise.engine.workspace.cpp.CppNames;
import dev.reprise.mcap.schema.TypeCatalog;
import dev.reprise.mcap.schema.yaml.Suggestions;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Explains a compiler's errors that come from naming a message type which does not exist. */
final class MissingTypes {
  private static final Pattern JAVA_CLASS =
      Pattern.compile("\\b([a-z]\\w*)\\.msg\\.([A-Z]\\w*|\\*)");
  private static final Pattern CPP_HEADER =
      Pattern.compile("#\\s*include\\s*[<\"](\\w+)/msg/(\\w+)\\.hpp[>\"]");

  private static final Pattern UNKNOWN_CLASS =
      Pattern.compile("symbol: +(?:class|variable) ([A-Z]\\w*)");

  private MissingTypes() {}

  /** A line for each missing type in the source lines that the output quotes. */
  static String explain(String output, TypeCatalog types) {
    Set<String> known =
        types.names().stream()
            .flatMap(name -> Stream.of(JavaNames.messageClass(name), CppNames.header(name)))
            .collect(Collectors.toSet());
    Stream<String> ofJava =
        JAVA_CLASS
            .matcher(output)
            .results()
            .filter(found -> output.contains("package " + found.group(1) + ".msg"))
            .filter(
                found ->
                    known.stream()
                        .noneMatch(
                            name ->
                                found.group(2).equals("*")
                                    ? name.startsWith(found.group(1) + ".msg.")
                                    : name.equals(found.group())))
            .map(found -> found.group(1) + "/" + found.group(2));
    Stream<String> ofCpp =
        CPP_HEADER
            .matcher(output)
            .results()
            .filter(found -> !known.contains(found.group(1) + "/msg/" + found.group(2) + ".hpp"))
            .map(
                found ->
                    found.group(1)
                        + "/"
                        + org.apache.commons.text.CaseUtils.toCamelCase(found.group(2), true, '_'));
    return Stream.concat(ofJava, ofCpp)
        .distinct()
        .map(name -> advice(name, types) + "\n")
        .collect(joining());
  }

  /**
   * A line for each port's type that javac cannot find in a source which imports whole packages of
   * messages. Of those, it names one that has a type with a similar name, or else the first.
   */
  static String explainWildcards(String output, String source, TypeCatalog types) {
    List<String> packages =
        JAVA_CLASS
            .matcher(source)
            .results()
            .filter(found -> found.group(2).equals("*"))
            .map(found -> found.group(1))
            .toList();
    if (packages.isEmpty()) {
      return "";
    }
    return UNKNOWN_CLASS
        .matcher(output)
        .results()
        .map(found -> found.group(1))
        .distinct()
        .filter(name -> source.contains(name + ".class") && !source.contains(".msg." + name + ";"))
        .map(name -> adviceAmong(packages, name, types) + "\n")
        .collect(joining());
  }

  private static String adviceAmong(List<String> packages, String name, TypeCatalog types) {
    for (String known : types.names()) {
      if (known.endsWith("/" + name)) {
        return "%s is not imported. Add `import %s;`"
            .formatted(name, JavaNames.messageClass(known));
      }
    }
    String likeliest =
        packages.stream()
            .filter(one -> !Suggestions.didYouMean(name, typesIn(one, types)).isEmpty())
            .findFirst()
            .orElse(packages.getFirst());
    return advice(likeliest + "/" + name, types);
  }

  private static List<String> typesIn(String messagePackage, TypeCatalog types) {
    return types.names().stream()
        .filter(known -> known.startsWith(messagePackage + "/"))
        .map(known -> known.substring(messagePackage.length() + 1))
        .toList();
  }

  private static String advice(String name, TypeCatalog types) {
    String[] parts = name.split("/", 2);
    List<String> siblings = typesIn(parts[0], types);
    return "there is no message type %s%s. Define it in schemas/%s/msg/%s.msg, or source a ROS 2 install that has it"
        .formatted(name, Suggestions.didYouMean(parts[1], siblings), parts[0], parts[1]);
  }
}
