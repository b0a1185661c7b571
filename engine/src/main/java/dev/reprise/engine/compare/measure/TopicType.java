package dev.reprise.engine.compare.measure;

import dev.reprise.engine.compare.verdict.FieldNames;
import dev.reprise.engine.recording.trace.Reserved;
import dev.reprise.engine.recording.trace.RunManifest;
import dev.reprise.mcap.container.Channel;
import dev.reprise.mcap.container.Recording;
import dev.reprise.mcap.encoding.Decoders;
import dev.reprise.mcap.encoding.Decoding;
import dev.reprise.mcap.encoding.value.DecodedFrame;
import dev.reprise.mcap.schema.FieldType;
import dev.reprise.mcap.schema.MessageType;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a tolerance file may name in one topic.
 *
 * @param trees one for each distinct type that the topic has in either run; none if it has no
 *     fields
 * @param withoutFields why it has none, or empty
 * @param input whether it is an outside input, which a resim feeds and does not compare
 * @param observed what its frames hold, where the trees leave that open and the frames were read
 */
public record TopicType(
    List<FieldTree> trees, String withoutFields, boolean input, @Nullable ObservedFields observed) {

  public TopicType(List<FieldTree> trees, String withoutFields, boolean input) {
    this(trees, withoutFields, input, null);
  }

  public TopicType with(@Nullable ObservedFields fields) {
    return new TopicType(trees, withoutFields, input, fields);
  }

  public static TopicType of(List<Decoding> decodings, boolean input) {
    List<FieldTree> trees =
        decodings.stream()
            .flatMap(decoding -> Stream.ofNullable(decoding.decoder()))
            .distinct()
            .map(FieldTree::of)
            .toList();
    return new TopicType(
        trees,
        trees.isEmpty()
            ? decodings.stream().map(Decoding::problem).findFirst().orElse("no schema")
            : "",
        input);
  }

  /** A recording's own topics. In one that Reprise made, those that no node wrote are inputs. */
  public static Map<String, TopicType> ofRecording(Recording recording, Decoders decoders) {
    List<String> inputs =
        RunManifest.read(recording)
            .map(manifest -> manifest.graph().outsideTopics())
            .orElse(List.of());
    Map<String, TopicType> topics = new TreeMap<>();
    inputs.forEach(topic -> topics.put(topic, of(List.of(), true)));
    ObservedFields.Survey survey = new ObservedFields.Survey();
    survey.read(
        recording,
        decoders,
        channel ->
            Reserved.isReserved(channel) || inputs.contains(channel.topic())
                ? null
                : channel.topic(),
        () -> {});
    recording.info().channels().stream()
        .filter(channel -> !Reserved.isReserved(channel))
        .collect(
            Collectors.groupingBy(
                Channel::topic, Collectors.mapping(decoders::forChannel, Collectors.toList())))
        .forEach(
            (topic, decodings) ->
                topics.put(topic, of(decodings, inputs.contains(topic)).with(survey.of(topic))));
    return topics;
  }

  /**
   * Constants whose values differ between the topic's types. Those that name a field's numbers are
   * also a change of schema.
   */
  public List<String> changedConstants() {
    Map<String, Object> values = new HashMap<>();
    List<String> changes = new ArrayList<>();
    for (FieldTree root : trees.size() > 1 ? trees : List.<FieldTree>of()) {
      Set<MessageType> entered = new HashSet<>();
      for (Queue<FieldTree> waiting = new ArrayDeque<>(List.of(root)); !waiting.isEmpty(); ) {
        FieldTree field = waiting.remove();
        if (field.element() instanceof FieldType.Nested nested && entered.add(nested.type())) {
          waiting.addAll(field.children());
          for (MessageType.Constant constant : nested.type().constants()) {
            String name = nested.type().name() + "." + constant.name();
            Object before = values.putIfAbsent(name, constant.value());
            if (before != null && !before.equals(constant.value())) {
              changes.add(
                  "the constant " + name + " changed from " + before + " to " + constant.value());
            }
          }
        }
      }
    }
    return changes;
  }

  /** The declared trees, and the observed one. */
  public List<FieldTree> roots() {
    return Stream.concat(trees.stream(), Stream.ofNullable(observed).map(ObservedFields::root))
        .toList();
  }

  /** As declared, or else as observed. */
  public Optional<FieldTree> find(String field) {
    List<FieldTree> declared = trees.stream().flatMap(tree -> tree.find(field).stream()).toList();
    return declared.stream()
        .filter(found -> !found.isUntyped())
        .findFirst()
        .or(() -> observed(field))
        .or(() -> declared.stream().findFirst());
  }

  public Optional<FieldTree> observed(String field) {
    return observed == null ? Optional.empty() : observed.find(field);
  }

  /** The field that a path in a tolerance file stands for. */
  public String pathOf(String written) {
    return observed == null ? written : observed.pathOf(written);
  }

  /**
   * Whether the schema declares the field. False for names in parentheses, which a decoder makes up
   * for undeclared bytes and parts of the frame header.
   */
  public boolean explains(String field) {
    return FieldNames.names(field).stream().noneMatch(name -> name.startsWith("("))
        || observed(field).isPresent();
  }

  /** Whether a rule on exactly this field has any effect. */
  public boolean takesRule(String field) {
    return find(field).isPresent()
        && (explains(field)
            || FieldNames.names(field).getLast().equals(DecodedFrame.TRAILING_BYTES));
  }
}
