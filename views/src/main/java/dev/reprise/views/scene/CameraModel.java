package dev.reprise.views.scene;

import dev.reprise.engine.inspect.render.Camera;
import dev.reprise.engine.inspect.render.Projection;
import dev.reprise.engine.inspect.scene.Layer;
import dev.reprise.engine.inspect.scene.Moment;
import dev.reprise.engine.inspect.scene.Track;
import dev.reprise.engine.inspect.scene.TrackComparison;
import dev.reprise.engine.meaning.Vector;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.ReadOnlyObjectWrapper;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.value.ObservableValue;
import javafx.geometry.Dimension2D;

/**
 * Where the scene is seen from, and what is measured in it. Until the user moves it, it fits
 * itself.
 */
public final class CameraModel {
  private static final double RADIANS_PER_PIXEL = 0.006;

  /** The part of the picture's bottom that the scale takes. */
  private static final double SCALE_PIXELS = 30;

  /** So near the picture's edge, a point has no room for its label. */
  private static final double EDGE_SHARE = 0.12;

  private final ObservableValue<SceneState> state;
  private final ReadOnlyObjectWrapper<Camera> camera =
      new ReadOnlyObjectWrapper<>(Camera.ABOVE_ORIGIN);
  private final BooleanProperty following = new SimpleBooleanProperty();
  private final BooleanProperty measuring = new SimpleBooleanProperty();
  private final ReadOnlyObjectWrapper<List<Vector>> measured =
      new ReadOnlyObjectWrapper<>(List.of());
  private int width = 1;
  private int height = 1;

  /** The size of the upper right corner that the legend covers. */
  private Dimension2D covered = new Dimension2D(0, 0);

  private double floorMetres;
  private boolean moved;
  private boolean turned;

  CameraModel(ObservableValue<SceneState> state) {
    this.state = state;
    state.subscribe(this::follow);
    following.subscribe(this::centreOnRobot);
    measuring.subscribe(_ -> measured.set(List.of()));
  }

  public BooleanProperty followingProperty() {
    return following;
  }

  public BooleanProperty measuringProperty() {
    return measuring;
  }

  public boolean isFromAbove() {
    return camera.get().isFromAbove();
  }

  /** Between the view from above and one in perspective. */
  public void toggleTilt() {
    turned = true;
    camera.set(isFromAbove() ? camera.get().oblique() : camera.get().fromAbove());
    if (!moved) {
      fit(Framing.ofSubject(state.getValue()));
    }
  }

  public void fitAll() {
    following.set(false);
    moved = true;
    fit(Framing.ofAll(state.getValue()));
  }

  public void zoom(double factor) {
    zoom(factor, width / 2.0, height / 2.0);
  }

  /** Around a pixel; around the robot while it is followed. */
  void zoom(double factor, double x, double y) {
    moved = true;
    camera.set(camera.get().zoomed(factor, x - width / 2.0, y - height / 2.0));
    centreOnRobot();
  }

  public void pan(double rightPixels, double downPixels) {
    moved = true;
    following.set(false);
    camera.set(camera.get().panned(rightPixels, downPixels));
  }

  /** As if the scene were dragged by so much. */
  public void orbit(double rightPixels, double downPixels) {
    moved = true;
    turned = true;
    camera.set(
        camera.get().orbited(-rightPixels * RADIANS_PER_PIXEL, -downPixels * RADIANS_PER_PIXEL));
  }

  ReadOnlyObjectProperty<Camera> cameraProperty() {
    return camera.getReadOnlyProperty();
  }

  /** None, one end, or both. */
  ReadOnlyObjectProperty<List<Vector>> measuredProperty() {
    return measured.getReadOnlyProperty();
  }

  Projection projection() {
    return new Projection(camera.get(), width, height);
  }

  double floorMetres() {
    return floorMetres;
  }

  /** A third point starts anew. */
  void measureTo(Vector point) {
    measured.set(
        measured.get().size() == 1 ? List.of(measured.get().getFirst(), point) : List.of(point));
  }

  void resize(int widthPixels, int heightPixels, Dimension2D legend) {
    boolean changed = widthPixels != width || heightPixels != height;
    width = widthPixels;
    height = heightPixels;
    changed |= legend.getHeight() > covered.getHeight();
    covered = changed ? legend : covered;
    if (changed && !moved) {
      fit(Framing.ofSubject(state.getValue()));
    }
  }

  void reset() {
    moved = false;
    turned = false;
    following.set(false);
    measuring.set(false);
  }

  private void follow(SceneState before, SceneState now) {
    if (!before.world().fixedFrame().equals(now.world().fixedFrame())) {
      moved = false;
      measured.set(List.of());
    }
    if (!moved
        && !following.get()
        && (!subjectOf(before).equals(subjectOf(now)) || hasLeftThePicture(now))) {
      Framing subject = Framing.ofSubject(now);
      if (!turned) {
        camera.set(subject.isFlat() ? camera.get().fromAbove() : camera.get().oblique());
      }
      fit(subject);
    }
    centreOnRobot();
  }

  private static List<Object> subjectOf(SceneState state) {
    TrackComparison comparison = state.comparison();
    return List.of(
        state.world(),
        Optional.ofNullable(comparison).map(TrackComparison::choice),
        state.tracks().stream().map(Track::key).toList(),
        state.moment().items().stream()
            .filter(item -> (item.chosen() || state.tracks().isEmpty()) && !item.shapes().isEmpty())
            .map(Moment.Item::topic)
            .distinct()
            .toList());
  }

  /** Whether the sensor or an echo of a chosen frame is out of sight, or nearly. */
  private boolean hasLeftThePicture(SceneState now) {
    Projection projection = projection();
    return now.moment().items().stream()
        .filter(item -> item.chosen() && item.layer().isSensed() && !item.shapes().isEmpty())
        .flatMap(
            item ->
                item.layer() == Layer.RANGE
                    ? Stream.concat(
                        Stream.of(item.shapes().getFirst().pose().position()),
                        Stream.ofNullable(item.echo()))
                    : middleOf(item))
        .anyMatch(point -> !projection.shows(point, -EDGE_SHARE * Math.min(width, height)));
  }

  private static Stream<Vector> middleOf(Moment.Item item) {
    List<Vector> points = item.sample(100).toList();
    return points.stream().reduce(Vector::plus).map(sum -> sum.times(1.0 / points.size())).stream();
  }

  /** Below the legend or beside it, whichever leaves more room. */
  private void fit(Framing framing) {
    floorMetres = framing.floorMetres();
    if (!framing.points().isEmpty()) {
      Camera below = fitted(framing, 0, Math.min(covered.getHeight(), height / 3.0));
      Camera beside = fitted(framing, Math.min(covered.getWidth(), width / 2.0), 0);
      camera.set(beside.metresPerPixel() < below.metresPerPixel() ? beside : below);
    }
    centreOnRobot();
  }

  private Camera fitted(Framing framing, double rightPixels, double topPixels) {
    return camera
        .get()
        .fitted(framing.points(), width - rightPixels, height - topPixels - SCALE_PIXELS)
        .panned(-rightPixels / 2, (topPixels - SCALE_PIXELS) / 2);
  }

  private void centreOnRobot() {
    Vector robot = following.get() ? state.getValue().robot() : null;
    if (robot != null) {
      camera.set(camera.get().at(robot));
    }
  }
}
