package dev.reprise.views.bytes;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reprise.engine.compare.pair.Side;
import dev.reprise.engine.recording.index.IndexedRecording;
import dev.reprise.views.frame.Compared;
import dev.reprise.views.frame.FrameViewModel;
import dev.reprise.views.model.FrameLocation;
import dev.reprise.views.model.Runs;
import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class BytesViewModelTest {
  @RegisterExtension final Runs runs = new Runs();
  private final Compared compared = new Compared(runs);
  private final FrameViewModel frames = compared.frames;
  private final BytesViewModel bytes = new BytesViewModel(frames);

  @ParameterizedTest
  @EnumSource(Side.class)
  void walksTheDifferencesOfUnequalFramesWithoutASchema(Side longer) throws IOException {
    IndexedRecording three = compared.run("raw", null, new byte[] {1, 2, 3});
    IndexedRecording five = compared.run("raw", null, new byte[] {1, 9, 3, 0, 0});
    compared.show(longer == Side.BASELINE ? five : three, longer == Side.BASELINE ? three : five);
    assertThat(frames.location().frameOffset()).isEqualTo(1);
    bytes.nextDifference();
    assertThat(frames.location()).isEqualTo(new FrameLocation("", longer, 3));
    bytes.nextDifference();
    bytes.nextDifference();
    assertThat(frames.location().frameOffset()).isEqualTo(4);
    assertThat(bytes.messageProperty().get()).isEqualTo("No later byte differs.");
    bytes.previousDifference();
    bytes.previousDifference();
    assertThat(frames.location().frameOffset()).isEqualTo(1);
    assertThat(bytes.copy(longer)).contains("01 09 03 00 00");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "' 16 '|16|''",
        "0x1F|31|''",
        "010|10|''",
        "1,024|1024|''",
        "2000|-1|The last byte is 1999.",
        "99999999999999999999|-1|The last byte is 1999.",
        "-1|-1|Type an offset such as 64 or 0x40."
      })
  void goesToAnOffset(String typed, int frameOffset, String message) throws IOException {
    compared.inspection.showBaseline(compared.run("raw", null, new byte[2000]));
    assertThat(bytes.goTo(typed)).isEqualTo(frameOffset >= 0);
    assertThat(frames.location().frameOffset()).isEqualTo(frameOffset);
    assertThat(bytes.messageProperty().get()).isEqualTo(message);
  }

  @Test
  void joinsJsonTextToItsFields() throws IOException {
    compared.show(
        compared.json("{\"a\":1,\"b\":[10,20]}"), compared.json("{\"a\":1,\"b\":[10,25]}"));
    assertThat(frames.location()).isEqualTo(new FrameLocation("b[1]", Side.BASELINE, 16));
    assertThat(bytes.copy(Side.CANDIDATE)).contains("32 35");
    bytes.goTo("5");
    assertThat(frames.location().path()).isEqualTo("a");
  }
}
