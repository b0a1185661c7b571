package dev.reprise.engine.inspect.picture;

import static java.util.Objects.requireNonNull;

import dev.reprise.engine.base.RunControl;
import dev.reprise.engine.base.text.Decimals;
import dev.reprise.engine.compare.verdict.Divergence;
import dev.reprise.engine.compare.verdict.FrameRef;
import dev.reprise.engine.inspect.render.Camera;
import dev.reprise.engine.inspect.render.Dots;
import dev.reprise.engine.inspect.render.Rasterizer;
import dev.reprise.engine.meaning.Meaning;
import dev.reprise.engine.meaning.MessageFields;
import dev.reprise.engine.meaning.Pose;
import dev.reprise.engine.meaning.Raster;
import dev.reprise.engine.meaning.UnreadableException;
import dev.reprise.engine.meaning.Vector;
import dev.reprise.engine.recording.index.FrameIndex;
import dev.reprise.mcap.container.Frame;
import dev.reprise.mcap.container.FrameCursor;
import dev.reprise.mcap.container.FrameOrder;
import dev.reprise.mcap.container.Recording;
import dev.reprise.mcap.encoding.Decoders;
import dev.reprise.mcap.encoding.Decoding;
import dev.reprise.mcap.encoding.value.DecodeException;
import dev.reprise.mcap.schema.TypeCatalog;
import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.geom.AffineTransform;
import java.awt.geom.Rectangle2D;
import java.awt.image.BufferedImage;
import java.awt.image.DataBufferInt;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.IntBinaryOperator;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Draws a pair of frames for a report. */
public final class Snapshots {
  private static final int SIDE_PIXELS = 480;
  private static final int BACKDROP = 0x16181d;
  private static final List<String> RUNS = List.of("baseline", "candidate");
  private static final List<Color> RUN_COLOURS = List.of(new Color(0x4da3ff), new Color(0xff9f1c));
  private static final String COLOUR_KEY = "baseline blue, candidate orange";

  public record Shown(Decoding decoding, byte[] data) {
    MessageFields members() {
      return new MessageFields(decoding.decode(MemorySegment.ofArray(data)).fields());
    }
  }

  private Snapshots() {}

  /**
   * None where the frames show nothing, or cannot be drawn; their fields and bytes still tell why.
   *
   * @param backdrop the image that detections are about
   */
  public static List<Snapshot> of(
      @Nullable Shown recorded, @Nullable Shown replayed, Supplier<Optional<Shown>> backdrop) {
    SortedMap<Integer, Shown> runs = new TreeMap<>();
    Optional.ofNullable(recorded).ifPresent(shown -> runs.put(0, shown));
    Optional.ofNullable(replayed).ifPresent(shown -> runs.put(1, shown));
    try {
      return switch (runs.isEmpty()
          ? Meaning.NONE
          : Meaning.of(runs.values().iterator().next().decoding())) {
        case RAW_IMAGE, COMPRESSED_IMAGE -> images(each(runs, Snapshots::raster));
        case DETECTIONS ->
            List.of(
                boxes(
                    each(runs, shown -> Box.read(shown.members())),
                    backdrop.get().map(Snapshots::raster).orElse(null)));
        case SCAN -> List.of(fromAbove(each(runs, shown -> Points.ofScan(shown.members()).dots())));
        case CLOUD ->
            List.of(fromAbove(each(runs, shown -> Points.ofCloud(shown.members()).dots())));
        default -> List.of();
      };
    } catch (UnreadableException | DecodeException notAPicture) {
      return List.of();
    }
  }

  /**
   * The image that the detections were made from. If the recording does not say, the latest image
   * of the likeliest camera that is not later than the detections.
   */
  public static Optional<Shown> imageUnder(Recording recording, Divergence detections) {
    Decoders decoders = Decoders.of(recording, TypeCatalog.builtIn());
    Cameras cameras = Cameras.of(recording, decoders);
    return locateImage(recording, cameras, detections)
        .filter(locator -> locator != Frame.NOT_STORED)
        .map(recording::frameAt)
        .map(frame -> new Shown(decoders.forChannel(frame.channel()), frame.bytes()));
  }

  private static Optional<Long> locateImage(
      Recording recording, Cameras cameras, Divergence detections) {
    String topic = detections.topic();
    FrameRef recorded = detections.baseline();
    if (recorded != null && cameras.isFedByCamera(topic)) {
      try (FrameIndex index = FrameIndex.of(recording, new RunControl(_ -> {}, _ -> {}))) {
        SourceImages reads = new SourceImages(index, cameras);
        Optional<SourceImages.Place> read = reads.imageOf(topic, Math.toIntExact(recorded.index()));
        if (read.isPresent() || reads.isKnownFor(topic)) {
          return read.map(
              image ->
                  requireNonNull(index.topics().get(image.topic())).locator(image.frameIndex()));
        }
      }
    }
    return cameras.imagesFor(topic).stream()
        .findFirst()
        .map(camera -> latest(recording, camera, detections.frame().timeNs()));
  }

  private static long latest(Recording recording, String camera, long timeNs) {
    long locator = Frame.NOT_STORED;
    try (FrameCursor frames =
        recording.read(FrameOrder.LOG_TIME, channel -> channel.topic().equals(camera))) {
      for (Frame frame = frames.next();
          frame != null && frame.logTimeNs() <= timeNs;
          frame = frames.next()) {
        locator = frame.locator();
      }
    }
    return locator;
  }

