package dev.reprise.engine.inspect.picture;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.reprise.engine.base.process.Programs;
import dev.reprise.engine.base.process.TetheredProcess;
import dev.reprise.engine.meaning.Raster;
import dev.reprise.engine.meaning.UnreadableException;
import dev.reprise.engine.meaning.VideoPacket;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class VideoTest {
  private static final int FRAMES = 14;
  private static final String PATH = System.getenv("PATH");
  private static final byte[] H264_KEYFRAME = {0, 0, 1, 0x65, (byte) 0x88, 0, 0};

  @TempDir Path scratch;

  @ParameterizedTest
  @CsvSource({
    "libx264, h264, -x264-params keyint=6:scenecut=0:bframes=2:b-adapt=0",
    "libx265, hevc, -x265-params keyint=6:scenecut=0:bframes=2:b-adapt=0:log-level=none"
  })
  void givesEachPacketItsOwnPictureDespiteBFrames(String encoder, String format, String options)
      throws IOException {
    List<VideoPacket> packets = encode(encoder, format, options);
    assertThat(packets)
        .extracting(VideoPacket::shownAt)
        .isNotEqualTo(LongStream.range(0, FRAMES).boxed().toList());
    Video video = new Video(PATH);
    for (int index : new int[] {8, 9, 5, 6, 2, 3, FRAMES - 1}) {
      assertThat(brightness(video.picture(packets::get, FRAMES, index)))
          .as("packet %d", index)
          .isEqualTo(packets.get(index).shownAt());
    }
  }

  @Test
  void startsAtAKeyframeAndFindsParametersThatWereSentOnce() throws IOException {
    List<VideoPacket> packets = encode("libx264", "h264", "-x264-params keyint=6:bframes=0");
    List<VideoPacket> late = packets.subList(2, FRAMES);
    assertThatThrownBy(() -> new Video(PATH).picture(late::get, late.size(), 1))
        .hasMessageContaining("starts after this frame's keyframe");
    assertThat(brightness(new Video(PATH).picture(late::get, late.size(), 6))).isEqualTo(8);
    VideoPacket second = packets.get(6);
    packets.set(
        6,
        new VideoPacket(
            second.codec(), second.data().asSlice(second.beforePicture().byteSize()), 6));
    assertThat(brightness(new Video(PATH).picture(packets::get, FRAMES, 7))).isEqualTo(7);
    assertThatThrownBy(() -> new Video(PATH).picture(_ -> packet("h264", H264_KEYFRAME, 0), 1, 0))
        .hasMessageContaining("did not give one picture");
  }

  @Test
  void saysHowToGetFfmpegAndWhichCodecsItKnows() {
    assertThatThrownBy(
            () ->
                new Video(scratch.toString()).picture(_ -> packet("h264", H264_KEYFRAME, 0), 1, 0))
        .isInstanceOf(UnreadableException.class)
        .hasMessageContainingAll("H.264", "not on PATH", "apt install ffmpeg");
    assertThatThrownBy(() -> VideoPacket.read(Messages.of("format", "vp9")))
        .hasMessageContaining("Only H.264 and H.265");
    assertThat(packet("hevc;nv12;bgr8;bgr8", H264_KEYFRAME, 0).codec())
        .isEqualTo(VideoPacket.Codec.H265);
  }

  /** Each picture is plain, and its brightness tells its number. */
  private List<VideoPacket> encode(String encoder, String format, String options)
      throws IOException {
    assumeTrue(
        Programs.find("ffmpeg", Path.of("")).isPresent()
            || Boolean.getBoolean("reprise.requireTools"),
        "there is no ffmpeg");
    String command =
        "ffmpeg -v error -f lavfi -i nullsrc=s=64x64,format=yuv420p,geq=16+15*N:128:128 -frames:v %d -c:v %s %s -map 0 -flags -global_header -f tee [f=%s]stream|[f=framecrc]packets"
            .formatted(FRAMES, encoder, options, format);
    assertThat(
            TetheredProcess.run(new ProcessBuilder(command.split(" ")).directory(scratch.toFile())))
        .isEqualTo(new TetheredProcess.Result(0, ""));
    List<VideoPacket> packets = new ArrayList<>();
    try (InputStream stream = Files.newInputStream(scratch.resolve("stream"))) {
      for (String line : Files.readAllLines(scratch.resolve("packets"))) {
        if (!line.startsWith("#")) {
          String[] cells = line.split(", *", -1);
          packets.add(
              packet(
                  encoder,
                  stream.readNBytes(Integer.parseInt(cells[4])),
                  Long.parseLong(cells[2])));
        }
      }
    }
    return packets;
  }

  private static VideoPacket packet(String encoding, byte[] data, long pts) {
    return VideoPacket.read(Messages.of("encoding", encoding, "pts", pts, "data", data));
  }

  private static long brightness(Raster picture) {
    return Math.round(picture.samples().at(32, 32, 1) * 219 / 255 / 15);
  }
}
