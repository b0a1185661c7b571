package dev.reprise.mcap.container.open;

import static dev.reprise.mcap.container.open.Layout.at;
import static dev.reprise.mcap.container.open.Layout.mcap;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.reprise.mcap.container.FrameOrder;
import dev.reprise.mcap.container.Recording;
import dev.reprise.mcap.container.RecordingException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class UnfinishedFolderTest {
  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(strings = {"bag_%s.mcap", "%1$s_bag_2025_01_02-03_04_%1$02d.mcap"})
  void opensThePartsInNumericOrderAndNeverPasses(String naming) throws IOException {
    for (int part = 0; part < 11; part++) {
      Files.write(folder.resolve(naming.formatted(part)), mcap(at(part)));
    }
    Files.write(folder.resolve(naming.formatted(10) + ".zstd"), new byte[0]);
    assertThat(Recordings.looksLikeRecording(folder)).isTrue();
    Reading reading = Reading.of(folder, FrameOrder.FILE);
    assertThat(reading.logTimes()).hasSize(11).isSorted();
    assertThat(reading.failure()).contains("has no metadata.yaml");
  }

  @Test
  void namesBothTheCutAndTheMissingMetadata() throws IOException {
    byte[] whole = mcap(at(1));
    Files.write(folder.resolve("bag_0.mcap"), Arrays.copyOf(whole, whole.length - 9));
    try (Recording recording = Recordings.open(folder)) {
      assertThat(recording.info().damage()).contains("cut short", "has no metadata.yaml");
      assertThat(recording.info().frameCount()).isEqualTo(1);
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "monday.mcap tuesday.mcap",
        "a_0.mcap b_1.mcap",
        "run_1.mcap run_2.mcap",
        "a_0.mcap a_1.db3"
      })
  void refusesUnrelatedRecordingsByName(String spaced) throws IOException {
    String[] names = spaced.split(" ", -1);
    for (String name : names) {
      Files.write(folder.resolve(name), mcap());
    }
    assertThatThrownBy(() -> Recordings.open(folder))
        .isInstanceOf(RecordingException.class)
        .hasMessageContainingAll(names);
  }
}
