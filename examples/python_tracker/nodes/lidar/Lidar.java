import builtin_interfaces.msg.Time;
import dev.reprise.node.Node;
import dev.reprise.node.Output;
import dev.reprise.node.Setup;
import dev.reprise.node.Stateful;
import dev.reprise.node.Tick;
import dev.reprise.node.Trigger;
import java.io.DataInput;
import java.io.DataOutput;
import java.util.Arrays;
import sensor_msgs.msg.LaserScan;

/** Simulates a lidar that sees one person walking an ellipse in front of it. */
public class Lidar implements Node, Stateful {
  private static final int PERIOD_MS = 50;
  private static final int BEAMS = 181;
  private static final float FIRST_BEAM_RAD = (float) (-Math.PI / 2);
  private static final float BEAM_STEP_RAD = (float) (Math.PI / (BEAMS - 1));
  private static final float MAX_RANGE_M = 10;
  private static final double NOISE_M = 0.02;

  private final Output<LaserScan> scan;

  public Lidar(Setup node) {
    scan = node.output("scan", LaserScan.class);
    node.trigger(Trigger.everyMillis(PERIOD_MS));
  }

  @Override
  public void tick(Tick tick) {
    double timeS = (double) tick.dueNs() / 1e9;
    double x = 2.5 + 1.5 * StrictMath.cos(timeS);
    double y = StrictMath.sin(timeS);
    float[] ranges = new float[BEAMS];
    Arrays.fill(ranges, MAX_RANGE_M);
    int beam = (int) Math.round((StrictMath.atan2(y, x) - FIRST_BEAM_RAD) / BEAM_STEP_RAD);
    ranges[beam] = (float) (StrictMath.hypot(x, y) + NOISE_M * tick.random().nextGaussian());
    scan.publish(
        LaserScan.builder()
            .header(header -> header.stamp(Time.ofNanos(tick.timeNs())).frameId("lidar"))
            .angleMin(FIRST_BEAM_RAD)
            .angleMax(-FIRST_BEAM_RAD)
            .angleIncrement(BEAM_STEP_RAD)
            .scanTime(PERIOD_MS / 1000f)
            .rangeMax(MAX_RANGE_M)
            .ranges(ranges));
  }

  /** It keeps nothing between ticks. Saying so lets it be judged from the middle of a run. */
  @Override
  public void save(DataOutput out) {}

  @Override
  public void restore(DataInput in) {}
}
