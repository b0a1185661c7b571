import dev.reprise.node.Node;
import dev.reprise.node.Output;
import dev.reprise.node.Setup;
import dev.reprise.node.Tick;
import dev.reprise.node.Trigger;
import sensor_msgs.msg.Image;

/** Publishes 200 KB pictures, each one pixel away from the last. */
public class Imager implements Node {
  private static final int WIDTH = 500;
  private static final int HEIGHT = 400;

  private final Output<Image> image;
  private final byte[] pixels = new byte[WIDTH * HEIGHT];

  public Imager(Setup node) {
    image = node.output("image", Image.class);
    node.trigger(Trigger.everyMillis(1));
  }

  @Override
  public void tick(Tick tick) {
    pixels[(int) (tick.step() % pixels.length)]++;
    image.publish(
        Image.builder().width(WIDTH).height(HEIGHT).step(WIDTH).encoding("mono8").data(pixels));
  }
}
