import dev.reprise.node.Bytes;
import dev.reprise.node.Input;
import dev.reprise.node.Node;
import dev.reprise.node.Output;
import dev.reprise.node.Setup;
import dev.reprise.node.Stateful;
import dev.reprise.node.Tick;
import dev.reprise.node.Trigger;
import java.io.DataInput;
import java.io.DataOutput;
import java.util.stream.DoubleStream;
import sensor_msgs.msg.Image;
import workspace.msg.DetectionArray;

/** Draws a box around each band of brightness in an image. The brightest band is class 0. */
public class Detector implements Node, Stateful {
  private static final int CLASSES = 3;
  private static final int SHADES_PER_CLASS = 32;

  private final Input<Image> image;
  private final Output<DetectionArray> detections;

  /** Moves every box to the right: a regression to try tolerances on. */
  private final double shiftPx;

  public Detector(Setup node) {
    image = node.input("image_raw", Image.class);
    detections = node.output("detections", DetectionArray.class);
    shiftPx = node.params().number("shift_px", 0);
    node.trigger(Trigger.on(image));
  }

  @Override
  public void tick(Tick tick) {
    DoubleStream.Builder boxes = DoubleStream.builder();
    DoubleStream.Builder scores = DoubleStream.builder();
    DoubleStream.Builder classIds = DoubleStream.builder();
    for (int classId = 0; classId < CLASSES; classId++) {
      Box box = find(image.get(), classId);
      if (box.right >= 0) {
        boxes
            .add(box.left + shiftPx)
            .add(box.top)
            .add(box.right - box.left + 1)
            .add(box.bottom - box.top + 1);
        scores.add(0.9 - 0.1 * classId);
        classIds.add(classId);
      }
    }
    detections.publish(
        DetectionArray.builder()
            .boxes(boxes.build().toArray())
            .scores(scores.build().toArray())
            .classIds(classIds.build().toArray()));
  }

  /** It keeps nothing between ticks. Saying so lets it be judged from the middle of a run. */
  @Override
  public void save(DataOutput out) {}

  @Override
  public void restore(DataInput in) {}

  private static Box find(Image image, int classId) {
    Bytes pixels = image.data();
    Box box = new Box();
    for (int y = 0; y < image.height(); y++) {
      for (int x = 0; x < image.width(); x++) {
        if ((255 - pixels.get(y * (int) image.step() + x)) / SHADES_PER_CLASS == classId) {
          box.include(x, y);
        }
      }
    }
    return box;
  }

  private static final class Box {
    int left = Integer.MAX_VALUE;
    int top = Integer.MAX_VALUE;
    int right = -1;
    int bottom = -1;

    void include(int x, int y) {
      left = Math.min(left, x);
      top = Math.min(top, y);
      right = Math.max(right, x);
      bottom = Math.max(bottom, y);
    }
  }
}
