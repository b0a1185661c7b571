package dev.reprise.app.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import picocli.CommandLine;

class UsageMistakesTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "grpah run main | called grpah (did you mean `graph`?)",
        "info a.mcap | did you mean `reprise bag info`?",
        "verify a.mcap | did you mean `reprise BAG --verify`?",
        ". b.mcap | reprise bag diff BASELINE CANDIDATE",
        "bag inf a.mcap | has no command 'inf' (did you mean `info`",
        "bag cat a.mcap /scan | too many for `reprise bag cat`. Topics go after --topics",
        "graph run --record main | Put it first",
        "bag info a.mcap --jsno | Unknown option: '--jsno'"
      })
  void saysWhatWasProbablyMeant(String typed, String advice) {
    List<String> arguments = List.of(typed.split(" "));
    CommandLine.ParameterException mistake =
        catchThrowableOfType(
            CommandLine.ParameterException.class,
            () -> CommandTree.reaching(arguments).parseArgs(arguments.toArray(String[]::new)));
    assertThat(UsageMistakes.explain(mistake, arguments)).contains(advice);
  }
}
