package dev.reprise.engine.workspace.git;

import dev.reprise.engine.base.RepriseException;
import dev.reprise.engine.base.RunControl;
import dev.reprise.engine.base.process.Programs;
import dev.reprise.engine.base.process.TetheredProcess;
import dev.reprise.engine.base.text.OutputTail;
import dev.reprise.engine.base.text.Secrets;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Writes a commit's files into a folder of ours. {@code git worktree} would run the user's hooks
 * and leave an entry in their repository if we were killed. Here their repository only supplies
 * objects and filters, and the folder is a small repository of its own, for builds that ask git for
 * a version.
 */
public final class CommitFiles {
  /** These would send git to the user's own index and tree. Git sets them for hooks and aliases. */
  public static final List<String> GIT_VARIABLES =
      List.of("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_PREFIX", "GIT_COMMON_DIR");

  /** Recordings come from the working tree, so LFS need not download old ones. */
  private static final List<String> LFS =
      List.of(
          "filter.lfs.process=git-lfs filter-process",
          "filter.lfs.required=true",
          "lfs.fetchexclude=*.mcap,*.db3,*.bag");

  private static final String SUBMODULE = "160000 ";

  private CommitFiles() {}

  /** Includes the submodules that the user has fetched. The folder must be empty or absent. */
  public static void write(Repository source, String commit, Path folder, RunControl control) {
    try {
      Path own = initialise(source, commit, Files.createDirectories(folder), control);
      List<String> settings =
          new ArrayList<>(
              List.of(
                  "core.hooksPath=" + own.resolve("hooks"),
                  "core.fsmonitor=",
                  "core.sparseCheckout=false",
                  "index.sparse=false",
                  "core.splitIndex=false"));
      if (Programs.find("git-lfs", folder).isPresent()) {
        settings.addAll(LFS);
      }
      List<String> arguments =
          new ArrayList<>(List.of("--git-dir=" + source.gitFolder(), "--work-tree=" + folder));
      settings.forEach(setting -> arguments.addAll(List.of("-c", setting)));
      arguments.addAll(List.of("read-tree", "--reset", "-u", "--no-recurse-submodules", commit));
      git(folder, arguments, control);
      // Each entry is "MODE TYPE OBJECT", a tab and the path.
      for (String entry : source.lines("ls-tree", "-r", "-z", commit)) {
        if (entry.startsWith(SUBMODULE)) {
          String[] parts = entry.split("\t", 2);
          writeSubmodule(source, parts[0].split(" ", 0)[2], folder, parts[1], control);
        }
      }
    } catch (IOException failure) {
      throw RepriseException.cannot("check out " + Repository.abbreviate(commit), failure);
    }
  }

  private static Path initialise(Repository source, String commit, Path folder, RunControl control)
      throws IOException {
    List<String> init = new ArrayList<>(List.of("init", "--quiet", "--template="));
    if (commit.length() > 40) {
      init.add("--object-format=sha256");
    }
    git(folder, init, control);
    Path own = folder.resolve(".git");
    Files.writeString(
        Files.createDirectories(own.resolve("objects/info")).resolve("alternates"),
        source.gitPath("objects") + "\n");
    Files.writeString(Files.createDirectories(own.resolve("info")).resolve("exclude"), ".venv\n");
    Files.writeString(own.resolve("HEAD"), commit + "\n");
    Files.write(own.resolve("packed-refs"), source.lines("show-ref", "--tags"));
    Path shallow = source.gitPath("shallow");
    if (Files.exists(shallow)) {
      Files.copy(shallow, own.resolve("shallow"));
    }
    return own;
  }

  private static void writeSubmodule(
      Repository parent, String commit, Path folder, String path, RunControl control) {
    Repository module = submodule(parent, folder, path).orElse(null);
    if (module == null) {
      return;
    }
    if (module.commit(commit).isEmpty()) {
      throw RepriseException.refused(
          "this clone lacks commit "
              + Repository.abbreviate(commit)
              + " of the submodule "
              + path
              + ". Run `git fetch` in it"
              + module.shallowAdvice());
    }
    write(module, commit, folder.resolve(path), control);
  }

  /** Git keeps one that was moved or removed since, under the name that .gitmodules gave it. */
  private static Optional<Repository> submodule(Repository parent, Path folder, String path) {
    Path today = parent.top().resolve(path);
    if (Files.exists(today.resolve(".git"))) {
      return Repository.find(today);
    }
    // Each entry is "submodule.NAME.path", a line break and the path.
    return parent
        .lines(
            "config",
            "-z",
            "--file",
            folder.resolve(".gitmodules").toString(),
            "--get-regexp",
            "\\.path$")
        .stream()
        .filter(entry -> entry.endsWith("\n" + path))
        .map(
            entry ->
                parent.gitPath(
                    "modules/" + entry.substring("submodule.".length(), entry.indexOf(".path\n"))))
        .filter(Files::isDirectory)
        .findFirst()
        .map(kept -> new Repository(kept, kept));
  }

  private static void git(Path folder, List<String> arguments, RunControl control)
      throws IOException {
    ProcessBuilder command =
        new ProcessBuilder(Stream.concat(Stream.of("git"), arguments.stream()).toList())
            .directory(folder.toFile());
    Map<String, String> variables = command.environment();
    GIT_VARIABLES.forEach(variables::remove);
    variables.remove("GIT_LFS_SKIP_SMUDGE");
    variables.put("GIT_INDEX_FILE", folder.resolve(".git/index").toString());
    variables.put("GIT_TERMINAL_PROMPT", "0");
    OutputTail output = new OutputTail();
    try (TetheredProcess git = new TetheredProcess(command)) {
      if (git.relayLines(output).await(control::checkNotCancelled) != 0) {
        throw new IOException(Secrets.maskWritten(String.join("\n", output.lines())));
      }
    }
  }
}
