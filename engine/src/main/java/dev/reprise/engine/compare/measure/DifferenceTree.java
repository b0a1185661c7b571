package dev.reprise.engine.compare.measure;

import dev.reprise.engine.compare.pair.Side;
import dev.reprise.engine.compare.verdict.FieldDifference;
import dev.reprise.engine.compare.verdict.FieldMark;
import dev.reprise.engine.meaning.PackedField;
import dev.reprise.engine.meaning.PointCloud;
import dev.reprise.mcap.encoding.value.Value;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Every place where two messages differ, found by the same walk as the verdict's differences, which
 * keep only the first place of each field.
 */
public final class DifferenceTree {
  /** One field, element or whole message. Only what differs has a node of its own. */
  public static final class Node {
    public static final Node SAME = new Node(FieldMark.SAME);

    /** By name in a message, by number in an array. */
    private final TreeMap<Object, Node> children = new TreeMap<>();

    private FieldMark mark;

    /** Differing elements that have no node: numbers, and those beyond the shorter array. */
    private final BitSet elements = new BitSet(0);

    private FieldMark ofElements = FieldMark.SAME;

    /**
     * Whether this is a cloud's data. Its children are then the fields of a point, and only one
     * cloud has those without {@link #numbers}.
     */
    private boolean ofPoints;

    /** Of a point field: which of its numbers differ, over all points. */
    private final BitSet numbers = new BitSet(0);

    private int perPoint = 1;

    private Node(FieldMark mark) {
      this.mark = mark;
    }

    /** The worst of all that it holds. */
    public FieldMark mark() {
      return mark;
    }

    public Node member(String name) {
      return children.getOrDefault(name, SAME);
    }

    /** Numbered as {@link ElementPairs} numbers them. */
    public Node element(int pair) {
      if (ofPoints && !elements.get(pair)) {
        return point(pair);
      }
      return elements.get(pair) ? new Node(ofElements) : children.getOrDefault(pair, SAME);
    }

    /** The worst among the elements {@code [from, to)}. */
    public FieldMark mark(int from, int to) {
      return (ofPoints
              ? children.values().stream().filter(field -> field.differsIn(from, to))
              : children.subMap(from, to).values().stream())
          .map(Node::mark)
          .reduce(elements.get(from, to).isEmpty() ? FieldMark.SAME : ofElements, FieldMark::worse);
    }

    private Node point(int index) {
      Node point = new Node(mark(index, index + 1));
      children.forEach(
          (name, field) -> {
            if (field.differsIn(index, index + 1)) {
              Node value = new Node(field.mark);
              value.ofElements = field.mark;
              value.elements.or(
                  field.numbers.get(index * field.perPoint, (index + 1) * field.perPoint));
              point.children.put(name, value);
            }
          });
      return point;
    }

    private boolean differsIn(int fromPoint, int toPoint) {
      return numbers.isEmpty() || !numbers.get(fromPoint * perPoint, toPoint * perPoint).isEmpty();
    }
  }

  /** Sets of offsets in one side's frame. */
  private record Bytes(BitSet keyed, BitSet differing, BitSet tolerated) {
    Bytes() {
      this(new BitSet(), new BitSet(), new BitSet());
    }
  }

  private final Node root = new Node(FieldMark.SAME);
  private final Bytes baselineBytes = new Bytes();
  private final Bytes candidateBytes = new Bytes();

  /**
   * @param marks of a field that is known to differ, by its path without indexes or escapes
   */
  public DifferenceTree(
      Value.Struct baseline,
      Value.Struct candidate,
      ArrayKeys keys,
      Function<String, FieldMark> marks) {
    new ValueDiff(new Builder(marks), null).structs(FieldPaths.root(keys), baseline, candidate);
  }

  public Node root() {
    return root;
  }

  /** Whether the byte is in an array that pairs by key, where offsets do not correspond. */
  public boolean isKeyed(Side side, int frameOffset) {
    return bytes(side).keyed().get(frameOffset);
  }

  /** Whether the byte belongs to a value that differs from its partner. */
  public boolean differsAt(Side side, int frameOffset) {
    return bytes(side).differing().get(frameOffset);
  }

  /** Whether the byte belongs to a value that differs and passes. */
  public boolean toleratesAt(Side side, int frameOffset) {
    return bytes(side).tolerated().get(frameOffset);
  }

  private Bytes bytes(Side side) {
    return side == Side.BASELINE ? baselineBytes : candidateBytes;
  }

  private static void set(BitSet bytes, Value value) {
    bytes.set(value.offset(), value.offset() + value.length());
  }

  private final class Builder implements DifferenceSink {
    private final Function<String, FieldMark> marks;
    private final List<Object> trail = new ArrayList<>();

