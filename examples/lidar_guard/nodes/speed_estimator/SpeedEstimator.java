import dev.reprise.node.Input;
import dev.reprise.node.Node;
import dev.reprise.node.Output;
import dev.reprise.node.Setup;
import dev.reprise.node.Stateful;
import dev.reprise.node.Tick;
import dev.reprise.node.Trigger;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import nav_msgs.msg.Odometry;
import std_msgs.msg.Float64;

/** Smooths the forward speed that odometry reports. */
public class SpeedEstimator implements Node, Stateful {
  private final Input<Odometry> odometry;
  private final Output<Float64> speed;
  private final double smoothing;
  private double metresPerSecond;

  public SpeedEstimator(Setup node) {
    odometry = node.input("odom", Odometry.class);
    speed = node.output("speed", Float64.class);
    smoothing = node.params().number("smoothing");
    node.trigger(Trigger.on(odometry));
  }

  @Override
  public void tick(Tick tick) {
    metresPerSecond += smoothing * (odometry.get().twist().twist().linear().x() - metresPerSecond);
    speed.publish(Float64.builder().data(metresPerSecond));
  }

  @Override
  public void save(DataOutput out) throws IOException {
    out.writeDouble(metresPerSecond);
  }

  @Override
  public void restore(DataInput in) throws IOException {
    metresPerSecond = in.readDouble();
  }
}
