import dev.reprise.node.Input;
import dev.reprise.node.Node;
import dev.reprise.node.Output;
import dev.reprise.node.Setup;
import dev.reprise.node.Tick;
import dev.reprise.node.Trigger;
import std_msgs.msg.Float64;

/** Publishes one more than it is given. */
public class Relay implements Node {
  private final Input<Float64> in;
  private final Output<Float64> out;

  public Relay(Setup node) {
    in = node.input("in", Float64.class);
    out = node.output("out", Float64.class);
    node.trigger(Trigger.on(in));
  }

  @Override
  public void tick(Tick tick) {
    out.publish(Float64.builder().data(in.get().data() + 1));
  }
}
