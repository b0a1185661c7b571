package dev.reprise.app.session;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reprise.app.Cli;
import dev.reprise.engine.candidate.recording.DiffRequest;
import dev.reprise.engine.compare.pair.Side;
import dev.reprise.views.model.Lane;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class OpenViewModelTest extends SessionFixture {
  @Test
  void theLastRecordingAskedForIsTheOneShown() throws Exception {
    Path last = recording("last.mcap", 2);
    session.opener().open(recording("first.mcap", 1));
    session.opener().open(last);
    settle();

    assertThat(session.runs().baselinePath()).contains(last);
    assertThat(badge()).isEqualTo("NOT JUDGED");
  }

  @Test
  void openingOneRecordingEndsAComparison() throws Exception {
    DiffRequest pair = differingPair();
    session.opener().open(pair);
    settle();
    assertThat(badge()).isEqualTo(DIVERGED);

    session.opener().open(pair.candidate());
    settle();
    assertThat(session.runs().diffProperty().get()).isNull();
    assertThat(session.inspection().candidate()).isNull();
    assertThat(session.inspection().verdict()).isNull();
  }

  @Test
  void aDeliveryLogKeepsItsThreadLanesWhenComparedWithAnother() throws Exception {
    Path logs = Cli.ROOT.resolve("engine/src/test/resources/dev/reprise/engine/recording/delivery");
    DiffRequest pair =
        DiffRequest.plain(
            logs.resolve("governor-cpp.rdl.mcap"), logs.resolve("governor-cpp-changed.rdl.mcap"));
    session.opener().open(pair.baseline());
    settle();
    session.opener().compare(pair);
    settle();

    assertThat(badge()).isEqualTo(DIVERGED);
    assertThat(session.inspection().lanes())
        .filteredOn(lane -> lane.events(Side.CANDIDATE).size() > 0)
        .extracting(Lane::name)
        .contains("/cmd_vel", "thread 0", "thread 1");
  }

  @Test
  void aMissingFileIsRefusedInTheBanner() throws Exception {
    session.opener().open(folder.resolve("absent.mcap"));
    settle();

    assertThat(badge()).isEqualTo("REFUSED · exit 2");
    assertThat(session.runs().baselinePath()).isEmpty();
  }
}
