package dev.reprise.engine.base.text;

import static java.util.stream.Collectors.joining;

import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;

/** Quotes commands that users are meant to copy into a shell. */
public final class Shell {
  private static final Pattern PLAIN = Pattern.compile("[\\w@%+=:,./-]+");

  private Shell() {}

  public static String command(List<String> words) {
    return words.stream().map(Shell::quote).collect(joining(" "));
  }

  /** A file's name such that no command takes it for a flag. */
  public static String operand(Path file) {
    return (file.toString().startsWith("-") ? "./" : "") + file;
  }

  /** One argument of a POSIX shell. */
  public static String quote(String argument) {
    return PLAIN.matcher(argument).matches()
        ? argument
        : "'" + argument.replace("'", "'\\''") + "'";
  }
}