  private static <T> SortedMap<Integer, T> each(
      SortedMap<Integer, Shown> runs, Function<Shown, T> read) {
    SortedMap<Integer, T> results = new TreeMap<>();
    runs.forEach((run, shown) -> results.put(run, read.apply(shown)));
    return results;
  }

  private static Raster raster(Shown shown) {
    return Raster.read(shown.members());
  }

  private static List<Snapshot> images(SortedMap<Integer, Raster> rasters) {
    Function<Raster, IntBinaryOperator> palette = Raster.palette(rasters.values());
    List<Snapshot> pictures = new ArrayList<>();
    rasters.forEach(
        (run, raster) ->
            pictures.add(
                Snapshot.of(
                    RUNS.get(run) + ", " + raster.describe(),
                    scaled(raster, palette.apply(raster)))));
    Raster recorded = rasters.get(0);
    Raster replayed = rasters.get(1);
    if (recorded != null && replayed != null && recorded.liesOver(replayed)) {
      PixelDifference difference =
          PixelDifference.of(
              recorded,
              replayed,
              Math.ceilDiv(Math.max(recorded.width(), recorded.height()), SIDE_PIXELS));
      pictures.add(Snapshot.of(difference.summary(), scaled(recorded, difference::colour)));
    }
    return pictures;
  }

  private static double scale(double width, double height) {
    return SIDE_PIXELS / Math.max(width, height);
  }

  private static BufferedImage blank(double width, double height) {
    double scale = scale(width, height);
    BufferedImage image =
        new BufferedImage(
            Math.max(1, (int) (width * scale)),
            Math.max(1, (int) (height * scale)),
            BufferedImage.TYPE_INT_RGB);
    Arrays.fill(((DataBufferInt) image.getRaster().getDataBuffer()).getData(), BACKDROP);
    return image;
  }

  private static BufferedImage scaled(Raster raster, IntBinaryOperator colours) {
    BufferedImage image = blank(raster.width(), raster.height());
    for (int y = 0; y < image.getHeight(); y++) {
      for (int x = 0; x < image.getWidth(); x++) {
        image.setRGB(
            x,
            y,
            colours.applyAsInt(
                x * raster.width() / image.getWidth(), y * raster.height() / image.getHeight()));
      }
    }
    return image;
  }

  private static Snapshot boxes(SortedMap<Integer, List<Box>> boxes, @Nullable Raster under) {
    List<Box> all = boxes.values().stream().flatMap(List::stream).filter(Box::isFinite).toList();
    double width =
        under != null
            ? under.width()
            : all.stream().mapToDouble(box -> box.centreX() + box.width()).reduce(1, Math::max);
    double height =
        under != null
            ? under.height()
            : all.stream().mapToDouble(box -> box.centreY() + box.height()).reduce(1, Math::max);
    BufferedImage image =
        under == null
            ? blank(width, height)
            : scaled(under, Raster.palette(List.of(under)).apply(under));
    Graphics2D pen = image.createGraphics();
    pen.setStroke(new BasicStroke(2));
    boxes.forEach(
        (run, ofRun) -> {
          pen.setColor(RUN_COLOURS.get(run));
          for (Box box : ofRun.stream().filter(Box::isFinite).toList()) {
            AffineTransform placed =
                AffineTransform.getScaleInstance(scale(width, height), scale(width, height));
            placed.translate(box.centreX(), box.centreY());
            placed.rotate(box.angleRadians());
            pen.draw(
                placed.createTransformedShape(
                    new Rectangle2D.Double(
                        -box.width() / 2, -box.height() / 2, box.width(), box.height())));
          }
        });
    pen.dispose();
    return Snapshot.of(
        "boxes" + (under == null ? "" : " over the baseline's image") + ": " + COLOUR_KEY, image);
  }

  private static Snapshot fromAbove(SortedMap<Integer, Dots> runs) {
    double reachMetres =
        Math.ceil(
            runs.values().stream()
                .flatMap(dots -> IntStream.range(0, dots.size()).mapToObj(dots::get))
                .mapToDouble(point -> Math.max(Math.abs(point.x()), Math.abs(point.y())))
                .reduce(1, Math::max));
    double centre = SIDE_PIXELS / 2.0 + 0.5;
    Rasterizer raster = new Rasterizer(SIDE_PIXELS, SIDE_PIXELS, 1);
    raster.clear(new Camera(Vector.ZERO, 0, 0, 2 * reachMetres / SIDE_PIXELS), BACKDROP);
    raster.flatLine(centre, 0, centre, SIDE_PIXELS, 1, Color.DARK_GRAY.getRGB());
    raster.flatLine(0, centre, SIDE_PIXELS, centre, 1, Color.DARK_GRAY.getRGB());
    // The baseline's dots are the larger, so that they show around equal ones of the candidate.
    runs.forEach(
        (run, dots) ->
            raster.dots(
                dots, Pose.IDENTITY, 4 - 2 * run, new int[] {RUN_COLOURS.get(run).getRGB()}, null));
    BufferedImage image = blank(1, 1);
    image.setRGB(0, 0, SIDE_PIXELS, SIDE_PIXELS, raster.pixels(), 0, SIDE_PIXELS);
    return Snapshot.of(
        "from above, forward up, "
            + Decimals.compact(reachMetres)
            + " m to each edge: "
            + COLOUR_KEY,
        image);
  }
}
