package dev.reprise.engine.inspect.picture;

import dev.reprise.engine.base.text.Printable;
import dev.reprise.engine.meaning.MessageFields;
import dev.reprise.engine.meaning.UnreadableException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** A detection, in an image's pixels. It is turned about its centre. */
public record Box(
    double centreX,
    double centreY,
    double width,
    double height,
    double angleRadians,
    String label) {
  private static final int MAX_BOXES = 10_000;
  private static final int NUMBERS_PER_BOX = 4;

  /** From vision_msgs' Detection2D or Detection2DArray, or a {@code boxes} array of x, y, w, h. */
  public static List<Box> read(MessageFields message) {
    if (message.has("bbox")) {
      return List.of(detection(message));
    }
    List<MessageFields> detections = message.messages("detections");
    double[] numbers = message.numbers("boxes");
    int count = detections.size() + numbers.length / NUMBERS_PER_BOX;
    if (count > MAX_BOXES) {
      throw new UnreadableException(
          String.format(
              Locale.ROOT, "The frame has %,d boxes; the limit is %,d.", count, MAX_BOXES));
    }
    if (numbers.length % NUMBERS_PER_BOX != 0) {
      throw new UnreadableException(
          String.format(
              Locale.ROOT,
              "boxes has %d numbers, and each box takes four: x, y, width, height.",
              numbers.length));
    }
    List<Box> boxes = new ArrayList<>(detections.stream().map(Box::detection).toList());
    for (int i = 0; i < numbers.length; i += NUMBERS_PER_BOX) {
      boxes.add(
          new Box(
              numbers[i] + numbers[i + 2] / 2,
              numbers[i + 1] + numbers[i + 3] / 2,
              numbers[i + 2],
              numbers[i + 3],
              0,
              ""));
    }
    return boxes;
  }

  public boolean isFinite() {
    return Double.isFinite(centreX + centreY + width + height + angleRadians);
  }

  /** Older vision_msgs have the centre's x and y directly in it. */
  private static Box detection(MessageFields detection) {
    String centre = detection.has("bbox.center.position") ? "bbox.center.position" : "bbox.center";
    return new Box(
        detection.number(centre + ".x"),
        detection.number(centre + ".y"),
        detection.number("bbox.size_x"),
        detection.number("bbox.size_y"),
        detection.number("bbox.center.theta"),
        Printable.line("%.24s".formatted(detection.text("results[0].hypothesis.class_id"))));
  }
}
