package dev.reprise.app.session;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reprise.engine.candidate.recording.DiffRequest;
import org.junit.jupiter.api.Test;

class CheckViewModelTest extends SessionFixture {
  @Test
  void aReplayNeedsAWorkspaceAndADiffDoesNot() throws Exception {
    DiffRequest pair = differingPair();
    session.opener().open(pair.baseline());
    settle();
    session.checks().run();
    assertThat(badge()).isEqualTo("NO WORKSPACE");

    session.opener().compare(pair);
    settle();
    assertThat(badge()).isEqualTo(DIVERGED);
    assertThat(session.inspection().selection().event().fails()).isTrue();
  }

  @Test
  void aCancelledRunLeavesNoVerdict() throws Exception {
    session.opener().open(differingPair());
    settle();
    session.checks().run();
    session.checks().cancel();
    settle();

    assertThat(badge()).isEqualTo("CANCELLED");
    assertThat(session.checks().showsEarlierRun()).isTrue();
    assertThat(session.exports().canSaveReport()).isFalse();
  }

  @Test
  void aPassUnderUnsavedRulesSaysSo() throws Exception {
    session.opener().open(differingPair());
    settle();
    session.tolerances().typeYaml(rules(1));
    settle();

    assertThat(badge()).isEqualTo(PASS + " · unsaved rules");
  }

  @Test
  void checksNoDeterminismWhileARunLasts() throws Exception {
    session.opener().open(differingPair());
    settle();
    session.checks().run();
    session.checks().checkDeterminism();
    assertThat(notice()).startsWith("Wait for the run");

    settle();
    assertThat(badge()).isEqualTo(DIVERGED);
  }
}
