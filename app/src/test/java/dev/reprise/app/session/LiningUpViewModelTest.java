package dev.reprise.app.session;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.EnumMap;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LiningUpViewModelTest extends SessionFixture {
  private final LiningUpViewModel model = session.liningUp();

  @BeforeEach
  void compare() throws Exception {
    session.opener().open(differingPair());
    settle();
  }

  @Test
  void setsEveryFlagOfTheCommandLineAndShowsItAgain() throws Exception {
    Map<PairingOption, String> typed = new EnumMap<>(PairingOption.class);
    typed.put(PairingOption.PAIR_BY, "STAMP");
    typed.put(PairingOption.ALIGN_ON, "/a");
    typed.put(PairingOption.OFFSET, "-0.25");
    typed.put(PairingOption.WINDOW, "2");
    typed.put(PairingOption.OVERLAP_ONLY, "true");
    typed.put(PairingOption.ALLOW_UNPAIRED, "5");
    typed.put(PairingOption.TOPICS, "/a, /b*");
    typed.put(PairingOption.EXCLUDE, "/c");
    typed.put(PairingOption.MAP, "/b=/d");
    typed.put(PairingOption.MATCH_BY, "objects=id");
    typed.put(PairingOption.STRICT_BYTES, "true");
    typed.forEach(model::set);
    settle();

    assertThat(flags())
        .isEqualTo(
            "--topics /a --topics /b* --exclude /c --map /b=/d --pair-by stamp --window 2"
                + " --offset=-0.25 --align-on /a --overlap-only --allow-unpaired 5% --match-by"
                + " objects=id --strict-bytes");
    assertThat(PairingOption.values())
        .allSatisfy(option -> assertThat(model.text(option)).isEqualTo(typed.get(option)));
    model.reset();
    assertThat(flags()).isEmpty();
  }

  @Test
  void anOffsetPairsByTimeAndPairingByPositionDropsIt() throws Exception {
    model.set(PairingOption.OFFSET, " 0.05 s");
    settle();
    assertThat(flags()).isEqualTo("--pair-by time --offset=0.05");
    assertThat(session.inspection().candidate().toBaselineClockNs()).isEqualTo(50_000_000);

    model.set(PairingOption.PAIR_BY, "POSITION");
    assertThat(flags()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "OFFSET|0,5",
        "OFFSET|99999999999",
        "WINDOW|-1",
        "ALLOW_UNPAIRED|101",
        "MAP|/a",
        "MATCH_BY|=id"
      })
  void textThatIsNoValueChangesNothing(PairingOption option, String typed) {
    model.set(option, typed);

    assertThat(model.problemProperty().get()).isNotEmpty();
    assertThat(flags()).isEmpty();
    assertThat(badge()).isEqualTo(DIVERGED);
  }

  @Test
  void aDragAddsToTheOffsetAndIsJudgedWhenItEnds() throws Exception {
    model.set(PairingOption.OFFSET, "0.01");
    settle();
    model.dragBy(5_000_000);
    model.dragBy(20_000_000);
    assertThat(session.inspection().candidate().toBaselineClockNs()).isEqualTo(30_000_000);
    assertThat(session.inspection().verdict()).isNull();

    model.dropAt(20_000_000);
    settle();
    assertThat(flags()).isEqualTo("--pair-by time --offset=0.03");
    assertThat(badge()).isEqualTo(DIVERGED);
  }

  @Test
  void theComparisonThatARefusalLeavesOnScreenCannotPass() throws Exception {
    model.set(PairingOption.ALIGN_ON, "/absent");
    settle();
    assertThat(session.inspection().verdict()).isNotNull();
    assertThat(notice()).contains("last run that finished");

    session.tolerances().typeYaml(rules(1));
    settle();
    assertThat(badge()).isEqualTo("REFUSED · exit 2");
    assertThat(session.exports().canSaveReport()).isFalse();
  }

  private String flags() {
    return String.join(" ", model.requestProperty().get().flags());
  }
}
