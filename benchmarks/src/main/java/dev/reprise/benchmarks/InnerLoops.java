package dev.reprise.benchmarks;

import static java.util.Objects.requireNonNull;

import dev.reprise.engine.compare.TraceComparison;
import dev.reprise.engine.compare.match.Matching;
import dev.reprise.engine.compare.measure.FrameDifference;
import dev.reprise.engine.compare.measure.FrameMeasurer;
import dev.reprise.engine.compare.measure.MeasureOptions;
import dev.reprise.engine.compare.measure.NumberErrors;
import dev.reprise.engine.compare.measure.TopicProbes;
import dev.reprise.engine.compare.metric.ErrorSize;
import dev.reprise.engine.compare.pair.Side;
import dev.reprise.engine.recording.trace.TraceNames;
import dev.reprise.engine.recording.trace.TraceRecord;
import dev.reprise.mcap.container.Channel;
import dev.reprise.mcap.container.Frame;
import dev.reprise.mcap.encoding.Decoders;
import dev.reprise.mcap.encoding.Decoding;
import dev.reprise.mcap.encoding.cdr.CdrEncoder;
import dev.reprise.mcap.encoding.value.DecodedFrame;
import dev.reprise.mcap.encoding.value.Encoder;
import dev.reprise.mcap.schema.MessageType;
import dev.reprise.mcap.schema.TypeCatalog;
import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/** What is done for each pair of sensor_msgs/Imu frames, and for each step of a trace. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@Fork(1)
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 5, time = 1)
public class InnerLoops {
  private static final TraceNames NAMES =
      new TraceNames(List.of(new TraceNames.Rank(List.of("node"), Map.of("node", List.of("in")))));

  private final Decoding decoding;
  private final Frame recorded;
  private final Frame equal;
  private final Frame noisy;
  private final FrameMeasurer exact;
  private final FrameMeasurer tolerant;
  private final TraceComparison traces = new TraceComparison(NAMES, NAMES);
  private long step;

  public InnerLoops() {
    MessageType type = TypeCatalog.builtIn().resolve("sensor_msgs/Imu");
    Encoder encoder = new CdrEncoder(type);
    Channel channel = new Channel(0, "/imu", encoder.messageEncoding(), encoder.schema(), Map.of());
    byte[] imu = encoder.encode(new @Nullable Object[type.fields().size()], 0, 0);
    decoding = Decoders.standalone(channel, TypeCatalog.builtIn());
    recorded = frame(channel, MemorySegment.ofArray(imu));
    equal = frame(channel, MemorySegment.ofArray(imu.clone()));
    noisy = frame(channel, NoisyCopy.noisy(imu.clone(), new SplittableRandom(1)));
    exact =
        new FrameMeasurer(
            _ -> decoding,
            _ -> decoding,
            MeasureOptions.EVERY_BYTE,
            null,
            "",
            Matching.BY_POSITION);
    tolerant =
        new FrameMeasurer(
            _ -> decoding,
            _ -> decoding,
            MeasureOptions.EVERY_BYTE,
            new TopicProbes(
                field -> field.startsWith("header") ? Set.of() : Set.of(ErrorSize.MAX_ABS), true),
            "",
            Matching.BY_POSITION);
    tolerant.learnShape(recorded, noisy);
  }

  @Benchmark
  public boolean equalPair() {
    return exact.isUnremarkable(recorded, equal);
  }

  @Benchmark
  public NumberErrors noisyPairByItsShape() {
    return requireNonNull(tolerant.measureNumbers(recorded, noisy, true));
  }

  @Benchmark
  public FrameDifference noisyPairInFull() {
    return tolerant.measure(recorded, noisy, true);
  }

  @Benchmark
  public DecodedFrame decode() {
    return decoding.decode(recorded.data());
  }

  @Benchmark
  public void traceStepOfOneFire() {
    step++;
    addToBoth(new TraceRecord.Boundary(step, step, 0));
    addToBoth(new TraceRecord.Read(step, step, 1, 0, 0, 0, 1, TraceRecord.Read.SERVED, 0));
    addToBoth(new TraceRecord.Fire(step, step, 0, 0, 0, 0, false));
  }

  private void addToBoth(TraceRecord record) {
    traces.add(Side.BASELINE, record);
    traces.add(Side.CANDIDATE, record);
  }

  private static Frame frame(Channel channel, MemorySegment data) {
    return new Frame(channel, 0, 0, 0, data, Frame.NOT_STORED);
  }
}
