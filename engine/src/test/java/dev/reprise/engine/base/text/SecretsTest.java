package dev.reprise.engine.base.text;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.AlphaChars;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SecretsTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "api_token",
        "apiKey",
        "APIKEY",
        "AWS_SECRET_ACCESS_KEY",
        "ntrip.password",
        "db_pass",
        "wifi-psk",
        "credentials.user",
        "authToken2",
        "slack_webhook_url",
        "key"
      })
  void aSecretNameHidesItsValue(String name) {
    assertThat(Secrets.maskValue(name, "abc")).isEqualTo("***");
    assertThat(Secrets.maskWritten("with " + name + "=abc now"))
        .isEqualTo("with " + name + "=*** now");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "low_pass",
        "keyframe_distance",
        "key_frame",
        "max_tokens",
        "token_file",
        "author",
        "passthrough",
        "sort_key",
        "sigma",
        "compass",
        "auth.timeout"
      })
  void anEverydayNameDoesNot(String name) {
    assertThat(Secrets.maskValue(name, 0.5)).isEqualTo("0.5");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          rtsp://admin:p@ss@cam.example/1         | rtsp://admin:***@cam.example/1
          https://abc123@git.example/a@b          | https://***@git.example/a@b
          wss://a.example:80/?id=1&token=abc&x=2  | wss://a.example:80/?id=1&token=***&x=2
          {"db": {"password": "a b", "port": 1}}  | {"db": {"password": "***", "port": 1}}
          {'api_key': 'abc'}                      | {'api_key': '***'}
          Authorization: Bearer abc.def           | Authorization: Bearer ***
          run --token abc --rate 5                | run --token *** --rate 5
          use_auth: true                          | use_auth: true
          a=1 b: 2 "secret" = abc c=3             | a=1 b: 2 "secret" = *** c=3
          -- --rate 5 --db.pass abc               | -- --rate 5 --db.pass ***
          cam:auth:=abc                           | cam:auth:=***
          ?id=1&sig=abc                           | ?id=1&sig=***
          caught sig: 11                          | caught sig: 11
          auth failed, sig: abc                   | auth failed, sig: ***
          KeyError: 'speed'                       | KeyError: 'speed'
          at Token.next(Token.java:12)            | at Token.next(Token.java:12)
          """)
  void whatIsWrittenAsASecretIsMasked(String text, String masked) {
    assertThat(Secrets.maskWritten(text)).isEqualTo(masked);
  }

  @Test
  void aCommandKeepsItsWords() {
    assertThat(
            Secrets.maskWords(
                List.of(
                    "--password", "a b", "--token=c", "-p", "cam:auth.pin:=d e", "-p", "gain:=2")))
        .containsExactly(
            "--password", "***", "--token=***", "-p", "cam:auth.pin:=***", "-p", "gain:=2");
  }

  @Test
  void knownValuesAreMaskedWhereverTheyStand() {
    Secrets secrets =
        Secrets.of(
            List.of(
                Map.of("node", Map.of("credentials", Map.of("pin", 4711), "frame", "base_link")),
                Map.of("private_key", "first line\nsecond line", "url", "ws://me:letmein@robot"),
                List.of("--token", "opensesame", "-p", "api_key:=abcd")));
    assertThat(secrets.mask("4711 147110 base_link second line letmein xopensesame abcd"))
        .isEqualTo("*** 147110 base_link *** *** x*** ***");
  }

  @Property(seed = "14", tries = 200)
  void noKnownValueSurvives(
      @ForAll @AlphaChars @StringLength(min = 8, max = 40) String secret,
      @ForAll String before,
      @ForAll String after) {
    assertThat(Secrets.of(List.of(Map.of("token", secret))).mask(before + secret + after))
        .doesNotContain(secret);
  }
}
