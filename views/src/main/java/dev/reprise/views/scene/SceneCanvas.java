package dev.reprise.views.scene;

import dev.reprise.engine.inspect.render.Rasterizer;
import dev.reprise.engine.meaning.Vector;
import dev.reprise.views.theme.Palette;
import java.nio.IntBuffer;
import java.util.List;
import java.util.Locale;
import javafx.beans.value.ObservableValue;
import javafx.geometry.BoundingBox;
import javafx.geometry.Dimension2D;
import javafx.scene.image.ImageView;
import javafx.scene.image.PixelBuffer;
import javafx.scene.image.PixelFormat;
import javafx.scene.image.WritableImage;
import javafx.scene.layout.Region;
import javafx.scene.shape.Rectangle;
import javafx.stage.Window;
import org.jspecify.annotations.Nullable;

/** The picture of the scene, drawn on the processor at most once a pulse, with its legend. */
final class SceneCanvas extends Region {
  private static final double LEGEND_MARGIN_PIXELS = 8;

  private final SceneViewModel model;
  private final ObservableValue<Palette> palette;
  private final SceneLegend legend;
  private final ImageView picture = new ImageView();
  private final CaptionLabels labels = new CaptionLabels(getChildren());
  private final SceneInput input;
  private Rasterizer raster = new Rasterizer(1, 1, 1);
  private @Nullable PixelBuffer<IntBuffer> buffer;
  private boolean stale = true;

  SceneCanvas(SceneViewModel model, ObservableValue<Palette> palette) {
    this.model = model;
    this.palette = palette;
    CameraModel camera = model.camera();
    legend = new SceneLegend(model, palette);
    input = new SceneInput(model, this, labels);
    setId("scene-canvas");
    getStyleClass().add("scene-canvas");
    setAccessibleText("Scene. Arrows pan, Shift and arrows orbit, plus and minus zoom");
    setFocusTraversable(true);
    setMinSize(0, 0);
    picture.setManaged(false);
    picture.setSmooth(false);
    legend.setManaged(false);
    getChildren().addAll(picture, legend);
    Rectangle clip = new Rectangle();
    clip.widthProperty().bind(widthProperty());
    clip.heightProperty().bind(heightProperty());
    setClip(clip);
    for (ObservableValue<?> source :
        List.of(
            palette,
            model.stateProperty(),
            camera.cameraProperty(),
            camera.measuredProperty(),
            camera.measuringProperty(),
            input.hoverProperty(),
            focusVisibleProperty(),
            input.aimingProperty(),
            widthProperty(),
            heightProperty())) {
      source.addListener(
          (_, _, _) -> {
            stale = true;
            requestLayout();
          });
    }
  }

  @Override
  protected void layoutChildren() {
    int width = (int) getWidth();
    int height = (int) getHeight();
    if (!stale || width < 1 || height < 1) {
      return;
    }
    if (legend.isNeedsLayout()) {
      legend.applyCss();
    }
    double legendWidth = Math.min(legend.prefWidth(-1), Math.clamp(0.45 * width, 240, 420));
    legend.resizeRelocate(
        width - LEGEND_MARGIN_PIXELS - legendWidth,
        LEGEND_MARGIN_PIXELS,
        legendWidth,
        legend.prefHeight(legendWidth));
    model
        .camera()
        .resize(
            width,
            height,
            new Dimension2D(legendWidth, legend.isVisible() ? legend.getHeight() : 0));
    stale = false;
    PixelBuffer<IntBuffer> pixels = bufferOf(width, height);
    Pen pen = new Pen(raster, model.camera().projection(), palette.getValue());
    pixels.updateBuffer(
        _ -> {
          paint(pen);
          return null;
        });
    labels.show(
        pen, legend.isVisible() ? legend.getBoundsInParent() : new BoundingBox(-9, -9, 0, 0));
  }

  private void paint(Pen pen) {
    ScenePainter painter = new ScenePainter(pen, model.state(), model.inspection()::time);
    painter.paint(model.camera().floorMetres());
    painter.measurement(model.camera().measuredProperty().get());
    Picker.TrackHit hover = input.hoverProperty().get();
    if (hover != null) {
      Vector at = hover.pose().position();
      pen.dot(at, 7, Pen.colourOf(model.state().colourOf(hover.track()), pen.palette));
      pen.caption(
          String.format(
              Locale.ROOT,
              "%s · x %.2f, y %.2f, z %.2f",
              model.inspection().time(hover.pose().logTimeNs()),
              at.x(),
              at.y(),
              at.z()),
          at,
          pen.palette.text(),
          Caption.Rank.FINDING);
    }
    if (isFocusVisible() || input.aimingProperty().get()) {
      focus(pen);
    }
  }

  /** A border, and the cross that Enter clicks at. */
  private static void focus(Pen pen) {
    int colour = Pen.argb(pen.palette.accent());
    double width = pen.projection.width();
    double height = pen.projection.height();
    for (int edge = 0; edge <= 1; edge++) {
      pen.raster.flatLine(0, edge * height, width, edge * height, 4, colour);
      pen.raster.flatLine(edge * width, 0, edge * width, height, 4, colour);
    }
    pen.raster.flatLine(width / 2 - 7, height / 2, width / 2 + 7, height / 2, 1.5, colour);
    pen.raster.flatLine(width / 2, height / 2 - 7, width / 2, height / 2 + 7, 1.5, colour);
  }

  private PixelBuffer<IntBuffer> bufferOf(int width, int height) {
    Window window = getScene() == null ? null : getScene().getWindow();
    int density = window != null && window.getRenderScaleX() >= 1.5 ? 2 : 1;
    if (buffer == null
        || buffer.getWidth() != width * density
        || buffer.getHeight() != height * density) {
      raster = new Rasterizer(width, height, density);
      buffer =
          new PixelBuffer<>(
              width * density,
              height * density,
              IntBuffer.wrap(raster.pixels()),
              PixelFormat.getIntArgbPreInstance());
      picture.setImage(new WritableImage(buffer));
      picture.setFitWidth(width);
      picture.setFitHeight(height);
    }
    return buffer;
  }
}
