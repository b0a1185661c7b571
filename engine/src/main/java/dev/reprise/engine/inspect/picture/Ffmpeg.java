package dev.reprise.engine.inspect.picture;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.reprise.engine.base.process.Programs;
import dev.reprise.engine.base.process.TetheredProcess;
import dev.reprise.engine.base.text.Printable;
import dev.reprise.engine.meaning.Raster;
import dev.reprise.engine.meaning.UnreadableException;
import dev.reprise.engine.meaning.VideoPacket;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.function.ObjIntConsumer;

/** Decodes a video stream with the user's own ffmpeg. */
record Ffmpeg(Path program, VideoPacket.Codec codec) {
  private static final Duration TIMEOUT = Duration.ofSeconds(60);
  private static final int COMPLAINT_CHARACTERS = 200;

  /**
   * @param complaint the first error that ffmpeg printed, or empty
   */
  record Outcome(int pictures, String complaint) {}

  /**
   * @throws UnreadableException if there is none, saying how to get it
   */
  static Ffmpeg find(String searchPath, VideoPacket.Codec codec) {
    return new Ffmpeg(
        Programs.find("ffmpeg", Path.of(""), searchPath)
            .orElseThrow(
                () ->
                    new UnreadableException(
                        "This is "
                            + codec.title()
                            + " video, and showing it takes ffmpeg, which is not on PATH. Install"
                            + " it (sudo apt install ffmpeg, or brew install ffmpeg), and select"
                            + " the frame again.")),
        codec);
  }

  /**
   * Gives the pictures in the order in which they are shown, numbered from the first that is not
   * skipped.
   *
   * @param stream a file in a scratch folder
   */
  Outcome decode(Path stream, int skipped, ObjIntConsumer<Raster> pictures) throws IOException {
    Path errors = stream.resolveSibling("errors");
    // One picture a second, in and out, so that no version of ffmpeg repeats or drops any.
    String filter = "select=gte(n\\," + skipped + "),setpts=N/TB";
    String arguments =
        "-nostdin -v error -max_pixels %d -f %s -i pipe:0 -vf %s -r 1 -pix_fmt rgb24 -c:v ppm -f image2pipe pipe:1"
            .formatted(
                Raster.MAX_PIXELS, codec == VideoPacket.Codec.H264 ? "h264" : "hevc", filter);
    ProcessBuilder command = new ProcessBuilder(program.toString());
    command.command().addAll(List.of(arguments.split(" ")));
    int count = 0;
    try (TetheredProcess child =
        new TetheredProcess(
            command.redirectInput(stream.toFile()).redirectError(errors.toFile()))) {
      Thread.ofVirtual()
          .start(
              () -> {
                if (!child.awaitEnd(TIMEOUT)) {
                  child.kill();
                }
              });
      InputStream output = child.process().getInputStream();
      while (output.read() >= 0) {
        pictures.accept(picture(output), count++);
      }
    }
    try (InputStream printed = Files.newInputStream(errors)) {
      String complaint = new String(printed.readNBytes(COMPLAINT_CHARACTERS), UTF_8);
      return new Outcome(count, Printable.line(complaint.lines().findFirst().orElse("")));
    }
  }

  /**
   * A PPM file after its first byte: the rest of "P6", the width, the height, 255 and the pixels.
   */
  private Raster picture(InputStream output) throws IOException {
    var _ = number(output);
    int width = number(output);
    int height = number(output);
    var _ = number(output);
    Raster.requireReadable(width, height);
    byte[] rgb = new byte[width * height * 3];
    if (output.readNBytes(rgb, 0, rgb.length) < rgb.length) {
      throw new EOFException("it stopped in the middle of a picture");
    }
    Raster.Samples samples = (x, y, channel) -> rgb[(y * width + x) * 3 + channel] & 0xff;
    return new Raster(
        width,
        height,
        codec.title(),
        3,
        255,
        samples,
        (x, y) -> Raster.rgb(samples.at(x, y, 0), samples.at(x, y, 1), samples.at(x, y, 2)));
  }

  private static int number(InputStream output) throws IOException {
    int number = 0;
    for (int digit = output.read(); digit >= '0' && digit <= '9'; digit = output.read()) {
      number = number * 10 + digit - '0';
    }
    return number;
  }
}
