package dev.reprise.engine.inspect.scene;

import dev.reprise.engine.compare.pair.Side;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * One of the runs in a scene.
 *
 * @param toBaselineClockNs added to its log times to place them beside the baseline's
 * @param baselineTopics the baseline's name for each topic that this run names otherwise
 */
public record SceneRun(
    Side side, RunGeometry geometry, long toBaselineClockNs, Map<String, String> baselineTopics) {
  /** The layers of all the runs, by the names that the scene shows. */
  public static Map<String, Layer> layersOf(List<SceneRun> runs) {
    Map<String, Layer> layers = new TreeMap<>();
    runs.forEach(
        run ->
            run.geometry()
                .layers()
                .forEach((topic, layer) -> layers.putIfAbsent(run.nameOf(topic), layer)));
    return layers;
  }

  /** The name under which the scene shows one of the run's topics. */
  public String nameOf(String ownTopic) {
    return baselineTopics.getOrDefault(ownTopic, ownTopic);
  }
}
