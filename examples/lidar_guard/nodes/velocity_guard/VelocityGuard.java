import dev.reprise.node.Input;
import dev.reprise.node.Node;
import dev.reprise.node.Output;
import dev.reprise.node.Setup;
import dev.reprise.node.Stateful;
import dev.reprise.node.Tick;
import dev.reprise.node.Trigger;
import geometry_msgs.msg.Twist;
import java.io.DataInput;
import java.io.DataOutput;
import java.time.Duration;
import sensor_msgs.msg.Range;
import std_msgs.msg.Float64;

/** Passes each command on, no faster than the robot could still stop from. */
public class VelocityGuard implements Node, Stateful {
  private static final Duration OLDEST_USABLE_SCAN = Duration.ofSeconds(1);

  private final Input<Twist> command;
  private final Input<Range> clearance;
  private final Input<Float64> speed;
  private final Output<Twist> safeCommand;
  private final double stopDistanceM;
  private final double brakingMPerS2;
  private final double reactionS;

  public VelocityGuard(Setup node) {
    command = node.input("command", Twist.class);
    clearance = node.input("clearance", Range.class).optional();
    speed = node.input("speed", Float64.class).optional();
    safeCommand = node.output("safe_command", Twist.class);
    stopDistanceM = node.params().number("stop_distance_m");
    brakingMPerS2 = node.params().number("braking_m_per_s2");
    reactionS = node.params().number("reaction_s");
    node.trigger(Trigger.on(command));
  }

  @Override
  public void tick(Tick tick) {
    double forward = Math.min(command.get().linear().x(), speedLimit(tick));
    safeCommand.publish(command.get().toBuilder().linear(linear -> linear.x(forward)));
  }

  /** It keeps nothing between ticks. Saying so lets it be judged from the middle of a run. */
  @Override
  public void save(DataOutput out) {}

  @Override
  public void restore(DataInput in) {}

  /** A robot that cannot see does not drive forward. */
  private double speedLimit(Tick tick) {
    if (!speed.isPresent()
        || !clearance.isPresent()
        || tick.timeNs() - clearance.timeNs() > OLDEST_USABLE_SCAN.toNanos()) {
      return 0;
    }
    double roomM =
        clearance.get().range() - stopDistanceM - Math.max(0, speed.get().data()) * reactionS;
    return Math.sqrt(2 * brakingMPerS2 * Math.max(0, roomM));
  }
}
