import dev.reprise.node.Node;
import dev.reprise.node.Output;
import dev.reprise.node.Setup;
import dev.reprise.node.Tick;
import dev.reprise.node.Trigger;
import std_msgs.msg.Float64;

/** Publishes the step's number. */
public class Counter implements Node {
  private final Output<Float64> out;

  public Counter(Setup node) {
    out = node.output("out", Float64.class);
    node.trigger(Trigger.everyMillis(1));
  }

  @Override
  public void tick(Tick tick) {
    out.publish(Float64.builder().data((double) tick.step()));
  }
}
