package dev.reprise.app.session;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reprise.engine.candidate.recording.DiffRequest;
import org.junit.jupiter.api.Test;

class WatchViewModelTest extends SessionFixture {
  @Test
  void turnsOffWhenASecondRecordingIsCompared() throws Exception {
    DiffRequest pair = differingPair();
    assertThat(session.watch().unavailableProperty().getValue()).isTrue();
    session.opener().start(new WindowRequest(pair.baseline(), workspace(), false));
    settle();
    assertThat(session.watch().unavailableProperty().getValue()).isFalse();

    session.watch().watchingProperty().set(true);
    session.opener().compare(pair);
    assertThat(session.watch().watchingProperty().get()).isFalse();
    assertThat(session.watch().unavailableProperty().getValue()).isTrue();
  }
}
