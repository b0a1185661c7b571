import dev.reprise.node.Input;
import dev.reprise.node.Node;
import dev.reprise.node.Output;
import dev.reprise.node.Setup;
import dev.reprise.node.Stateful;
import dev.reprise.node.Tick;
import dev.reprise.node.Trigger;
import geometry_msgs.msg.Vector3;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import workspace.msg.DetectionArray;

/** Counts boxes: x is the number in this image, and y the number so far. */
public class Tracker implements Node, Stateful {
  private final Input<DetectionArray> detections;
  private final Output<Vector3> tracks;
  private int total;

  public Tracker(Setup node) {
    detections = node.input("detections", DetectionArray.class);
    tracks = node.output("tracks", Vector3.class);
    node.trigger(Trigger.on(detections));
  }

  @Override
  public void tick(Tick tick) {
    int boxes = detections.get().boxes().size() / 4;
    total += boxes;
    tracks.publish(Vector3.builder().x(boxes).y(total));
  }

  @Override
  public void save(DataOutput out) throws IOException {
    out.writeInt(total);
  }

  @Override
  public void restore(DataInput in) throws IOException {
    total = in.readInt();
  }
}
