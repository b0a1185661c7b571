package dev.reprise.engine.inspect.scene;

import static java.util.Objects.requireNonNull;

import dev.reprise.engine.base.text.Units;
import dev.reprise.engine.compare.pair.Side;
import dev.reprise.engine.inspect.render.Dots;
import dev.reprise.engine.meaning.Pose;
import dev.reprise.engine.meaning.UnreadableException;
import dev.reprise.engine.meaning.Vector;
import dev.reprise.engine.recording.index.IndexedRecording;
import dev.reprise.mcap.container.Frame;
import dev.reprise.mcap.container.RecordingException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Reads and places the frames of a moment. It keeps each topic's latest. For one thread. */
public final class MomentReader {
  private static final long OLD_NS = 2_000_000_000;

  /** More than a float's rounding, and far less than a scanner's resolution. */
  private static final double SAME_METRES = 2e-6;

  private record Topic(Side side, String name) {}

  private record Read(int frameIndex, Frame frame, List<Drawing> drawings) {}

  private record Nearby(List<FramesAt.Span> frames, Placement placement) {}

  private record CloudPair(Shape.Placed cloud, Shape.Placed other) {}

  private final World world;
  private final Map<Topic, Read> latest = new HashMap<>();
  private final Map<Topic, MarkerBoard> boards = new HashMap<>();
  private final Map<Side, Nearby> nearby = new EnumMap<>(Side.class);
  private Map<CloudPair, CloudDistances> measured = Map.of();

  public MomentReader(World world) {
    this.world = world;
  }

  /**
   * @param timeNs on the baseline's clock
   * @param frames for each of the world's runs
   * @param withDistances whether to measure each run's points against the other's
   */
  public Moment read(long timeNs, Map<Side, FramesAt> frames, boolean withDistances) {
    Map<String, List<Moment.Item>> byTopic = new TreeMap<>();
    List<Moment.Axes> axes = new ArrayList<>();
    for (SceneRun run : world.runs()) {
      SceneRun placing = world.placing(run);
      Placement placement = placement(placing, requireNonNull(frames.get(placing.side())));
      long nowNs = timeNs - placing.toBaselineClockNs();
      Map<String, FramesAt.Span> topics = requireNonNull(frames.get(run.side())).topics();
      latest
          .keySet()
          .removeIf(topic -> topic.side() == run.side() && !topics.containsKey(topic.name()));
      topics.forEach(
          (topic, span) ->
              byTopic
                  .computeIfAbsent(run.nameOf(topic), _ -> new ArrayList<>())
                  .add(item(run, topic, span, placement, nowNs)));
      if (placing.side() == run.side()) {
        axes.addAll(axes(run, placement, nowNs));
      }
    }
    Map<CloudPair, CloudDistances> known = measured;
    measured = new HashMap<>();
    List<Moment.Item> items = new ArrayList<>();
    for (List<Moment.Item> pair : byTopic.values()) {
      if (pair.size() == 2 && pair.getFirst().shapes().equals(pair.getLast().shapes())) {
        items.add(pair.getFirst().shared());
      } else if (pair.size() == 2 && withDistances) {
        items.add(withDistances(pair.getFirst(), pair.getLast(), known));
        items.add(withDistances(pair.getLast(), pair.getFirst(), known));
      } else {
        items.addAll(pair);
      }
    }
    return new Moment(
        items.stream()
            .map(item -> withEcho(item, items))
            .sorted(Comparator.comparing(Moment.Item::layer))
            .toList(),
        axes);
  }

  private Moment.Item item(
      SceneRun run, String topic, FramesAt.Span span, Placement placement, long nowNs) {
    Layer layer = requireNonNull(run.geometry().layers().get(topic));
    long toPlacingNs = run.toBaselineClockNs() - world.placing(run).toBaselineClockNs();
    List<Shape.Placed> shapes = new ArrayList<>();
    Set<Note> notes = new LinkedHashSet<>();
    String frameId = "";
    try {
      Read read = read(run, topic, layer, span);
      long logTimeNs = read.frame().logTimeNs() + toPlacingNs;
      List<Drawing> drawings = read.drawings();
      if (layer == Layer.MARKERS) {
        MarkerBoard board = board(run, topic, span);
        drawings = board.aliveAt(span.chosen() ? read.frame().logTimeNs() : nowNs - toPlacingNs);
        notes.add(board.isComplete() ? Note.NONE : Note.plain("older markers may be missing"));
      }
      for (Drawing drawing : drawings) {
        Placement.Place place = placement.place(drawing, layer, logTimeNs, nowNs, span.chosen());
        Pose pose = place.pose();
        if (pose != null) {
          drawing.shapes().forEach(shape -> shapes.add(shape.movedBy(pose)));
        }
        frameId = frameId.isEmpty() ? drawing.frameId() : frameId;
        notes.add(place.note());
      }
      if (layer.isSensed() && nowNs - logTimeNs > OLD_NS) {
        notes.add(Note.plain(Units.seconds((nowNs - logTimeNs) / 1e9) + " old"));
      }
    } catch (UnreadableException | RecordingException problem) {
      notes.add(Note.warning(String.valueOf(problem.getMessage())));
    }
    Note note =
        notes.stream()
            .filter(one -> !one.equals(Note.NONE))
            .sorted(Comparator.comparing(Note::warns).reversed())
            .limit(2)
            .reduce(Note.NONE, Note::and);
    return new Moment.Item(
        run.nameOf(topic),
        layer,
        run.side(),
        span.lastIndex(),
        frameId,
        span.chosen(),
        shapes,
        note,
        null,
        null);
  }

