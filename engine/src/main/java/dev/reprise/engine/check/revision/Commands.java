package dev.reprise.engine.check.revision;

import dev.reprise.engine.base.ExitCode;
import dev.reprise.engine.base.RepriseException;
import dev.reprise.engine.base.RunControl;
import dev.reprise.engine.base.process.TetheredProcess;
import dev.reprise.engine.base.text.OutputTail;
import dev.reprise.engine.base.text.Secrets;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** Runs commands in one folder and environment. */
public record Commands(Path folder, Map<String, String> variables) {
  private static final int QUOTED_LINES = 30;

  /**
   * @param output its last lines
   */
  public record Ended(int status, List<String> output) {
    /** For the end of a message. */
    public String lastLines() {
      return String.join(
          "\n", output.subList(Math.max(0, output.size() - QUOTED_LINES), output.size()));
    }
  }

  public Ended run(List<String> words, RunControl control) {
    OutputTail output = new OutputTail();
    Secrets secrets = Secrets.of(List.of(words));
    ProcessBuilder command = new ProcessBuilder(words).directory(folder.toFile());
    command.environment().clear();
    command.environment().putAll(variables);
    try (TetheredProcess child = new TetheredProcess(command)) {
      int status =
          child
              .relayLines(line -> output.accept(secrets.mask(line)))
              .await(control::checkNotCancelled);
      return new Ended(status, output.lines());
    } catch (IOException failure) {
      throw RepriseException.cannot("start " + words.getFirst(), failure);
    }
  }

  /**
   * @param what is being built, for the message
   */
  void build(String command, String what, ExitCode ifItFails, RunControl control) {
    Ended ended =
        run(
            File.separatorChar == '/'
                ? List.of("bash", "-c", command)
                : List.of("cmd", "/c", command),
            control);
    if (ended.status() != 0) {
      throw new RepriseException(
          ifItFails,
          ("--build ended with status " + ended.status() + " in " + what + "\n" + ended.lastLines())
              .strip());
    }
  }
}
