package dev.reprise.mcap.encoding.value;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reprise.mcap.schema.Primitive;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ValuesTest {
  @Test
  void findsTheValueThatHoldsAByteWhereRangesOverlap() {
    Value scattered = new Value.Sequence(List.of(number(0), number(8)), 0, 12);
    Value table = new Value.Struct(List.of("far"), List.of(number(16)), 2, 18);
    Value.Struct root =
        new Value.Struct(
            List.of("table", "repeat", "between"), List.of(table, scattered, number(4)), 0, 20);
    assertThat(IntStream.of(3, 4, 8, 13, 16).mapToObj(offset -> Values.at(root, offset).path()))
        .containsExactly("repeat[0]", "between", "repeat[1]", "table", "table.far");
  }

  private static Value number(int offset) {
    return new Value.Scalar(Primitive.INT32, 0, offset, 4);
  }
}
