package dev.reprise.engine.candidate.ros2;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * What the tap is told of the launch that a process stands under, so that its log can name it. The
 * tap's launch_list.cpp has the format.
 *
 * @param words what follows `ros2 launch`
 * @param files those that the launch read
 */
record LaunchList(List<String> words, List<Path> files) {
  static final LaunchList EMPTY = new LaunchList(List.of(), List.of());

  static LaunchList parse(byte[] entries) {
    LaunchList list = new LaunchList(new ArrayList<>(), new ArrayList<>());
    for (String entry : new String(entries, UTF_8).split("\0", 0)) {
      if (entry.startsWith("w")) {
        list.words.add(entry.substring(1));
      } else if (entry.startsWith("f")) {
        list.files.add(Path.of(entry.substring(1)));
      }
    }
    return list;
  }

  String entries() {
    return Stream.concat(
            words.stream().map(word -> "w" + word), files.stream().map(file -> "f" + file))
        .map(entry -> entry + "\0")
        .collect(joining());
  }

  List<Path> yamlFiles() {
    return files.stream().filter(file -> file.toString().matches("(?s).*\\.ya?ml")).toList();
  }
}
