package dev.reprise.node;

import java.util.List;

/**
 * A node's {@code params} from the graph, to be read in its constructor. A value of the wrong kind,
 * a missing one that has no default, and one that the node never asks for each stop the run.
 */
public interface Params {
  boolean has(String name);

  double number(String name);

  double number(String name, double defaultValue);

  int integer(String name);

  int integer(String name, int defaultValue);

  boolean flag(String name);

  boolean flag(String name, boolean defaultValue);

  String text(String name);

  String text(String name, String defaultValue);

  double[] numbers(String name);

  List<String> texts(String name);
}
