import dev.reprise.node.Input;
import dev.reprise.node.Node;
import dev.reprise.node.Output;
import dev.reprise.node.Setup;
import dev.reprise.node.Stateful;
import dev.reprise.node.Tick;
import dev.reprise.node.Trigger;
import java.io.DataInput;
import java.io.DataOutput;
import nav_msgs.msg.Odometry;
import std_msgs.msg.Bool;

/** Asks for a stop when the target is about to be too close. */
public class Brake implements Node, Stateful {
  private static final double LOOK_AHEAD_S = 0.5;
  private static final double LEAST_GAP_M = 1.2;

  private final Input<Odometry> target;
  private final Output<Bool> stop;

  public Brake(Setup node) {
    target = node.input("target", Odometry.class);
    stop = node.output("stop", Bool.class);
    node.trigger(Trigger.on(target));
  }

  @Override
  public void tick(Tick tick) {
    double gapM = target.get().pose().pose().position().x();
    double speedMS = target.get().twist().twist().linear().x();
    stop.publish(Bool.builder().data(gapM + speedMS * LOOK_AHEAD_S < LEAST_GAP_M));
  }

  /** It keeps nothing between ticks. Saying so lets it be judged from the middle of a run. */
  @Override
  public void save(DataOutput out) {}

  @Override
  public void restore(DataInput in) {}
}
