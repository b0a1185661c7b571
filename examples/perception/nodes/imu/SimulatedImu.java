import dev.reprise.node.Node;
import dev.reprise.node.Output;
import dev.reprise.node.Setup;
import dev.reprise.node.Tick;
import dev.reprise.node.Trigger;
import sensor_msgs.msg.Imu;

/** A level robot that turns steadily while its forward acceleration ramps up once a second. */
public class SimulatedImu implements Node {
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
}
