package dev.reprise.engine.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.reprise.engine.base.files.OutputFiles;
import dev.reprise.engine.base.process.TetheredProcess;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** A git repository made inside a test. */
public record GitRepo(Path top) {
  public static GitRepo at(Path folder) throws IOException {
    GitRepo repository = new GitRepo(Files.createDirectories(folder));
    repository.git("init", "--quiet", "--initial-branch=main");
    return repository;
  }

  public String git(String... arguments) {
    List<String> command = new ArrayList<>(List.of("git", "-C", top.toString()));
    Stream.of(
            "user.name=test",
            "user.email=test@example.com",
            "commit.gpgsign=false",
            "protocol.file.allow=always")
        .forEach(setting -> command.addAll(List.of("-c", setting)));
    command.addAll(List.of(arguments));
    try {
      TetheredProcess.Result result = TetheredProcess.run(new ProcessBuilder(command));
      assertEquals(0, result.status(), result.output());
      return result.output().strip();
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  /** Writes the file and commits everything. Returns the hash. */
  public String commit(String file, String text) throws IOException {
    OutputFiles.replace(top.resolve(file), text.getBytes(UTF_8));
    git("add", "--all");
    git("commit", "--quiet", "--allow-empty", "--message=" + file);
    return git("rev-parse", "HEAD");
  }
}
