package dev.reprise.engine.compare.requirement;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import dev.reprise.engine.base.files.Json;
import dev.reprise.engine.compare.requirement.RequirementResult.Status;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class RequirementMonitorTest {
  private static RequirementResult run(Requirement requirement, double[] gap, double[] v) {
    RequirementMonitor monitor = RequirementMonitor.of(requirement);
    for (int time = 0; time < v.length; time++) {
      monitor.sample(time, Map.of("gap", gap[time], "v", v[time]));
    }
    return monitor.finish(v.length - 1L, List.of("/t"));
  }

  private static Requirement stops(int within) {
    return new Requirement.Response(
        "stops", Condition.parse("gap < 0.5"), Condition.parse("v <= 0.05"), within);
  }

  @Test
  void marginsAreThoseOfRtamt() throws IOException {
    Path file =
        Path.of(System.getProperty("reprise.root"), "../shared/data/meaning/stl/expected.json");
    assumeTrue(Files.exists(file), "the reference margins are absent");
    JsonNode reference = Json.parseObject(Files.readAllBytes(file)).orElseThrow();
    double[] gap =
        reference.at("/signals/gap").valueStream().mapToDouble(JsonNode::asDouble).toArray();
    double[] v = reference.at("/signals/v").valueStream().mapToDouble(JsonNode::asDouble).toArray();
    JsonNode margins = reference.get("robustness");

    assertThat(
            run(new Requirement.Always("limit", Condition.parse("abs(v)<=0.6")), gap, v).margin())
        .isCloseTo(margins.get("always(abs(v) <= 0.6)").get(0).asDouble(), within(1e-9));
    // The deadlines of the first seven seconds lie within the run.
    assertThat(run(stops(3), gap, v).margin())
        .isCloseTo(
            margins.get("always[0,6]((gap < 0.5) -> eventually[0,3](v <= 0.05))").get(0).asDouble(),
            within(1e-9));
    for (int from = 0; from <= 6; from++) {
      assertThat(
              run(
                      stops(3),
                      Arrays.copyOfRange(gap, from, from + 4),
                      Arrays.copyOfRange(v, from, from + 4))
                  .margin())
          .isCloseTo(
              margins.get("(gap < 0.5) -> eventually[0,3](v <= 0.05)").get(from).asDouble(),
              within(1e-9));
    }
  }

  @Test
  void aResponseAgreesWithItsDefinitionOnRandomRuns() {
    Random random = new Random(3);
    for (int round = 0; round < 1000; round++) {
      int deadline = random.nextInt(5);
      double[] gap = random.doubles(random.nextInt(1, 20), 0.3, 1).toArray();
      double[] v = random.doubles(gap.length, 0, 0.1).toArray();
      double[] margins =
          IntStream.range(0, v.length - deadline)
              .mapToDouble(
                  time ->
                      Math.max(
                          gap[time] - 0.5,
                          0.05 - Arrays.stream(v, time, time + deadline + 1).min().orElseThrow()))
              .toArray();
      OptionalInt broken =
          IntStream.range(0, margins.length).filter(time -> margins[time] < 0).findFirst();

      RequirementResult result = run(stops(deadline), gap, v);

      assertThat(result.margin())
          .isEqualTo(Arrays.stream(margins).min().orElse(Double.POSITIVE_INFINITY));
      assertThat(result.status() == Status.BROKEN).isEqualTo(broken.isPresent());
      broken.ifPresent(time -> assertThat(result.atNs()).isEqualTo(time));
    }
  }
}
