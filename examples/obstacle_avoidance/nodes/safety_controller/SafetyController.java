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
import sensor_msgs.msg.LaserScan;

/** Drives forward unless something is close, or the scan cannot be trusted. */
public class SafetyController implements Node, Stateful {
  private static final double CRUISE_SPEED_M_PER_S = 0.3;
  private static final double STOP_DISTANCE_M = 0.5;

  private final Input<LaserScan> scan;
  private final Output<Vector3> velocity;

  public SafetyController(Setup node) {
    scan = node.input("scan", LaserScan.class).depth(1);
    velocity = node.output("linear_velocity", Vector3.class);
    node.trigger(Trigger.on(scan));
  }

  @Override
  public void tick(Tick tick) {
    boolean clear = !scan.get().ranges().isEmpty();
    for (float range : scan.get().ranges()) {
      clear &= range >= STOP_DISTANCE_M; // False for NaN too.
    }
    velocity.publish(Vector3.builder().x(clear ? CRUISE_SPEED_M_PER_S : 0));
  }

  /** It keeps nothing between ticks. Saying so lets it be judged from the middle of a run. */
  @Override
  public void save(DataOutput out) {}

  @Override
  public void restore(DataInput in) {}
}
