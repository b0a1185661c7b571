package dev.reprise.views.model;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class WordingTest {
  @Test
  void countsHaveTheirNumber() {
    assertThat(Wording.inflected("1 frame(s) of 1,201 more topic(s); f(s)"))
        .isEqualTo("1 frame of 1,201 more topics; f(s)");
  }

  @Test
  void aNumberStaysOnALineWithItsUnit() {
    String text = "0.44 m off at 5.6 s in 2 steps";
    assertThat(Wording.breakable(text).split(" ", -1)).hasSize(7);
    assertThat(Wording.unbroken(Wording.breakable(text))).isEqualTo(text);
  }

  @Test
  void timesAreRelativeAndShort() {
    long originNs = 1_700_000_000_000_000_000L;
    assertThat(Wording.time(originNs + 40_831_234_567L, originNs)).isEqualTo("40.831 s");
    assertThat(Wording.time(originNs + 27_712, originNs)).isEqualTo("0.0000277 s");
    assertThat(Wording.duration(33_333_333)).isEqualTo("33.3 ms");
  }

  @Test
  void aLongNameBreaksBetweenItsPartsAndANumberDoesNot() {
    assertThat(
            Wording.breakable("/lidar_guard/finder/clearance 0.24223602484472040000001")
                .split("\\h", -1))
        .containsExactly("/lidar_guard/", "finder/", "clearance", "0.24223602484472040000001");
  }
}