  /**
   * A frame with the bytes of the baseline's gets the very same shapes, which are then drawn once.
   */
  private Read read(SceneRun run, String topic, Layer layer, FramesAt.Span span) {
    Topic key = new Topic(run.side(), topic);
    Read read = latest.get(key);
    boolean known = read != null && read.frameIndex() == span.lastIndex();
    Frame frame =
        read != null && known
            ? read.frame()
            : run.geometry().run().recording().frameAt(span.locators().getLast());
    List<Drawing> drawings = twinOf(run, topic, frame);
    if (drawings == null && read != null && known) {
      drawings = read.drawings();
    } else if (drawings == null) {
      drawings =
          layer == Layer.MARKERS
              ? List.of()
              : List.of(Drawing.of(layer, run.geometry().message(frame)));
    }
    read = new Read(span.lastIndex(), frame, drawings);
    latest.put(key, read);
    return read;
  }

  private @Nullable List<Drawing> twinOf(SceneRun run, String topic, Frame frame) {
    Read baseline =
        run.side() == Side.BASELINE
            ? null
            : latest.get(new Topic(Side.BASELINE, run.nameOf(topic)));
    return baseline != null && baseline.frame().data().mismatch(frame.data()) < 0
        ? baseline.drawings()
        : null;
  }

  private MarkerBoard board(SceneRun run, String topic, FramesAt.Span span) {
    MarkerBoard board =
        boards.computeIfAbsent(new Topic(run.side(), topic), _ -> new MarkerBoard());
    board.moveTo(
        span.lastIndex(),
        index ->
            run.geometry()
                .run()
                .recording()
                .frameAt(span.locators().get(index - span.firstIndex())),
        run.geometry()::message);
    return board;
  }

  /** With every transform near the time, where the whole run's tree has only some. */
  private Placement placement(SceneRun run, FramesAt frames) {
    if (frames.transforms().isEmpty()) {
      return world.placement(run);
    }
    Nearby known = nearby.get(run.side());
    if (known == null || !known.frames().equals(frames.transforms())) {
      IndexedRecording recording = run.geometry().run();
      TransformReader reader = new TransformReader();
      frames.transforms().stream()
          .flatMap(span -> span.locators().stream())
          .map(recording.recording()::frameAt)
          .forEach(frame -> reader.add(frame, recording.decoders().forChannel(frame.channel())));
      known =
          new Nearby(
              frames.transforms(),
              world.placement(run).with(reader.tree(run.geometry().transforms())));
      nearby.put(run.side(), known);
    }
    return known.placement();
  }

  private static List<Moment.Axes> axes(SceneRun run, Placement placement, long nowNs) {
    TransformTree tree = run.geometry().transforms();
    String robot = run.geometry().robotFrame().orElse("");
    Map<String, Integer> depths = new HashMap<>();
    tree.frames().forEach(frame -> depths.put(frame, tree.chainFrom(frame).size()));
    Map<String, Moment.Axes> placed = new LinkedHashMap<>();
    for (String frame : tree.frames().stream().sorted(Comparator.comparing(depths::get)).toList()) {
      Pose pose = placement.latest(frame, nowNs);
      Moment.Axes parent = placed.get(tree.parentOf(frame));
      if (pose != null) {
        placed.put(
            frame,
            new Moment.Axes(
                run.side(),
                frame,
                pose,
                parent == null ? null : parent.pose().position(),
                frame.equals(robot)));
      }
    }
    return List.copyOf(placed.values());
  }

  private Moment.Item withDistances(
      Moment.Item item, Moment.Item other, Map<CloudPair, CloudDistances> known) {
    if (item.shapes().isEmpty()
        || other.shapes().isEmpty()
        || !(item.shapes().getFirst().shape() instanceof Shape.Cloud(Dots points))
        || !(other.shapes().getFirst().shape() instanceof Shape.Cloud(Dots others))
        || others.size() == 0) {
      return item;
    }
    if (Math.max(points.size(), others.size()) > CloudDistances.MOST_POINTS) {
      return item.with(
          Note.warning(
              "distances need at most " + Units.count(CloudDistances.MOST_POINTS) + " points"));
    }
    CloudPair pair = new CloudPair(item.shapes().getFirst(), other.shapes().getFirst());
    CloudDistances distances =
        Objects.requireNonNullElseGet(
            known.get(pair),
            () -> CloudDistances.of(points, pair.cloud().pose(), others, pair.other().pose()));
    measured.put(pair, distances);
    return item.with(distances);
  }

  /** Finds the point of a scan in the same frame that is exactly so far away, or so far ahead. */
  private static Moment.Item withEcho(Moment.Item item, List<Moment.Item> items) {
    if (item.shapes().isEmpty()
        || !(item.shapes().getFirst().shape() instanceof Shape.Reading reading)) {
      return item;
    }
    double within = SAME_METRES * Math.max(1, reading.metres());
    for (Moment.Item scan : items) {
      if (scan.layer() == Layer.SCAN
          && scan.frameId().equals(item.frameId())
          && (scan.side() == null || scan.side() == item.side())
          && !scan.shapes().isEmpty()
          && scan.shapes().getFirst() instanceof Shape.Placed(Shape.Cloud(Dots dots), Pose pose)) {
        Optional<Vector> echo =
            IntStream.range(0, dots.size())
                .mapToObj(dots::get)
                .filter(
                    point ->
                        Math.abs(point.x() - reading.metres()) <= within
                            || Math.abs(point.length() - reading.metres()) <= within)
                .max(Comparator.comparingDouble(Vector::x));
        if (echo.isPresent()) {
          return item.with(pose.apply(echo.get()));
        }
      }
    }
    return item;
  }
}
