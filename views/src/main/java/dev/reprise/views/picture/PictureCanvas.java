package dev.reprise.views.picture;

import static java.util.Objects.requireNonNull;

import dev.reprise.engine.compare.pair.Side;
import dev.reprise.views.frame.FrameViewModel;
import dev.reprise.views.theme.PaintedPane;
import dev.reprise.views.theme.Palette;
import dev.reprise.views.theme.Typeface;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import javafx.beans.value.ObservableValue;
import javafx.geometry.Point2D;
import javafx.geometry.Rectangle2D;
import javafx.scene.canvas.GraphicsContext;
import javafx.scene.input.KeyEvent;
import org.jspecify.annotations.Nullable;

/** One or two panels that zoom and pan as one. */
final class PictureCanvas extends PaintedPane {
  private static final double TITLE_PIXELS = 24;
  private static final double KEY_ZOOM = 1.5;
  private static final double KEY_PAN_PIXELS = 40;

  private final FrameViewModel frames;
  private final PictureViewModel model;
  private Point2D dragged = Point2D.ZERO;

  PictureCanvas(FrameViewModel frames, PictureViewModel model, ObservableValue<Palette> palette) {
    super(palette);
    this.frames = frames;
    this.model = model;
    setId("picture");
    setFocusTraversable(true);
    accessibleTextProperty()
        .bind(model.pictureProperty().map(picture -> "Picture: " + picture.caption()));
    setOnMousePressed(
        event -> {
          requestFocus();
          dragged = new Point2D(event.getX(), event.getY());
          if (event.getClickCount() == 2) {
            fit();
          }
        });
    setOnMouseDragged(
        event -> {
          pan(event.getX() - dragged.getX(), event.getY() - dragged.getY());
          dragged = new Point2D(event.getX(), event.getY());
        });
    setOnScroll(
        event -> {
          Rectangle2D panel = panel(0);
          zoom(
              Math.exp(event.getDeltaY() / 200),
              event.getX() % Math.max(1, panel.getWidth()) - panel.getWidth() / 2,
              event.getY() - panel.getMinY() - panel.getHeight() / 2);
          event.consume();
        });
    setOnKeyPressed(this::handleKey);
    repaintOn(model.pictureProperty(), model.viewportProperty(), model.showsDifferenceProperty());
  }

  void fit() {
    model.viewportProperty().set(null);
  }

  @Override
  protected void paint(GraphicsContext graphics, Palette colours) {
    graphics.setFill(colours.subtle());
    graphics.fillRect(0, 0, getWidth(), TITLE_PIXELS);
    graphics.setFill(colours.border());
    graphics.fillRect(0, TITLE_PIXELS - 1, getWidth(), 1);
    graphics.setFont(Typeface.PLAIN.font());
    for (int index = 0; index < panels(); index++) {
      Rectangle2D panel = panel(index);
      graphics.save();
      graphics.beginPath();
      graphics.rect(panel.getMinX(), panel.getMinY(), panel.getWidth(), panel.getHeight());
      graphics.clip();
      String title =
          model.picture() instanceof Picture.Images images
              ? paintImage(new ImagePainter(graphics, colours, viewport(), panel), images, index)
              : "";
      graphics.restore();
      graphics.setFill(colours.border());
      graphics.fillRect(panel.getMinX() - 1, 0, 1, getHeight());
      graphics.setFill(colours.text());
      graphics.fillText(title, panel.getMinX() + 10, TITLE_PIXELS / 2);
      if (panels() > 1 && model.picture() instanceof Picture.Images images) {
        // The title names the run, so its box needs no words of its own.
        boxKey(
            graphics,
            colours,
            List.copyOf(images.bitmaps().keySet()).get(index),
            panel.getMinX() + 18 + Typeface.PLAIN.width(title));
      }
    }
    if (panels() == 1) {
      legend(graphics, colours);
    }
  }

