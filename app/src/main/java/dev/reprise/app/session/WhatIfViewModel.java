package dev.reprise.app.session;

import dev.reprise.engine.base.RepriseException;
import dev.reprise.engine.base.text.Secrets;
import dev.reprise.engine.recording.index.IndexedRecording;
import dev.reprise.engine.workspace.graph.Graph;
import dev.reprise.engine.workspace.graph.ParamOverride;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.ReadOnlyStringProperty;
import javafx.beans.property.ReadOnlyStringWrapper;

/** Parameters that a replay gets in place of the workspace's own. Each change replays. */
public final class WhatIfViewModel {
  /**
   * @param recorded its value in the baseline, with a secret masked; or empty
   * @param whatIf as it was typed; or empty
   */
  public record Parameter(String node, String name, String recorded, String whatIf) {}

  private final RunsViewModel runs;
  private final CheckViewModel checks;
  private final ReadOnlyStringWrapper problem = new ReadOnlyStringWrapper("");

  WhatIfViewModel(RunsViewModel runs, CheckViewModel checks) {
    this.runs = runs;
    this.checks = checks;
    runs.inspection().baselineProperty().subscribe(() -> problem.set(""));
  }

  public ReadOnlyObjectProperty<List<ParamOverride>> overridesProperty() {
    return runs.overridesProperty();
  }

  /** Why the text that was last typed is not in force; or empty. */
  public ReadOnlyStringProperty problemProperty() {
    return problem.getReadOnlyProperty();
  }

  /** Those of the recorded graph and those in force, node by node. */
  public List<Parameter> parameters() {
    Map<String, Map<String, Parameter>> byNode = new LinkedHashMap<>();
    IndexedRecording baseline = runs.inspection().baseline();
    List<Graph.Node> nodes =
        baseline == null ? List.of() : baseline.index().graph().map(Graph::nodes).orElse(List.of());
    for (Graph.Node node : nodes) {
      Map<String, Parameter> own = byNode.computeIfAbsent(node.id(), _ -> new LinkedHashMap<>());
      node.params()
          .forEach(
              (name, value) ->
                  own.put(
                      name,
                      new Parameter(
                          node.id(), name, Secrets.maskValue(name, String.valueOf(value)), "")));
    }
    for (ParamOverride given : overridesProperty().get()) {
      byNode
          .computeIfAbsent(given.node(), _ -> new LinkedHashMap<>())
          .merge(
              given.name(),
              new Parameter(given.node(), given.name(), "", given.yaml()),
              (known, _) ->
                  new Parameter(known.node(), known.name(), known.recorded(), given.yaml()));
    }
    return byNode.values().stream().flatMap(own -> own.values().stream()).toList();
  }

  /**
   * @param value as YAML; empty for the workspace's own
   */
  public void set(String node, String name, String value) {
    List<String> typed = new ArrayList<>();
    for (ParamOverride other : overridesProperty().get()) {
      if (!(other.node().equals(node) && other.name().equals(name))) {
        typed.add(other.typed());
      }
    }
    if (!value.isBlank()) {
      typed.add(node + "." + name + "=" + value);
    }
    attempt(() -> replay(ParamOverride.parse(typed)));
  }

  /**
   * @param typed as NODE.NAME=VALUE
   */
  public void add(String typed) {
    attempt(
        () ->
            ParamOverride.parse(List.of(typed))
                .forEach(one -> set(one.node(), one.name(), one.yaml())));
  }

  public void clear() {
    attempt(() -> replay(List.of()));
  }

  private void attempt(Runnable change) {
    problem.set("");
    try {
      change.run();
    } catch (RepriseException unusable) {
      problem.set(unusable.getMessage());
    }
  }

  private void replay(List<ParamOverride> overrides) {
    if (!Set.copyOf(overrides).equals(Set.copyOf(overridesProperty().get()))) {
      runs.setOverrides(overrides);
      checks.run(runs.inspection().findings().isEmpty());
    }
  }
}
