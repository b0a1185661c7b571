import dev.reprise.node.Input;
import dev.reprise.node.Node;
import dev.reprise.node.Output;
import dev.reprise.node.Setup;
import dev.reprise.node.Tick;
import dev.reprise.node.Trigger;
import sensor_msgs.msg.Image;
import std_msgs.msg.Float64;

/** Publishes one pixel of each picture. */
public class Glance implements Node {
  private final Input<Image> image;
  private final Output<Float64> out;

  public Glance(Setup node) {
    image = node.input("image", Image.class);
    out = node.output("out", Float64.class);
    node.trigger(Trigger.on(image));
  }

  @Override
  public void tick(Tick tick) {
    out.publish(Float64.builder().data(image.get().data().get(1000)));
  }
}
