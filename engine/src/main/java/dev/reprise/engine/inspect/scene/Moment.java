package dev.reprise.engine.inspect.scene;

import dev.reprise.engine.compare.pair.Side;
import dev.reprise.engine.meaning.Pose;
import dev.reprise.engine.meaning.Vector;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What is in a scene at one time, in the fixed frame.
 *
 * @param items in the order of drawing
 * @param frames the TF frames that could be placed, each after its parent
 */
public record Moment(List<Item> items, List<Axes> frames) {
  public static final Moment EMPTY = new Moment(List.of(), List.of());

  /**
   * One run's frame of one topic.
   *
   * @param side null if both runs have the same, in the same place
   * @param frameId of its coordinates, or of its first marker's
   * @param chosen whether it is the selected frame, or one that the selected frame was made from
   * @param echo for a distance, the point of a scan that it equals
   */
  public record Item(
      String topic,
      Layer layer,
      @Nullable Side side,
      int frameIndex,
      String frameId,
      boolean chosen,
      List<Shape.Placed> shapes,
      Note note,
      @Nullable CloudDistances distances,
      @Nullable Vector echo) {

    Item shared() {
      return new Item(
          topic, layer, null, frameIndex, frameId, chosen, shapes, note, distances, echo);
    }

    Item with(CloudDistances measured) {
      return new Item(
          topic, layer, side, frameIndex, frameId, chosen, shapes, note, measured, echo);
    }

    Item with(Note more) {
      return new Item(
          topic, layer, side, frameIndex, frameId, chosen, shapes, note.and(more), distances, echo);
    }

    Item with(Vector point) {
      return new Item(
          topic, layer, side, frameIndex, frameId, chosen, shapes, note, distances, point);
    }

    public Stream<Vector> sample(int most) {
      return shapes.stream().flatMap(shape -> shape.sample(most));
    }
  }

  /**
   * @param parent where its parent is; null for a root
   */
  public record Axes(
      Side side, String frame, Pose pose, @Nullable Vector parent, boolean isRobot) {}
}
