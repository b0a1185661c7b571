package dev.reprise.node;

import java.util.List;

/**
 * A node's {@code params} from the graph, to be read in its constructor. A value of the wrong kind,
 * a missing one that has no default, and one that the node never asks for each stop the run.
 *
 * <p>A nested parameter is named with dots, as in {@code number("pid.kp")}, or read from a {@link
 * #group}.
 */
public interface Params {
  /** Whether the graph gives this parameter, or a group of this name. */
  boolean has(String name);

  /** A number that the graph must give. */
  double number(String name);

  /** A number, or the default if the graph gives none. */
  double number(String name, double defaultValue);

  /** A whole number that the graph must give. */
  int integer(String name);

  /** A whole number, or the default if the graph gives none. */
  int integer(String name, int defaultValue);

  /** A {@code true} or {@code false} that the graph must give. */
  boolean flag(String name);

  /** A {@code true} or {@code false}, or the default if the graph gives none. */
  boolean flag(String name, boolean defaultValue);

  /** A text that the graph must give. */
  String text(String name);

  /** A text, or the default if the graph gives none. */
  String text(String name, String defaultValue);

  /** A list of numbers that the graph must give. */
  double[] numbers(String name);

  /** A list of texts that the graph must give. */
  List<String> texts(String name);

  /** The parameters nested under this name. It is empty if the graph gives none. */
  Params group(String name);

  /** A list of mappings that the graph must give, with a group for each. */
  List<Params> groups(String name);

  /** The keys at this level, in the graph's order. */
  List<String> names();
}
