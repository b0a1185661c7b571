package dev.reprise.views.scene;

import static java.util.Objects.requireNonNull;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.reprise.engine.compare.metric.Alignment;
import dev.reprise.engine.compare.pair.Side;
import dev.reprise.engine.inspect.render.Projection;
import dev.reprise.engine.inspect.scene.CloudDistances;
import dev.reprise.engine.inspect.scene.Layer;
import dev.reprise.engine.inspect.scene.Moment;
import dev.reprise.engine.inspect.scene.Note;
import dev.reprise.engine.inspect.scene.Track;
import dev.reprise.engine.inspect.scene.TrackComparison;
import dev.reprise.engine.inspect.trajectory.PoseBudget;
import dev.reprise.engine.inspect.trajectory.TrajectoryError;
import dev.reprise.engine.meaning.Pose;
import dev.reprise.engine.meaning.Vector;
import dev.reprise.engine.recording.index.IndexedRecording;
import dev.reprise.views.model.Candidate;
import dev.reprise.views.model.Inspection;
import dev.reprise.views.model.Runs;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.DoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import javafx.beans.property.LongProperty;
import javafx.beans.property.SimpleLongProperty;
import javafx.geometry.Dimension2D;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class SceneViewModelTest {
  private static final double CLOSE = 1e-5;

  @RegisterExtension final Runs runs = new Runs();

  private final Inspection inspection = new Inspection();
  private final LongProperty playheadNs = new SimpleLongProperty();
  private final Deque<Runnable> background = new ArrayDeque<>();
  private final SceneViewModel model =
      new SceneViewModel(inspection, playheadNs, background::add, Runnable::run);

  @Test
  void readsNothingWhileHidden() throws IOException {
    inspection.showBaseline(run(bag -> bag.odometry(1, 0, 0, 0)));
    assertTrue(background.isEmpty());
  }

  @Test
  void comparesOdometryWithoutTheLocalizersLaterCorrections() throws IOException {
    open(
        bag -> {
          for (int second = 1; second <= 11; second++) {
            double drift = Math.max(0, second - 5) * 0.1;
            bag.odometry(second, second, 0, 0);
            bag.transform("/tf", second, "odom", "base_link", second, 0, 0);
            bag.transform("/tf", second, "map", "odom", 100, drift, 0);
            bag.pose("/amcl_pose", second, "map", 100 + second, drift);
          }
        });
    assertEquals("map", model.state().world().fixedFrame());
    assertEquals(
        List.of("/amcl_pose", "/odom"), model.state().tracks().stream().map(Track::topic).toList());
    assertEquals(0.6, requireNonNull(model.state().error()).worstMetres(), CLOSE);
    assertTrue(model.camera().isFromAbove());
    model.goToWorst();
    assertEquals(SceneBag.ns(11), requireNonNull(inspection.selection().event()).timeNs());
  }

  @Test
  void linesRunsUpByTheCandidatesClockAndNames() throws IOException {
    open(bag -> IntStream.rangeClosed(1, 5).forEach(i -> bag.pose("/pose", i, "map", i, 0)));
    inspection.showCandidate(
        new Candidate(
            run(
                bag ->
                    IntStream.rangeClosed(1, 5)
                        .forEach(i -> bag.pose("/other", 60 + i, "map", i, i == 3 ? 2 : 0))),
            SceneBag.ns(-60),
            Map.of("/other", "/pose")));
    settle();
    TrajectoryError error = requireNonNull(model.state().error());
    assertEquals(2, error.worst());
    assertEquals(2, error.worstMetres(), CLOSE);
  }

  @Test
  void namesNoWorstOfThinnedPosesAndDoesNotCallThemEqual() {
    Track.Key key = new Track.Key(Side.BASELINE, "/pose");
    Track.Key other = new Track.Key(Side.CANDIDATE, "/pose");
    PoseBudget.Builder poses = new PoseBudget(4).newTrajectory("", true);
    IntStream.range(0, 9).forEach(i -> poses.add(i, i, i, "map", Pose.IDENTITY));
    Track track = new Track(key, "/pose", Layer.ODOMETRY, poses.build(), Note.NONE);
    TrajectoryError error =
        TrajectoryError.of(
            TrajectoryError.pairByFrame(track.trajectory(), track.trajectory(), i -> i),
            Alignment.NONE);
    SceneState state =
        new SceneState(
            SceneState.EMPTY.world(),
            new TrackComparison(
                new TrackComparison.Choice(key, other, Alignment.NONE), track, track, error, ""),
            List.of(),
            Moment.EMPTY,
            0,
            false);
    assertEquals("Sampled peak", state.peakName());
    assertFalse(state.runsCoincide());
  }

  @Test
  void aClickOnATrackSelectsItsFrame() throws IOException {
    open(bag -> IntStream.rangeClosed(1, 5).forEach(i -> bag.pose("/pose", i, "map", i, 0)));
    Projection projection = model.camera().projection();
    Vector pixel = requireNonNull(projection.pixelOf(new Vector(3.7, 0, 0)));
    Picker picker = new Picker(model.state(), projection);
    Picker.TrackHit hit = requireNonNull(picker.trackAt(pixel.x(), pixel.y() + 4));
    model.goTo(hit.track(), hit.pose());
    assertEquals(3, requireNonNull(inspection.selection().event()).index());
    assertNull(picker.trackAt(pixel.x(), pixel.y() + 40));
  }

  @Test
  void placesAScanByTfAndSaysWhenItCannot() throws IOException {
    open(
        bag -> {
          bag.transform("/tf_static", 1, "base_link", "/laser", 0.5, 0, 0);
          bag.transform("/tf", 1, "odom", "base_link", 0, 0, Math.PI / 2);
          bag.scan(2, "laser", 1);
          bag.transform("/tf", 3, "odom", "base_link", 4, 0, Math.PI / 2);
          bag.scan(5, "laser", 1);
        });
    assertAt(2, 1.5, itemAt(2, "/scan"));
    assertEquals(List.of(), itemAt(5, "/scan").shapes());
    assertEquals(
        new Note("not drawn: the transform from base_link to odom ended 2 s earlier", true),
        LegendRow.of(model.state()).getFirst().note());
    model.fixTo("laser");
    assertAt(1, 0, itemAt(5, "/scan"));
  }

  @Test
  void placesAScanByOdometryWithoutTf() throws IOException {
    open(
        bag -> {
          bag.odometry(1, 0, 0, Math.PI / 2);
          bag.scan(2, "laser", 1);
          bag.odometry(3, 4, 0, Math.PI / 2);
        });
    assertAt(2, 1, itemAt(2, "/scan"));
    assertEquals("placed by /odom; no TF for laser", itemAt(2, "/scan").note().text());
    model.camera().followingProperty().set(true);
    assertEquals(2, model.camera().projection().camera().target().x(), CLOSE);
  }

  @Test
  void drawsEqualCloudsOnceAndMeasuresOthers() throws IOException {
    DoubleFunction<Consumer<SceneBag>> raised =
        metres ->
            bag -> {
              bag.cloud(1, "lidar", 3, i -> new Vector(i, 0, 0));
              bag.cloud(2, "lidar", 3, i -> new Vector(i, 0, i == 1 ? metres : 0));
            };
    open(raised.apply(0));
    inspection.showCandidate(Candidate.of(run(raised.apply(0.25))));
    model.showsDistancesProperty().set(true);
    assertNull(itemAt(1, "/points").side());
    CloudDistances distances = requireNonNull(itemAt(2, "/points").distances());
    assertEquals(0.25, distances.farthestMetres(), CLOSE);
    assertEquals(
        List.of(false, true, false),
        IntStream.range(0, 3).mapToObj(i -> distances.shades()[i] != 0).toList());
  }

  @Test
  void markersLastUntilTheyAreDeletedOrExpire() throws IOException {
    Map<String, ?> opaque = Map.of("a", 1f);
    open(
        bag -> {
          bag.add(
              "/marker",
              "visualization_msgs/Marker",
              1,
              "map",
              Map.of("id", 1, "type", 1, "color", opaque));
          bag.add(
              "/marker",
              "visualization_msgs/Marker",
              2,
              "map",
              Map.of("id", 2, "type", 2, "color", opaque, "lifetime", Map.of("sec", 2)));
          bag.add("/marker", "visualization_msgs/Marker", 5, "map", Map.of("id", 1, "action", 2));
        });
    assertEquals(
        List.of(2, 1, 0, 1),
        DoubleStream.of(3, 4.5, 5, 1)
            .mapToObj(at -> itemAt(at, "/marker").shapes().size())
            .toList());
  }

  @Test
  void bothRunsFixesShareAnOriginAndThoseWithoutAFixAreLeftOut() throws IOException {
    DoubleFunction<Consumer<SceneBag>> north =
        degrees ->
            bag -> {
              bag.add(
                  "/fix",
                  "sensor_msgs/NavSatFix",
                  1,
                  "gps",
                  Map.of("status", Map.of("status", -1), "latitude", 1.0));
              IntStream.of(2, 3)
                  .forEach(
                      at ->
                          bag.add(
                              "/fix",
                              "sensor_msgs/NavSatFix",
                              at,
                              "gps",
                              Map.of("latitude", degrees, "altitude", Double.NaN)));
            };
    open(north.apply(45));
    inspection.showCandidate(Candidate.of(run(north.apply(45.001))));
    settle();
    TrajectoryError error = requireNonNull(model.state().error());
    assertEquals(2, error.pairs().size());
    assertEquals(111.132, error.worstMetres(), 1e-3);
  }

  @Test
  void marksThePointOfAScanThatADistanceWasTakenFrom() throws IOException {
    open(
        bag -> {
          bag.scan(1, "laser", 9, 9, 2, 9);
          bag.add(
              "/clearance",
              "sensor_msgs/Range",
              1,
              "laser",
              Map.of("range", (float) (2 * Math.cos(0.2))));
        });
    assertEquals(2 * Math.sin(0.2), requireNonNull(itemAt(1, "/clearance").echo()).y(), CLOSE);
  }

  @Test
  void anOutputWithNoPictureChoosesTheFrameThatItsFireRead() throws IOException {
    inspection.showBaseline(runs.of(writer -> Runs.pipeline(writer, 3)));
    inspection.selectFrame("/brake/out", 7, "");
    assertEquals(
        new ChosenFrames(Map.of(Side.BASELINE, Map.of("/lidar/out", 8)), true),
        ChosenFrames.of(
            inspection, topic -> Optional.of(Layer.SCAN).filter(_ -> topic.equals("/lidar/out"))));
  }

  @Test
  void anotherRecordingDropsWhatWasBeingRead() throws IOException {
    open(bag -> bag.pose("/pose", 1, "map", 0, 0));
    model.fixTo("elsewhere");
    inspection.showBaseline(runs.of(writer -> Runs.topic(writer, "/raw", 1)));
    settle();
    assertEquals("", model.state().world().fixedFrame());
    assertTrue(model.remarkProperty().get().startsWith("This recording has no poses"));
  }

  @Test
  void usesEveryTransformNearThePlayheadOfARunWithTooManyToKeep() throws IOException {
    int count = PoseBudget.USUAL_POSES + 10;
    open(
        bag -> {
          for (int i = 0; i < count; i++) {
            bag.transform("/tf", 1 + i * 0.01, "odom", "sensor", 0, i % 2, 0);
          }
          bag.scan(1.05, "sensor", 1);
        });
    assertTrue(model.state().world().runs().getFirst().geometry().transforms().isThinned());
    assertAt(1, 1, itemAt(1.05, "/scan"));
  }

  private void open(Consumer<SceneBag> content) throws IOException {
    model.camera().resize(600, 400, new Dimension2D(0, 0));
    model.shownProperty().set(true);
    inspection.showBaseline(run(content));
    inspection.selection().select(null);
    settle();
  }

  private IndexedRecording run(Consumer<SceneBag> content) throws IOException {
    return runs.of(writer -> content.accept(new SceneBag(writer)));
  }

  private Moment.Item itemAt(double seconds, String topic) {
    playheadNs.set(SceneBag.ns(seconds));
    settle();
    return model.state().moment().items().stream()
        .filter(item -> item.topic().equals(topic))
        .findFirst()
        .orElseThrow();
  }

  private void settle() {
    while (!background.isEmpty()) {
      background.remove().run();
    }
  }

  private static void assertAt(double x, double y, Moment.Item item) {
    assertEquals(
        0, item.sample(1).findFirst().orElseThrow().distanceTo(new Vector(x, y, 0)), CLOSE);
  }
}