    Builder(Function<String, FieldMark> marks) {
      this.marks = marks;
    }

    @Override
    public void enter(Object nameOrIndex) {
      trail.add(nameOrIndex);
    }

    @Override
    public void enter(ElementPairs pairs, int pair) {
      trail.add(pair);
    }

    @Override
    public void leave() {
      trail.removeLast();
    }

    @Override
    public void add(
        FieldPaths field,
        FieldDifference.Kind kind,
        boolean numeric,
        @Nullable Value baseline,
        @Nullable Value candidate,
        double delta) {
      FieldMark mark = marks.apply(field.unescapedPath());
      mark(mark);
      if (kind != FieldDifference.Kind.LENGTH) {
        mark(baselineBytes, baseline, mark);
        mark(candidateBytes, candidate, mark);
      }
    }

    @Override
    public void surplus(FieldPaths field, Value baseline, Value candidate) {
      int common = Math.min(Elements.size(baseline), Elements.size(candidate));
      Node node = markElements(field);
      for (Side side : Side.values()) {
        Value array = side == Side.BASELINE ? baseline : candidate;
        node.elements.set(common, Elements.size(array));
        for (int i = common;
            bytes(side).keyed().get(array.offset()) && i < Elements.size(array);
            i++) {
          set(bytes(side).differing(), Elements.get(array, i));
        }
      }
    }

    @Override
    public void packed(
        FieldPaths field, Value.Packed baseline, Value.Packed candidate, int firstUnequal) {
      Node node = markElements(field);
      boolean keyed = isKeyed(Side.BASELINE, baseline.offset());
      for (int i = firstUnequal; i < Math.min(baseline.size(), candidate.size()); i++) {
        if (baseline.bitsAt(i) != candidate.bitsAt(i)) {
          node.elements.set(i);
          if (keyed) {
            set(baselineBytes.differing(), baseline.get(i));
            set(candidateBytes.differing(), candidate.get(i));
          }
        }
      }
      if (node.ofElements == FieldMark.TOLERATED) {
        set(baselineBytes.tolerated(), baseline);
        set(candidateBytes.tolerated(), candidate);
      }
    }

    @Override
    public void points(FieldPaths data, PointCloud baseline, PointCloud candidate) {
      // Base64 text has no rows to mark.
      if (baseline.data().stored() instanceof Value.Packed) {
        Node node = baseline.size() == candidate.size() ? mark(FieldMark.SAME) : markElements(data);
        node.ofPoints = true;
        node.elements.set(
            Math.min(baseline.size(), candidate.size()),
            Math.max(baseline.size(), candidate.size()));
      }
    }

    /** An image is shown as the bytes that it is, so each differing number marks its bytes. */
    @Override
    public void unpacked(
        FieldPaths field,
        PackedField baseline,
        PackedField candidate,
        int firstUnequal,
        double worst) {
      FieldMark mark = marks.apply(field.unescapedPath());
      Node node = mark(mark);
      Node ofPoint =
          node.ofPoints
              ? node.children.computeIfAbsent(baseline.name(), _ -> new Node(mark))
              : null;
      if (ofPoint == null) {
        node.ofElements = node.ofElements.worse(mark);
      } else {
        ofPoint.perPoint = baseline.perElement();
      }
      for (int i = firstUnequal; i < Math.min(baseline.size(), candidate.size()); i++) {
        if (baseline.bitsAt(i) != candidate.bitsAt(i)) {
          if (ofPoint == null) {
            node.elements.set(
                baseline.byteOf(i), baseline.byteOf(i) + baseline.primitive().sizeBytes());
          } else {
            ofPoint.numbers.set(i);
          }
          mark(baselineBytes, baseline.get(i), mark);
          mark(candidateBytes, candidate.get(i), mark);
        }
      }
    }

    @Override
    public void keyed(Value baseline, Value candidate, ElementPairs pairs) {
      set(baselineBytes.keyed(), baseline);
      set(candidateBytes.keyed(), candidate);
    }

    private Node markElements(FieldPaths field) {
      FieldMark mark = marks.apply(field.unescapedPath());
      Node node = mark(mark);
      node.ofElements = mark;
      return node;
    }

    /** Marks each node on the trail, and returns the last. */
    private Node mark(FieldMark mark) {
      Node node = root;
      node.mark = node.mark.worse(mark);
      for (Object step : trail) {
        node = node.children.computeIfAbsent(step, _ -> new Node(mark));
        node.mark = node.mark.worse(mark);
      }
      return node;
    }

    private static void mark(Bytes bytes, @Nullable Value value, FieldMark mark) {
      if (value != null) {
        set(bytes.differing(), value);
        if (mark == FieldMark.TOLERATED) {
          set(bytes.tolerated(), value);
        }
      }
    }
  }
}
