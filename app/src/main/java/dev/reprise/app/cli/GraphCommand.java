package dev.reprise.app.cli;

import picocli.CommandLine.Command;

/** The commands that take a graph. */
@Command(name = "graph", description = "Check, run and record a workspace's graphs.")
final class GraphCommand {
  /** Shell completion offers the file, so its path names the graph as well as its stem does. */
  static String graphName(String typed) {
    return typed.replaceFirst("^(\\./)?graphs/", "").replaceFirst("\\.ya?ml$", "");
  }
}
