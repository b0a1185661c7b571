package dev.reprise.engine.base.text;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Rewrites this machine's absolute paths, for text that is read elsewhere. */
public final class LocalPaths {
  private static final String PATH_START = "(?:/(?!/)|[A-Za-z]:\\\\)";
  private static final String NAME_CHAR = "[^\\s'\"`,;:()\\[\\]{}<>]";
  private static final Pattern SOMEONES_HOME = Pattern.compile("/(?:home|Users)/[^/]+/.*");

  private final Path here;
  private final Path home;
  private final Pattern candidate;

  LocalPaths(Path here, Path home) {
    this.here = here;
    this.home = home;
    // Known folders. A space normally ends a path, but not within quotes or within one of these.
    String folders =
        Stream.of(here, home)
            .flatMap(folder -> Stream.iterate(folder, Objects::nonNull, Path::getParent))
            .filter(folder -> folder.getNameCount() > 0)
            .map(folder -> Pattern.quote(folder.toString()) + "|")
            .collect(Collectors.joining());
    candidate =
        Pattern.compile(
            "(?<=['\"])%1$s[^'\"\\n]*+(?=['\"])|(?:file:(?://)?|(?<![^\\s'\"`=:,(\\[]))(?:%2$s%1$s)%3$s*(?<!\\.)"
                .formatted(PATH_START, folders, NAME_CHAR));
  }

  /** As seen from the current folder. */
  public static LocalPaths fromHere() {
    return new LocalPaths(Path.of("").toAbsolutePath(), home());
  }

  /** The folder that a shell takes {@code ~} for. */
  public static Path home() {
    return Path.of(System.getenv().getOrDefault("HOME", System.getProperty("user.home")));
  }

  /** A name that still leads to the file: from the current folder, or from {@code ~}. */
  public String reachable(String file) {
    return new File(file).isAbsolute() ? name(Path.of(file).normalize(), true) : file;
  }

  /**
   * A path in another part of the file system keeps only its end: {@code .../lib/module.py}.
   *
   * @param isTopic tells what only looks like a path
   */
  public String inText(String text, Predicate<String> isTopic) {
    return rewrite(text, isTopic, false);
  }

  /** A line for a shell, whose paths stay {@link #reachable}. */
  public String inCommand(String command, Predicate<String> isTopic) {
    return rewrite(command, isTopic, true).replace(" '~/", " ~/'");
  }

  private String rewrite(String text, Predicate<String> isTopic, boolean reachable) {
    return candidate
        .matcher(text)
        .replaceAll(
            match -> {
              String found = match.group().replaceFirst("^file:(//)?", "");
              return Matcher.quoteReplacement(
                  !isTopic.test(found) && isPath(found)
                      ? name(Path.of(found).normalize(), reachable)
                      : match.group());
            });
  }

  /** Topics begin with a slash too, and even {@code /dev/imu} may be one. */
  private boolean isPath(String text) {
    Path path;
    try {
      path = Path.of(text);
    } catch (InvalidPathException noPath) {
      return false;
    }
    if (!path.isAbsolute() || path.getNameCount() < 2) {
      return path.getNameCount() == 1 && (path.equals(here) || path.equals(home));
    }
    return SOMEONES_HOME.matcher(text).matches()
        || Files.exists(path.getRoot().resolve(path.subpath(0, text.contains(".") ? 1 : 2)));
  }

  private String name(Path file, boolean reachable) {
    if (home.getNameCount() > 0
        && file.startsWith(home)
        && !here.startsWith(home)
        && (!file.startsWith(here) || home.startsWith(here))) {
      return file.equals(home) ? "~" : "~/" + home.relativize(file);
    }
    int names = file.getNameCount();
    boolean isNear =
        file.startsWith(here)
            || (file.getNameCount() > 0
                && here.getNameCount() > 0
                && file.getName(0).equals(here.getName(0))
                && (here.startsWith(home) == file.startsWith(home)));
    if ((isNear || reachable) && Objects.equals(file.getRoot(), here.getRoot())) {
      return file.equals(here) ? "." : Shell.operand(here.relativize(file));
    }
    return names == 0 ? file.toString() : ".../" + file.subpath(names - (names > 3 ? 2 : 1), names);
  }
}
