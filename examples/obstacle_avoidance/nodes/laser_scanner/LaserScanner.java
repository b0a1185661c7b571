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
import sensor_msgs.msg.LaserScan;

/** A simulated scanner. A wall stands close for a hundred scans, then is gone for a hundred. */
public class LaserScanner implements Node, Stateful {
  private static final int BEAMS = 180;
  private static final int SCANS_PER_PHASE = 100;

  private final Output<LaserScan> scan;
  private long scans;

  public LaserScanner(Setup node) {
    scan = node.output("scan", LaserScan.class);
    node.trigger(Trigger.everyMillis(20));
  }

  @Override
  public void tick(Tick tick) {
    scans++;
    boolean wallIsClose = scans % (2 * SCANS_PER_PHASE) < SCANS_PER_PHASE;
    float[] ranges = new float[BEAMS];
    Arrays.fill(ranges, wallIsClose ? 0.3f : 5.0f);
    scan.publish(
        LaserScan.builder()
            .header(header -> header.frameId("laser"))
            .angleMin((float) -Math.PI / 2)
            .angleMax((float) Math.PI / 2)
            .angleIncrement((float) Math.PI / (BEAMS - 1))
            .scanTime(0.02f)
            .rangeMin(0.1f)
            .rangeMax(10f)
            .ranges(ranges));
  }

  @Override
  public void save(DataOutput out) throws IOException {
    out.writeLong(scans);
  }

  @Override
  public void restore(DataInput in) throws IOException {
    scans = in.readLong();
  }
}
