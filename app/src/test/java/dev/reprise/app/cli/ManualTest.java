package dev.reprise.app.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reprise.app.Cli;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import picocli.CommandLine;
import picocli.CommandLine.Model.OptionSpec;

/** The manual against the real commands. Nothing is run. */
class ManualTest {
  private static final Path DOCS = Cli.ROOT.resolve("docs");
  private static final Pattern COMMAND =
      Pattern.compile("(?m)(`|^(?: *|\\$ |\\./)|[(&] ?|or: )reprise ((?:\\\\\\||[^`\\n|)])+)");
  private static final Pattern END = Pattern.compile(" +(#|&&|>).*| {3,}.*|^ +.*");
  private static final Pattern FLAG = Pattern.compile("(?<![\\w-])--[a-z][a-z0-9-]*");

  /** Answered before the command line is parsed, and the name of a format. */
  private static final Set<String> NOT_COMMANDS =
      Set.of("--java-home", "--make-caches", "delivery log");

  @Test
  void everyCommandInTheManualParses() throws IOException {
    List<MatchResult> found =
        pages().stream()
            .flatMap(page -> COMMAND.matcher(read(page).replace("\\\n", "")).results())
            .filter(command -> !NOT_COMMANDS.contains(command.group(2)))
            .toList();
    List<String> mistakes = new ArrayList<>();
    for (MatchResult command : found) {
      String line =
          END.matcher(command.group(2).replaceAll("(?<=\\S) {2,}--", " --")).replaceAll("");
      boolean inProse = command.group(1).equals("`");
      problem(inProse ? firstForm(line) : line, inProse).forEach(mistakes::add);
    }

    assertThat(found).hasSizeGreaterThan(100);
    assertThat(mistakes).isEmpty();
  }

  @Test
  void aWrongCommandIsFound() {
    assertThat(problem("bag diff a b --overlap", true)).hasSize(1);
    assertThat(problem("bag split a", true)).hasSize(1);
    assertThat(problem("bag accept a", false)).hasSize(1);
  }

  @Test
  void theListOfCommandsHasEachCommandAndFlag() {
    String page = read(DOCS.resolve("commands.md"));
    List<String> flags = FLAG.matcher(page).results().map(MatchResult::group).toList();
    List<String> missing = new ArrayList<>();
    for (CommandLine command : withAllBelow(CommandTree.reaching(List.of())).toList()) {
      String name = command.getCommandSpec().qualifiedName();
      if (command.getSubcommands().isEmpty() && !page.contains("`" + name)) {
        missing.add(name);
      }
      command.getCommandSpec().options().stream()
          .filter(option -> !option.hidden())
          .map(OptionSpec::longestName)
          .filter(flag -> !flags.contains(flag))
          .forEach(flag -> missing.add(name + " " + flag));
    }

    assertThat(String.join(", ", missing)).isEmpty();
  }

  /** Prose may name a command without its operands. */
  private static List<String> problem(String line, boolean mayBeIncomplete) {
    List<String> words = Ros2Words.split(line);
    try {
      CommandTree.reaching(words).parseArgs(words.toArray(String[]::new));
      return List.of();
    } catch (CommandLine.ParameterException mistake) {
      return mayBeIncomplete && mistake instanceof CommandLine.MissingParameterException
          ? List.of()
          : List.of("reprise " + line + ": " + mistake.getMessage());
    }
  }

  /** Of a synopsis: with all that is optional, and the first of any alternatives. */
  private static String firstForm(String synopsis) {
    return synopsis.replaceAll(" ?\\\\\\| ?[^ \\]]+|[\\[\\]]|\\.\\.\\.", "");
  }

  private static Stream<CommandLine> withAllBelow(CommandLine command) {
    return Stream.concat(
        Stream.of(command),
        command.getSubcommands().values().stream().flatMap(ManualTest::withAllBelow));
  }

  private static List<Path> pages() throws IOException {
    try (Stream<Path> docs = Files.list(DOCS)) {
      return Stream.concat(Stream.of("README.md", "CHANGELOG.md").map(Cli.ROOT::resolve), docs)
          .filter(file -> file.toString().endsWith(".md"))
          .toList();
    }
  }

  private static String read(Path page) {
    try {
      return Files.readString(page);
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }
}