  /** Returns the panel's title. */
  private String paintImage(ImagePainter painter, Picture.Images images, int index) {
    ImageDifference difference = shownDifference();
    String title = "Boxes";
    if (difference != null) {
      painter.bitmap(requireNonNull(difference.bitmap()));
      Optional.ofNullable(difference.bounds()).ifPresent(painter::around);
      title = "Difference";
    } else if (!images.bitmaps().isEmpty()) {
      Side side = List.copyOf(images.bitmaps().keySet()).get(index);
      painter.bitmap(requireNonNull(images.bitmaps().get(side)));
      title = isCompared() ? FrameViewModel.titleOf(side) + " image" : "Image";
    }
    images.boxes().forEach((side, boxes) -> boxes.forEach(box -> painter.box(box, side)));
    return title;
  }

  private void legend(GraphicsContext graphics, Palette colours) {
    double right = getWidth() - 10;
    double y = TITLE_PIXELS / 2;
    for (Side side : isCompared() ? List.of(Side.CANDIDATE, Side.BASELINE) : List.<Side>of()) {
      String name = FrameViewModel.titleOf(side);
      double x = right - Typeface.PLAIN.width(name);
      if (boxKey(graphics, colours, side, x - 21)) {
        graphics.setFill(colours.mutedText());
        graphics.fillText(name, x, y);
        right = x - 30;
      }
    }
  }

  /** Draws a sample of a run's boxes in the title bar, and returns whether the run has any. */
  private boolean boxKey(GraphicsContext graphics, Palette colours, Side side, double x) {
    boolean any =
        model.picture() instanceof Picture.Images images && images.boxes().containsKey(side);
    if (any) {
      ImagePainter.outline(
          graphics, colours, side, new Rectangle2D(x, TITLE_PIXELS / 2 - 5, 15, 10));
    }
    return any;
  }

  private boolean isCompared() {
    return frames.showsTwoRuns();
  }

  private @Nullable ImageDifference shownDifference() {
    ImageDifference difference =
        model.picture() instanceof Picture.Images images ? images.difference() : null;
    return model.showsDifferenceProperty().get()
            && difference != null
            && difference.bitmap() != null
        ? difference
        : null;
  }

  private int panels() {
    return model.picture() instanceof Picture.Images images && shownDifference() == null
        ? Math.max(1, images.bitmaps().size())
        : 1;
  }

  private Rectangle2D panel(int index) {
    double width = Math.floor(getWidth() / panels());
    return new Rectangle2D(
        index * width, TITLE_PIXELS, width, Math.max(0, getHeight() - TITLE_PIXELS));
  }

  private Viewport viewport() {
    return Objects.requireNonNullElseGet(
        model.viewportProperty().get(), () -> Viewport.fitting(model.picture().extent(), panel(0)));
  }

  /** In (1) or out (-1), around the middle. */
  void zoom(int direction) {
    zoom(Math.pow(KEY_ZOOM, direction), 0, 0);
  }

  private void zoom(double factor, double rightPixels, double downPixels) {
    model.viewportProperty().set(viewport().zoomed(factor, rightPixels, downPixels));
  }

  private void pan(double rightPixels, double downPixels) {
    model.viewportProperty().set(viewport().panned(rightPixels, downPixels));
  }

  private void handleKey(KeyEvent key) {
    if (key.isShortcutDown() || key.isAltDown()) {
      return;
    }
    switch (key.getCode()) {
      case W, PLUS, EQUALS, ADD -> zoom(1);
      case S, MINUS, SUBTRACT -> zoom(-1);
      case LEFT -> pan(KEY_PAN_PIXELS, 0);
      case RIGHT -> pan(-KEY_PAN_PIXELS, 0);
      case UP -> pan(0, KEY_PAN_PIXELS);
      case DOWN -> pan(0, -KEY_PAN_PIXELS);
      case F -> fit();
      case D -> model.toggleDifference();
      default -> {
        return;
      }
    }
    key.consume();
  }
}
