package dev.reprise.engine.workspace.build;

import dev.reprise.engine.base.RepriseException;
import dev.reprise.engine.base.files.ContentHash;
import dev.reprise.engine.base.files.Json;
import dev.reprise.engine.base.files.OutputFiles;
import dev.reprise.engine.base.files.SourceFiles;
import dev.reprise.engine.base.process.Programs;
import dev.reprise.engine.base.text.Phrases;
import dev.reprise.engine.workspace.Workspace;
import dev.reprise.engine.workspace.git.Checkout;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/**
 * Refuses a {@code command:} node that has no build, if its program is older than its sources. The
 * evidence is, in this order: contents that ran together before, git's history, and file times.
 */
record StalePrograms(Workspace workspace, BuildCache cache, NodeSettings node) {
  /** A copy or a checkout writes all its files within about this time, in any order. */
  private static final Duration COPY_TIME = Duration.ofSeconds(1);

  private static final int MAX_NAMED_FILES = 3;

  /** The name that the program's hash has among those of its sources. */
  private static final String PROGRAM = "(program)";

  /** The program's file when it was last checked in this workspace. */
  private record Note(String path, String time, Map<String, String> hashes) {}

  /**
   * @param recorded {@link NodeCode#compiledFrom} of the baseline, if there is one
   * @return today's {@link NodeCode#compiledFrom}
   * @throws RepriseException if the program is stale
   */
  Map<String, String> check(Map<String, String> recorded) throws IOException {
    List<Path> sources = NodeFiles.of(node).stream().filter(this::isSource).toList();
    List<Path> programs = sources.isEmpty() ? List.of() : programs(node);
    if (programs.isEmpty()) {
      return Map.of();
    }
    Path program = newest(programs);
    Map<String, String> today = new TreeMap<>(CodeFiles.hashes(sources, workspace));
    today.put(PROGRAM, hash(programs));
    Note here = new Note(program.toString(), time(program).toString(), today);
    Note last = lastNote().filter(note -> isSameProgram(note.hashes(), today)).orElse(null);
    Map<String, String> noted = last == null ? Map.of() : last.hashes();
    boolean isSameFile = last != null && last.path().equals(here.path());
    // An edited comment can compile to the same bytes.
    boolean rebuiltHere =
        last != null
            && isSameFile
            && !last.time().equals(here.time())
            && after(time(program), sources).isEmpty();
    if (!today.equals(noted) && !today.equals(recorded) && !rebuiltHere) {
      Optional<Set<Path>> inGit = Checkout.changedSinceCommitOf(program);
      Set<Path> stale =
          new TreeSet<>(
              inGit.isPresent() ? among(inGit.get(), sources) : after(time(program), sources));
      boolean builtLater =
          inGit.isEmpty() && after(time(program).minus(COPY_TIME), sources).isEmpty();
      if (isSameFile || !builtLater) {
        stale.addAll(edited(noted, today, sources));
      }
      if (!builtLater && last == null && isSameProgram(recorded, today)) {
        stale.addAll(edited(recorded, today, sources));
      }
      if (!stale.isEmpty()) {
        if (last == null) {
          // So that building it again is noticed, even if its bytes stay the same.
          write(
              new Note(
                  here.path(),
                  here.time(),
                  isSameProgram(recorded, today) ? recorded : Map.of(PROGRAM, hash(programs))));
        }
        throw refusal(program, List.copyOf(stale));
      }
    }
    if (!here.equals(last)) {
      write(here);
    }
    return today;
  }

