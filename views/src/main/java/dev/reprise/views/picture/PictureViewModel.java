package dev.reprise.views.picture;

import dev.reprise.engine.base.RepriseException;
import dev.reprise.engine.base.text.Printable;
import dev.reprise.engine.inspect.picture.Cameras;
import dev.reprise.engine.meaning.Meaning;
import dev.reprise.engine.meaning.UnreadableException;
import dev.reprise.engine.recording.index.IndexedRecording;
import dev.reprise.views.frame.FramePair;
import dev.reprise.views.frame.FrameViewModel;
import dev.reprise.views.frame.LoadedFrame;
import dev.reprise.views.model.EventRef;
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
final class PictureViewModel {
  private final FrameViewModel frames;
  private final ReadOnlyObjectWrapper<Picture> picture = new ReadOnlyObjectWrapper<>(Pictures.NONE);
  private final BooleanProperty showsDifference = new SimpleBooleanProperty();
  private final ObjectProperty<@Nullable Viewport> viewport = new SimpleObjectProperty<>();
  private final AtomicLong latest = new AtomicLong();
  private long shown;
  private String topic = "";
  private @Nullable Cameras cameras;

  PictureViewModel(FrameViewModel frames) {
    this.frames = frames;
    frames.inspection().baselineProperty().subscribe(() -> cameras = null);
    frames.pairProperty().subscribe(this::follow);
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

    if (!content.isDrawable()) {
      show(request, frames.topic(), Pictures.NONE);
    } else if (content == Meaning.SCAN
        || content == Meaning.CLOUD
        || event == null
        || baseline == null) {
      draw(request, content, pair, RelatedFrames.NONE);
    } else if (cameras == null) {
      read(
          request,
          () -> Cameras.of(baseline.recording(), baseline.decoders()),
          found -> {
            if (baseline.equals(frames.inspection().baseline())) {
              cameras = found;
              if (request == latest.get()
                  && event.equals(frames.inspection().selection().event())) {
                follow(pair);
              }
            }
          });
    } else {
      draw(
          request,
          content,
          pair,
          content.isImage()
              ? RelatedFrames.detectionsOver(event, cameras, frames)
              : RelatedFrames.imagesUnder(event, cameras, frames));
    }
  }

  private void draw(long request, Meaning content, FramePair pair, RelatedFrames related) {
    String drawnTopic = frames.topic();

    read(
        request,
        () -> Pictures.of(content, pair, related),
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
    frames.reader().execute(reading);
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
