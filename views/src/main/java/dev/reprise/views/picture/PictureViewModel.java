package dev.reprise.views.picture;

import dev.reprise.engine.base.RepriseException;
import dev.reprise.engine.base.text.Printable;
import dev.reprise.engine.compare.pair.Side;
import dev.reprise.engine.inspect.picture.Cameras;
import dev.reprise.engine.meaning.Meaning;
import dev.reprise.engine.meaning.Raster;
import dev.reprise.engine.meaning.UnreadableException;
import dev.reprise.engine.recording.index.IndexedRecording;
import dev.reprise.views.frame.FramePair;
import dev.reprise.views.frame.FrameViewModel;
import dev.reprise.views.frame.LoadedFrame;
import dev.reprise.views.model.EventRef;
import dev.reprise.views.model.TopicLane;
import java.util.EnumMap;
import java.util.Map;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.Supplier;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.ReadOnlyObjectWrapper;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import org.jspecify.annotations.Nullable;

/** Follows the selected frames with their picture. Zoom and pan last while the topic does. */
public final class PictureViewModel {
  private final FrameViewModel frames;
  private final Executor background;
  private final VideoFrames videos;
  private final BooleanProperty visible = new SimpleBooleanProperty(true);
  private final ReadOnlyObjectWrapper<Picture> picture = new ReadOnlyObjectWrapper<>(Pictures.NONE);
  private final BooleanProperty showsDifference = new SimpleBooleanProperty();
  private final ObjectProperty<@Nullable Viewport> viewport = new SimpleObjectProperty<>();
  private final AtomicLong latest = new AtomicLong();
  private long shown;
  private String topic = "";
  private @Nullable Cameras cameras;

  /**
   * @param background a thread of its own, since decoding video may take seconds
   */
  public PictureViewModel(FrameViewModel frames, Executor background) {
    this.frames = frames;
    this.background = background;
    videos = new VideoFrames(frames.inspection());
    frames.inspection().baselineProperty().subscribe(() -> cameras = null);
    frames.pairProperty().subscribe(this::follow);
    visible.subscribe(() -> follow(frames.pair()));
  }

  /** While it is false nothing is decoded. Bind it to whether the view can be seen. */
  public BooleanProperty shownProperty() {
    return visible;
  }

  public boolean isCompared() {
    return frames.pair().isPaired();
  }

  /** Whether the frames have pixels that can be subtracted. */
  boolean hasDifference() {
    return picture() instanceof Picture.Images images
        && images.difference() != null
        && images.difference().bitmap() != null;
  }

  public boolean showsDifference() {
    return showsDifference.get();
  }

  public void toggleDifference() {
    showsDifference.set(!showsDifference.get());
  }

  FrameViewModel frames() {
    return frames;
  }

  ReadOnlyObjectProperty<Picture> pictureProperty() {
    return picture.getReadOnlyProperty();
  }

  Picture picture() {
    return picture.get();
  }

  BooleanProperty showsDifferenceProperty() {
    return showsDifference;
  }

  /** Null while the picture is fitted to its panel. */
  ObjectProperty<@Nullable Viewport> viewportProperty() {
    return viewport;
  }

  private void follow(FramePair pair) {
    long request = latest.incrementAndGet();
    LoadedFrame frame = pair.baseline() == null ? pair.candidate() : pair.baseline();
    Meaning content = frame == null ? Meaning.NONE : Meaning.of(frame.decoding());
    EventRef event = frames.inspection().selection().event();
    IndexedRecording baseline = frames.inspection().baseline();

    if (!visible.get()) {
      show(request, topic, Pictures.NONE);
    } else if (!content.isDrawable()) {
      show(request, frames.topic(), Pictures.of(content, pair, RelatedFrames.NONE, Map.of()));
    } else if (event == null
        || baseline == null
        || !(event.lane() instanceof TopicLane)
        || !event.lane().name().equals(frames.topic())) {
      draw(request, content, pair, RelatedFrames.NONE, Map.of());
    } else if (cameras == null) {
      read(
          request,
          () -> Cameras.withVideo(baseline.recording(), baseline.decoders()),
          found -> {
            if (baseline.equals(frames.inspection().baseline())) {
              cameras = found;
              if (request == latest.get()
                  && event.equals(frames.inspection().selection().event())) {
                follow(pair);
              }
            }
          });
    } else if (content == Meaning.DETECTIONS) {
      RelatedFrames images = RelatedFrames.imagesUnder(event, cameras, frames);
      Map<Side, Supplier<Raster>> video = new EnumMap<>(Side.class);
      for (RelatedFrames.Located image : images.frames()) {
        TopicLane lane = frames.inspection().topic(image.topic()).orElseThrow();
        video.put(image.side(), videos.locate(lane, image.side(), image.index()));
      }
      draw(request, content, pair, images, video);
    } else {
      Map<Side, Supplier<Raster>> video = new EnumMap<>(Side.class);
      RelatedFrames.counterparts(event)
          .forEach(
              (side, image) ->
                  video.put(side, videos.locate((TopicLane) image.lane(), side, image.index())));
      draw(request, content, pair, RelatedFrames.detectionsOver(event, cameras, frames), video);
    }
  }

  private void draw(
      long request,
      Meaning content,
      FramePair pair,
      RelatedFrames related,
      Map<Side, Supplier<Raster>> video) {
    String drawnTopic = frames.topic();
    read(
        request,
        () -> Pictures.of(content, pair, related, video),
        drawn -> show(request, drawnTopic, drawn));
  }

  private <T> void read(long request, Supplier<T> work, Consumer<T> then) {
    Executor ui = frames.ui();
    Runnable reading =
        () -> {
          if (request != latest.get()) {
            return;
          }
          try {
            T result = work.get();
            ui.execute(() -> then.accept(result));
          } catch (RuntimeException | OutOfMemoryError failure) {
            Throwable explained =
                failure instanceof UnreadableException ? failure : RepriseException.from(failure);
            String words = Printable.line(String.valueOf(explained.getMessage()));
            ui.execute(() -> show(request, topic, new Picture.Explanation(words)));
          }
        };
    background.execute(reading);
  }

  /** A picture that the selection has just left is still shown, or playback could show none. */
  private void show(long request, String drawnTopic, Picture drawn) {
    if (request > shown) {
      shown = request;
      if (!drawnTopic.equals(topic)) {
        viewport.set(null);
      }
      topic = drawnTopic;
      picture.set(drawn);
    }
  }
}
