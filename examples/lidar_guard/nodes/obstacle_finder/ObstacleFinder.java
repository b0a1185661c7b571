import dev.reprise.node.Input;
import dev.reprise.node.Node;
import dev.reprise.node.Output;
import dev.reprise.node.Setup;
import dev.reprise.node.Stateful;
import dev.reprise.node.Tick;
import dev.reprise.node.Trigger;
import java.io.DataInput;
import java.io.DataOutput;
import sensor_msgs.msg.LaserScan;
import sensor_msgs.msg.Range;

/** Measures how far the robot could drive straight on before it touched something. */
public class ObstacleFinder implements Node, Stateful {
  private final Input<LaserScan> scans;
  private final Output<Range> clearance;
  private final double halfWidthM;

  public ObstacleFinder(Setup node) {
    scans = node.input("scan", LaserScan.class);
    clearance = node.output("clearance", Range.class);
    halfWidthM = node.params().number("half_width_m");
    node.trigger(Trigger.on(scans));
  }

  @Override
  public void tick(Tick tick) {
    LaserScan scan = scans.get();
    double nearestM = scan.rangeMax();
    for (int beam = 0; beam < scan.ranges().size(); beam++) {
      // ROS uses -Infinity for "too close to measure", and NaN or +Infinity for no echo.
      double rangeM =
          scan.ranges().get(beam) == Float.NEGATIVE_INFINITY
              ? scan.rangeMin()
              : scan.ranges().get(beam);
      // StrictMath gives the same bits on every processor, so the baseline holds on all of them.
      double angle = scan.angleMin() + beam * (double) scan.angleIncrement();
      double aheadM = rangeM * StrictMath.cos(angle);
      if (rangeM >= scan.rangeMin()
          && aheadM > 0
          && Math.abs(rangeM * StrictMath.sin(angle)) <= halfWidthM) {
        nearestM = Math.min(nearestM, aheadM);
      }
    }
    clearance.publish(
        Range.builder()
            .header(scan.header())
            .radiationType(Range.INFRARED)
            .maxRange(scan.rangeMax())
            .range((float) nearestM));
  }

  /** It keeps nothing between ticks. Saying so lets it be judged from the middle of a run. */
  @Override
  public void save(DataOutput out) {}

  @Override
  public void restore(DataInput in) {}
}
