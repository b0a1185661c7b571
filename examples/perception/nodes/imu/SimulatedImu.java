import dev.reprise.node.Node;
import dev.reprise.node.Output;
import dev.reprise.node.Setup;
import dev.reprise.node.Stateful;
import dev.reprise.node.Tick;
import dev.reprise.node.Trigger;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import sensor_msgs.msg.Imu;

/** A level robot that turns steadily while its forward acceleration ramps up once a second. */
public class SimulatedImu implements Node, Stateful {
  private final Output<Imu> reading;
  private long readings;

  public SimulatedImu(Setup node) {
    reading = node.output("reading", Imu.class);
    node.trigger(Trigger.everyMillis(10));
  }

  @Override
  public void tick(Tick tick) {
    readings++;
    reading.publish(
        Imu.builder()
            .header(header -> header.frameId("imu"))
            .orientation(orientation -> orientation.w(1))
            .angularVelocity(velocity -> velocity.z(0.5))
            .linearAcceleration(acceleration -> acceleration.x((readings % 100) * 0.01).z(9.81)));
  }

  @Override
  public void save(DataOutput out) throws IOException {
    out.writeLong(readings);
  }

  @Override
  public void restore(DataInput in) throws IOException {
    readings = in.readLong();
  }
}
