package dev.reprise.engine.recording.delivery;

import dev.reprise.engine.workspace.binding.FieldBinding;
import dev.reprise.mcap.encoding.cdr.CdrDecoder;
import dev.reprise.mcap.encoding.cdr.CdrEncoder;
import dev.reprise.mcap.encoding.value.DecodeException;
import dev.reprise.mcap.encoding.value.Decoder;
import dev.reprise.mcap.encoding.value.Encoder;
import dev.reprise.mcap.schema.MessageType;
import dev.reprise.mcap.schema.MsgText;
import java.lang.foreign.MemorySegment;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * One record of a delivery log, as docs/delivery-log.md has it. Each enum is stored as its ordinal
 * plus 1.
 */
public record Event(
    Kind kind,
    int detail,
    int thread,
    int entity,
    long[] running,
    long[] attached,
    long[] ready,
    long[] guards,
    long[] values,
    byte[] info,
    List<String> texts) {
  public static final String TOPIC = "__reprise/deliveries";
  public static final int FORMAT_VERSION = 3;
  public static final int NONE = -1;

  private static final MessageType TYPE =
      MsgText.parse(
          "reprise_msgs/msg/Delivery",
          """
          uint8 kind
          uint8 detail
          uint32 thread
          uint32 entity
          uint32[] running
          uint32[] attached
          uint32[] ready
          uint32[] guards
          int64[] values
          uint8[] info
          string[] texts
          """);
  private static final Decoder DECODER = new CdrDecoder(TYPE);
  private static final Encoder ENCODER = new CdrEncoder(TYPE);

  public enum Kind {
    START,
    FILE,
    NODE,
    ENTITY,
    WAIT,
    TAKE,
    FIRE,
    OUTPUT,
    ANSWER,
    REFUSAL,
    END,
    SLEEP
  }

  /** The detail of a {@link Kind#FILE}, which is stored as its ordinal. */
  public enum FileKind {
    PARAMETERS,
    READ_BY_LAUNCH,
    LAUNCH_SOURCE,
    LAUNCH_COMMAND,
    CODE
  }

  public enum Ending {
    SIGNAL,
    SHUTDOWN,
    INPUT_ENDED,
    SERVED,
    REFUSED,
    STUCK,
    OTHER_PROCESS,
    OTHER_NODE,
    OTHER_CALL,
    NOT_WAITED_ON,
    NEW_INPUT,
    TIMER_DUE,
    TIMER_NOT_DUE,
    OTHER_TYPE,
    OTHER_REQUEST,
    NEW_QUESTION,
    OTHER_SLEEP,
    LATE;

    /** Whether a log that ends so holds a whole run. */
    public boolean isOrderly() {
      return compareTo(SERVED) <= 0;
    }
  }

  /** One with nothing but texts. */
  public static Event of(Kind kind, String... texts) {
    long[] none = {};
    return new Event(
        kind, 0, NONE, NONE, none, none, none, none, none, new byte[0], List.of(texts));
  }

  /** For a script: what an entity of this role is to take. */
  public static Event input(Entity.Role role, String topic, String type) {
    return of(Kind.TAKE, topic, type).withDetail(numberOf(role));
  }

  /** For a launched process: an endpoint that is elsewhere. */
  public static Event port(Entity.Role role, String topic, String type, String node) {
    return of(Kind.ENTITY, topic, type, node).withDetail(numberOf(role));
  }

  /** For a script: what the process is told about a topic from now on. */
  public static Event answer(Question question, String topic, long value) {
    return of(Kind.ANSWER, topic).withDetail(numberOf(question)).withValues(value);
  }

  /**
   * @throws DecodeException if the bytes are no event
   */
  public static Event decode(MemorySegment cdr) {
    Object[] fields = FieldBinding.bind(TYPE, DECODER.decode(cdr).fields());
    return new Event(
        stored(Kind.values(), (int) fields[0]),
        (int) fields[1],
        (int) (long) fields[2],
        (int) (long) fields[3],
        (long[]) fields[4],
        (long[]) fields[5],
        (long[]) fields[6],
        (long[]) fields[7],
        (long[]) fields[8],
        (byte[]) fields[9],
        ((List<?>) fields[10]).stream().map(String.class::cast).toList());
  }

  /**
   * @throws DecodeException for a number that no constant has
   */
  public static <T extends Enum<T>> T stored(T[] constants, long number) {
    if (number < 1 || number > constants.length) {
      throw new DecodeException(
          number
              + " is no known "
              + constants[0].getDeclaringClass().getSimpleName().toLowerCase(Locale.ROOT));
    }
    return constants[(int) number - 1];
  }

  /** As the log stores it, so these enums only ever grow at their ends. */
  @SuppressWarnings("EnumOrdinal")
  public static int numberOf(Enum<?> constant) {
    return constant.ordinal() + 1;
  }

  public byte[] encode() {
    return ENCODER.encode(
        new Object[] {
          numberOf(kind),
          detail,
          Integer.toUnsignedLong(thread),
          Integer.toUnsignedLong(entity),
          running,
          attached,
          ready,
          guards,
          values,
          info,
          texts
        },
        0,
        0);
  }

  public Event withValues(long... others) {
    return new Event(
        kind, detail, thread, entity, running, attached, ready, guards, others, info, texts);
  }

  public Event withInfo(byte[] other) {
    return new Event(
        kind, detail, thread, entity, running, attached, ready, guards, values, other, texts);
  }

  public Event withEntity(int other) {
    return new Event(
        kind, detail, thread, other, running, attached, ready, guards, values, info, texts);
  }

  private Event withDetail(int other) {
    return new Event(
        kind, other, thread, entity, running, attached, ready, guards, values, info, texts);
  }

  public Question question() {
    return stored(Question.values(), detail);
  }

  public boolean answers(Question question) {
    return kind == Kind.ANSWER && question() == question;
  }

  public FileKind fileKind() {
    return stored(FileKind.values(), detail + 1L);
  }

  /** Each text with the value in the same place. */
  public Map<String, Long> valuesByText() {
    Map<String, Long> byText = new LinkedHashMap<>();
    IntStream.range(0, texts.size()).forEach(place -> byText.put(text(place), value(place)));
    return byText;
  }

  public Ending ending() {
    return stored(Ending.values(), detail);
  }

  public long value(int index) {
    if (index >= values.length) {
      throw new DecodeException("it has no value " + index);
    }
    return values[index];
  }

  public String text(int index) {
    if (index >= texts.size()) {
      throw new DecodeException("it has no text " + index);
    }
    return texts.get(index);
  }
}
