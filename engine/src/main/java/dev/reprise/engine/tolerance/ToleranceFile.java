package dev.reprise.engine.tolerance;

import dev.reprise.engine.measure.TopicType;
import dev.reprise.engine.outcome.ExitCode;
import dev.reprise.engine.outcome.RepriseException;
import dev.reprise.mcap.yaml.YamlException;
import dev.reprise.mcap.yaml.YamlNode;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;

/** A tolerance file, read and checked against the topics that it is to judge. */
public final class ToleranceFile {
  private final String name;
  private final List<Problem> problems;
  private final Document document;
  private final Map<String, TopicType> topics;

  private ToleranceFile(
      String name,
      Function<Consumer<YamlException>, YamlNode> yaml,
      Map<String, TopicType> topics) {
    this.name = name;
    this.topics = topics;
    List<Problem> found = new ArrayList<>();
    Document read = new Document(null, List.of());
    try {
      read =
          new DocumentReader(found).read(yaml.apply(duplicate -> found.add(Problem.of(duplicate))));
      new DocumentCheck(read, topics, found).run();
    } catch (YamlException notYaml) {
      found.add(Problem.of(notYaml));
    }
    document = read;
    problems =
        found.stream()
            .distinct()
            .sorted(Comparator.comparingInt(Problem::line).thenComparingInt(Problem::column))
            .toList();
  }

  /** Never throws: a file that cannot be read has that as its problem. */
  public static ToleranceFile read(Path file, Map<String, TopicType> topics) {
    return new ToleranceFile(
        file.toString(), duplicates -> YamlNode.read(file, duplicates), topics);
  }

  public static ToleranceFile parse(String text, String name, Map<String, TopicType> topics) {
    return new ToleranceFile(name, duplicates -> YamlNode.parse(text, name, duplicates), topics);
  }

  /** In the order of their places. */
  public List<Problem> problems() {
    return problems;
  }

  public boolean isValid() {
    return lines(Problem.Severity.ERROR).isEmpty();
  }

  /** Each with the file's name, line and column. */
  public List<String> lines(Problem.Severity severity) {
    return problems.stream()
        .filter(problem -> problem.severity() == severity)
        .map(problem -> problem.describe(name))
        .toList();
  }

  /**
   * @throws RepriseException with every error, and the exit code for an invalid file
   */
  public Tolerances requireValid() {
    if (!isValid()) {
      throw new RepriseException(
          ExitCode.INVALID_TOLERANCE,
          "the tolerance file is invalid:\n" + String.join("\n", lines(Problem.Severity.ERROR)));
    }
    return new Tolerances(name, document, topics, lines(Problem.Severity.WARNING));
  }
}
