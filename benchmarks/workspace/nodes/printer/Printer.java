import dev.reprise.node.Node;
import dev.reprise.node.Output;
import dev.reprise.node.Setup;
import dev.reprise.node.Tick;
import dev.reprise.node.Trigger;
import std_msgs.msg.Float64;

/** Prints a megabyte in each tick, in lines of 100 bytes. */
public class Printer implements Node {
  private static final int LINES = 10_000;
  private static final String LINE =
      "[DEBUG] planner: expanded cell (1204, 1377), cost=0.8125, open list has 5211 cells, goal"
          + " 12.5 m off";

  private final Output<Float64> out;

  public Printer(Setup node) {
    out = node.output("out", Float64.class);
    node.trigger(Trigger.everyMillis(1));
  }

  @Override
  public void tick(Tick tick) {
    for (int line = 0; line < LINES; line++) {
      System.out.println(LINE);
    }
    out.publish(Float64.builder().data((double) tick.step()));
  }
}
