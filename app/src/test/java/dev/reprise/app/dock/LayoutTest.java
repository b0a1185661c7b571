package dev.reprise.app.dock;

import static javafx.geometry.Orientation.HORIZONTAL;
import static javafx.geometry.Orientation.VERTICAL;
import static org.assertj.core.api.Assertions.assertThat;

import dev.reprise.app.dock.Layout.Split;
import dev.reprise.app.dock.Layout.Tabs;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import javafx.geometry.Side;
import org.junit.jupiter.api.Test;

class LayoutTest {
  private static final Layout DETAILS =
      new Split(HORIZONTAL, 0.4, tabs("fields", "bytes"), tabs("plot"));
  private static final Layout MIDDLE = new Split(VERTICAL, 0.3, tabs("timeline"), DETAILS);
  private static final Layout USUAL = new Split(HORIZONTAL, 0.2, tabs("topics"), MIDDLE);

  @Test
  void aClosedViewReturnsToItsPlaceWithItsDivider() {
    for (String view : USUAL.views()) {
      assertThat(USUAL.without(view).views()).doesNotContain(view);
      assertThat(USUAL.without(view).with(view, USUAL).withInFront("fields")).isEqualTo(USUAL);
    }
  }

  @Test
  void aViewSplitsOffThenJoinsTheNextPaneAndAloneTakesTheEdge() {
    Layout split = DETAILS.moving("bytes", Side.RIGHT);
    assertThat(split.panes()).containsExactly(tabs("fields"), tabs("bytes"), tabs("plot"));
    assertThat(split.moving("bytes", Side.RIGHT).panes())
        .containsExactly(tabs("fields"), new Tabs(List.of("plot", "bytes"), "bytes"));
    assertThat(USUAL.moving("topics", Side.TOP))
        .isEqualTo(new Split(VERTICAL, 0.3, tabs("topics"), MIDDLE));
  }

  @Test
  void growingMovesTheNearestDividerOfThatOrientation() {
    assertThat(MIDDLE.growing("plot", VERTICAL, 0.05))
        .isEqualTo(new Split(VERTICAL, 0.25, tabs("timeline"), DETAILS));
    assertThat(DETAILS.growing("plot", VERTICAL, 0.05)).isEqualTo(DETAILS);
  }

  @Test
  void noSequenceOfMovesLosesAViewAndEachResultIsReadBackAsItWasSaved() {
    Random random = new Random(19);
    Layout layout = USUAL;
    for (int move = 0; move < 1000; move++) {
      String view = USUAL.views().get(random.nextInt(USUAL.views().size()));
      layout = layout.moving(view, List.of(Side.values()).get(random.nextInt(4)));
      assertThat(layout.views()).containsExactlyInAnyOrderElementsOf(USUAL.views());
      assertThat(layout.without(view).with(view, USUAL).views())
          .containsExactlyInAnyOrderElementsOf(USUAL.views());
      assertThat(read(SavedLayout.write(layout.without(view), USUAL)))
          .isEqualTo(layout.without(view));
    }
  }

  @Test
  void aViewThatIsNewSinceTheLayoutWasSavedGetsItsUsualPlace() {
    Layout older = USUAL.without("plot");
    assertThat(read(SavedLayout.write(older, older))).isEqualTo(USUAL);
  }

  @Test
  void aDamagedLayoutStillShowsEveryViewOnce() {
    String saved = SavedLayout.write(USUAL, USUAL);
    List<String> damaged =
        new ArrayList<>(
            List.of(
                "[]",
                "{\"parts\":7}",
                "{\"parts\":[".repeat(5000),
                saved.replace("plot", "radar"),
                saved.replace("plot", "fields"),
                saved.replace("0.4", "1e999")));
    for (int at = 0; at < saved.length(); at++) {
      damaged.add(saved.substring(0, at));
      damaged.add(saved.substring(0, at) + saved.substring(at + 1));
    }
    for (String text : damaged) {
      assertThat(read(text).views()).as(text).containsExactlyInAnyOrderElementsOf(USUAL.views());
    }
  }

  private static Layout read(String saved) {
    return SavedLayout.read(saved, USUAL.views(), USUAL);
  }

  private static Tabs tabs(String... views) {
    return new Tabs(List.of(views), "");
  }
}
