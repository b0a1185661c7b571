import dev.reprise.node.Node;
import dev.reprise.node.Output;
import dev.reprise.node.Setup;
import dev.reprise.node.Stateful;
import dev.reprise.node.Tick;
import dev.reprise.node.Trigger;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.Arrays;
import sensor_msgs.msg.Image;

/** A simulated camera: three grey squares that drift across a black image. */
public class Camera implements Node, Stateful {
  private static final int IMAGE_PX = 128;
  private static final int SQUARE_PX = 20;
  private static final int[] SHADES = {230, 204, 179};

  private final Output<Image> image;
  private int frames;

  public Camera(Setup node) {
    image = node.output("image_raw", Image.class);
    node.trigger(Trigger.everyMillis(33));
  }

  @Override
  public void tick(Tick tick) {
    frames++;
    byte[] pixels = new byte[IMAGE_PX * IMAGE_PX];
    for (int square = 0; square < SHADES.length; square++) {
      int left = 10 + 40 * square + frames % 7;
      int top = 10 + 40 * square + frames % 5;
      for (int row = top; row < top + SQUARE_PX; row++) {
        int start = row * IMAGE_PX + left;
        Arrays.fill(pixels, start, start + SQUARE_PX, (byte) SHADES[square]);
      }
    }
    image.publish(
        Image.builder()
            .header(header -> header.frameId("camera"))
            .width(IMAGE_PX)
            .height(IMAGE_PX)
            .encoding("mono8")
            .step(IMAGE_PX)
            .data(pixels));
  }

  @Override
  public void save(DataOutput out) throws IOException {
    out.writeInt(frames);
  }

  @Override
  public void restore(DataInput in) throws IOException {
    frames = in.readInt();
  }
}
