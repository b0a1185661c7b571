package dev.reprise.engine.meaning;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reprise.mcap.schema.FieldType;
import dev.reprise.mcap.schema.MessageType;
import dev.reprise.mcap.schema.Primitive;
import dev.reprise.mcap.schema.TypeCatalog;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MeaningTest {
  private static Meaning meaning(String type) {
    return Meaning.of(TypeCatalog.builtIn().resolve(type));
  }

  @ParameterizedTest
  @CsvSource({
    "builtin_interfaces/Time, TIME",
    "builtin_interfaces/Duration, TIME",
    "geometry_msgs/Quaternion, QUATERNION",
    "geometry_msgs/Point, POINT",
    "geometry_msgs/Vector3, POINT",
    "geometry_msgs/Pose2D, POSE_2D",
    "geometry_msgs/Pose, POSE",
    "geometry_msgs/Transform, TRANSFORM",
    "tf2_msgs/TFMessage, TRANSFORMS",
    "nav_msgs/Path, PATH",
    "geometry_msgs/PoseArray, PATH",
    "sensor_msgs/JointState, JOINT_STATE",
    "sensor_msgs/Image, RAW_IMAGE",
    "sensor_msgs/CompressedImage, COMPRESSED_IMAGE",
    "sensor_msgs/LaserScan, SCAN",
    "sensor_msgs/PointCloud2, CLOUD",
    "nav_msgs/OccupancyGrid, GRID",
    "geometry_msgs/PoseStamped, NONE",
    "geometry_msgs/Twist, NONE",
    "std_msgs/Header, NONE",
    "std_msgs/ColorRGBA, NONE"
  })
  void knowsTheStandardTypes(String type, Meaning expected) {
    assertThat(meaning(type)).isEqualTo(expected);
  }

  @Test
  void knowsAUsersTypeOfTheSameShape() {
    FieldType number = new FieldType.Scalar(Primitive.FLOAT32);
    List<MessageType.Field> fields =
        Stream.of("w", "x", "y", "z").map(name -> new MessageType.Field(name, number)).toList();
    assertThat(Meaning.of(new MessageType("mine/Attitude", fields, List.of())))
        .isEqualTo(Meaning.QUATERNION);
  }

  @ParameterizedTest
  @CsvSource({
    "stamp_ns, 9",
    "timeUs, 6",
    "utime, 6",
    "latency_ms, 3",
    "age_s, 0",
    "elapsed_seconds, 0",
    "timestamp, -1",
    "items, -1"
  })
  void takesAnIntegersUnitFromItsName(String name, int digits) {
    assertThat(Times.unitDigits(name, Primitive.INT64).orElse(-1)).isEqualTo(digits);
  }

  @Property(tries = 200, seed = "18")
  void aPoseAndItsInverseCancel(@ForAll long seed) {
    Random random = new Random(seed);
    Pose pose =
        new Pose(
            new Vector(random.nextGaussian(), random.nextGaussian(), random.nextGaussian()),
            new Quaternion(
                random.nextGaussian(),
                random.nextGaussian(),
                random.nextGaussian(),
                random.nextGaussian()));
    Pose none = pose.inverse().times(pose);
    assertThat(none.position().length()).isLessThan(1e-12);
    assertThat(none.orientation().radiansTo(Quaternion.IDENTITY)).isLessThan(1e-12);
  }
}
