package dev.reprise.engine.workspace.cpp;

import static java.util.stream.Collectors.joining;

import dev.reprise.engine.base.process.TetheredProcess;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Turns a program's stack of addresses into functions and lines, with addr2line where there is one.
 */
public final class NativeStack {
  private static final Pattern ADDRESS =
      Pattern.compile("(?m)^(/[^\\n\\x00]*)\\+(0x\\p{XDigit}{1,16})$");
  private static final Pattern SYSTEM_LIBRARY = Pattern.compile("/(usr/)?lib\\w*/.*");
  private static final Pattern PLACE = Pattern.compile("(/[^\\x00]*):([1-9]\\d*)( \\(.*\\))?");
  private static final Pattern NOT_THE_NODES =
      Pattern.compile(".*/include/(reprise|c\\+\\+)/.*|/usr/include/[^:]*/bits/.*");

  private NativeStack() {}

  /** Other lines stay as they are. Frames of the system and of Reprise's client are left out. */
  public static String withLines(String stack) {
    Map<String, List<String>> addresses = new HashMap<>();
    for (MatchResult frame : ADDRESS.matcher(stack).results().toList()) {
      addresses.computeIfAbsent(frame.group(1), _ -> new ArrayList<>()).add(frame.group(2));
    }
    Map<String, List<String>> frames = new HashMap<>();
    addresses.forEach(
        (module, inModule) -> {
          if (SYSTEM_LIBRARY.matcher(module).matches()) {
            inModule.forEach(address -> frames.put(module + "+" + address, List.of()));
          } else {
            lookUp(module, inModule.stream().distinct().toList(), frames);
          }
        });
    return stack
        .lines()
        .flatMap(line -> frames.getOrDefault(line, List.of(line)).stream())
        .collect(joining("\n"));
  }

  private static void lookUp(
      String module, List<String> addresses, Map<String, List<String>> frames) {
    List<String> command =
        Stream.concat(Stream.of("addr2line", "-aCfi", "-e", module), addresses.stream()).toList();
    // For each address it prints that address, then a function and a place for each inlined call.
    String[] answers =
        TetheredProcess.output(command).orElse("").split("(?m)^0x\\p{XDigit}+\\n", -1);
    for (int i = 1; i < answers.length && i <= addresses.size(); i++) {
      List<String> lines = answers[i].lines().toList();
      List<String> calls = new ArrayList<>();
      for (int line = 0; line + 1 < lines.size(); line += 2) {
        String function = lines.get(line);
        Matcher place = PLACE.matcher(lines.get(line + 1));
        if (function.matches("_start|main|(void )?reprise::(detail::|MessageTraits<).*")
            || NOT_THE_NODES.matcher(lines.get(line + 1)).matches()) {
          continue;
        }
        calls.add(
            "  at %s (%s)"
                .formatted(
                    function,
                    place.matches()
                        ? Path.of(place.group(1)).normalize() + ":" + place.group(2)
                        : module + "+" + addresses.get(i - 1)));
      }
      frames.put(module + "+" + addresses.get(i - 1), calls);
    }
  }
}
