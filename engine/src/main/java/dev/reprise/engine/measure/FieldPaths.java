package dev.reprise.engine.measure;

import java.util.HashMap;
import java.util.Map;

/** One topic's fields as a tree, so that each path is spelled once however many frames differ. */
final class FieldPaths {
  private final String path;
  private final Map<String, FieldPaths> children = new HashMap<>();

  FieldPaths(String path) {
    this.path = path;
  }

  /** Without indexes. */
  String path() {
    return path;
  }

  FieldPaths child(String name) {
    FieldPaths child = children.get(name);
    if (child == null) {
      child = new FieldPaths(path.isEmpty() ? name : path + "." + name);
      children.put(name, child);
    }
    return child;
  }
}