  /**
   * The compiled files that the command runs: those that it names, or else those in the node's
   * folder, which a script may start, or else a program on PATH that is given no script.
   */
  static List<Path> programs(NodeSettings node) throws IOException {
    List<Path> named = node.pathsInCommand().stream().filter(BuildProducts::isCompiled).toList();
    List<Path> own = named.stream().filter(file -> !isSystemFile(file)).toList();
    if (!own.isEmpty() || node.command().isEmpty()) {
      return own;
    }
    List<Path> inFolder =
        SourceFiles.in(node.folder()).stream().filter(BuildProducts::isCompiled).toList();
    if (!inFolder.isEmpty()
        || !node.command().stream().skip(1).allMatch(word -> word.startsWith("-"))) {
      return inFolder;
    }
    return Programs.find(node.command().getFirst(), node.folder())
        .filter(BuildProducts::isCompiled)
        .stream()
        .toList();
  }

  private static boolean isSystemFile(Path file) {
    return file.startsWith("/usr/bin") || file.startsWith("/bin");
  }

  /** Not one that the command itself compiles, as `java Main.java` does, nor a generated one. */
  private boolean isSource(Path file) {
    if (!NodeFiles.isCompiledSource(file) || node.pathsInCommand().contains(file)) {
      return false;
    }
    for (Path folder = file.getParent();
        folder != null && folder.startsWith(node.folder()) && !folder.equals(node.folder());
        folder = folder.getParent()) {
      if (BuildProducts.contains(folder)) {
        return false;
      }
    }
    return true;
  }

  private static boolean isSameProgram(Map<String, String> then, Map<String, String> today) {
    return Objects.equals(then.get(PROGRAM), today.get(PROGRAM));
  }

  /** A source that was not known then may only have been added to {@code depends}. */
  private List<Path> edited(Map<String, String> then, Map<String, String> today, List<Path> sources)
      throws IOException {
    List<Path> edited = new ArrayList<>();
    for (Path source : sources) {
      String name = CodeFiles.name(source, workspace);
      if (then.containsKey(name) && !then.get(name).equals(today.get(name))) {
        edited.add(source);
      }
    }
    return edited;
  }

  private Optional<Note> lastNote() {
    try {
      return Optional.of(
          Json.bind(
              Json.parseObject(Files.readAllBytes(noteFile())).orElseGet(Json::object),
              Note.class));
    } catch (IOException absentOrDamaged) {
      return Optional.empty();
    }
  }

  private void write(Note note) throws IOException {
    OutputFiles.replace(noteFile(), Json.prettyBytes(Json.tree(note)));
  }

  private Path noteFile() {
    return cache.writable("nodes/" + node.type() + ".last-run");
  }

  private RepriseException refusal(Path program, List<Path> stale) {
    return RepriseException.refused(
        "node '%s' would run the stale program %s: %s. Build it again, or give %s a command that Reprise runs before each replay, such as `build: make`"
            .formatted(
                node.type(),
                Workspace.forDisplay(program),
                names(stale) + " changed after it was built",
                node.fileForDisplay()));
  }

  private String hash(List<Path> files) throws IOException {
    ContentHash hash = new ContentHash();
    for (Path file : files) {
      hash.add(CodeFiles.hash(file));
    }
    return hash.hex();
  }

  private static String names(List<Path> files) {
    return Phrases.firstOf(
        files.stream().map(file -> Workspace.forDisplay(file).toString()).toList(),
        MAX_NAMED_FILES);
  }

  private static List<Path> among(Set<Path> realPaths, List<Path> files) throws IOException {
    List<Path> found = new ArrayList<>();
    for (Path file : files) {
      if (realPaths.contains(file.toRealPath())) {
        found.add(file);
      }
    }
    return found;
  }

  private static List<Path> after(Instant moment, List<Path> files) throws IOException {
    List<Path> later = new ArrayList<>();
    for (Path file : files) {
      if (time(file).isAfter(moment)) {
        later.add(file);
      }
    }
    return later;
  }

  private static Path newest(List<Path> files) throws IOException {
    Path newest = files.getFirst();
    for (Path file : files) {
      newest = time(file).isAfter(time(newest)) ? file : newest;
    }
    return newest;
  }

  private static Instant time(Path file) throws IOException {
    return Files.getLastModifiedTime(file).toInstant();
  }
}
