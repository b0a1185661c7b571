package dev.reprise.engine.compare.tolerance;

import dev.reprise.engine.base.ExitCode;
import dev.reprise.engine.base.RepriseException;
import dev.reprise.engine.compare.match.Matching;
import dev.reprise.engine.compare.measure.TopicType;
import dev.reprise.engine.compare.requirement.Requirements;
import dev.reprise.mcap.schema.yaml.YamlException;
import dev.reprise.mcap.schema.yaml.YamlNode;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/** A tolerance file, read and checked against the topics that it is to judge. */
public final class ToleranceFile {
  private final String name;
  private String text = "";
  private final List<Problem> problems;
  private final Document document;
  private Map<String, Matching> matchings = Map.of();
  private Requirements requirements = Requirements.NONE;
  private final Map<String, TopicType> topics;

  private ToleranceFile(String name, Supplier<String> source, Map<String, TopicType> topics) {
    this.name = name;
    this.topics = topics;
    Problems found = new Problems();
    Document read = new Document(null, List.of());
    try {
      text = source.get();
      YamlNode root = YamlNode.parse(text, name, duplicate -> found.add(Problem.of(duplicate)));
      read = new DocumentReader(found).read(root);
      matchings = MatchingReader.read(root, read, topics, found);
      requirements = RequirementReader.read(root, topics, found);
      new DocumentCheck(read, topics, found)
          .run(!matchings.isEmpty() || !requirements.all().isEmpty());
    } catch (YamlException notYaml) {
      found.add(Problem.of(notYaml));
    }
    document = read;
    problems = found.byPlace();
  }

  /** Never throws: a file that cannot be read has that as its problem. */
  public static ToleranceFile read(Path file, Map<String, TopicType> topics) {
    return new ToleranceFile(file.toString(), () -> YamlNode.text(file), topics);
  }

  public static ToleranceFile parse(String text, String name, Map<String, TopicType> topics) {
    return new ToleranceFile(name, () -> text, topics);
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
          "the tolerance file is invalid:\n" + String.join("\n", lines(Problem.Severity.ERROR)),
          problems.stream()
              .filter(problem -> problem.severity() == Problem.Severity.ERROR)
              .map(problem -> new RepriseException.Place(name, problem.line(), problem.message()))
              .toList());
    }
    return new Tolerances(
        name, text, document, topics, matchings, requirements, lines(Problem.Severity.WARNING));
  }
}
