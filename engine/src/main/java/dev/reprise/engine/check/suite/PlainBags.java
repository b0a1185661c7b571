package dev.reprise.engine.check.suite;

import static java.util.stream.Collectors.toSet;

import dev.reprise.engine.base.RepriseException;
import dev.reprise.engine.base.RunControl;
import dev.reprise.engine.check.BagRun;
import dev.reprise.engine.check.CheckOptions;
import dev.reprise.engine.check.revision.Base;
import dev.reprise.engine.recording.delivery.DeliveryLog;
import dev.reprise.engine.recording.trace.ReplayGrade;
import dev.reprise.engine.workspace.Workspace;
import dev.reprise.mcap.container.Channel;
import dev.reprise.mcap.container.Recording;
import dev.reprise.mcap.container.RecordingException;
import dev.reprise.mcap.container.open.Recordings;
import dev.reprise.mcap.schema.yaml.YamlException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How a suite judges the bags that are no baselines: by running them at a base revision too.
 *
 * @param chosen what to run on every such bag; empty for each graph that the bag can feed
 */
public record PlainBags(Base base, List<BagRun> chosen) {
  /** A graph that the base has, and its outside topics in each revision that can be read. */
  private record Candidate(String name, List<List<String>> inputs) {
    /** Either revision counts, so that an edit cannot take a graph out of the suite. */
    boolean isFedBy(Set<String> topics) {
      return inputs.stream().anyMatch(wanted -> !wanted.isEmpty() && topics.containsAll(wanted));
    }
  }

  /** With a member for each run of each plain bag. The others stay as they are. */
  List<Member> expand(List<Member> found, CheckOptions options, RunControl control) {
    List<Candidate> graphs =
        chosen.isEmpty() ? graphs(Workspace.resolve(options.workspace()), control) : List.of();
    Set<String> unused = new TreeSet<>(graphs.stream().map(Candidate::name).toList());
    List<Member> members = new ArrayList<>();
    for (Member member : found) {
      Set<String> topics = member.problem() == null ? topicsIfPlain(member.file()) : null;
      if (topics == null) {
        members.add(member);
        continue;
      }
      List<BagRun> runs = new ArrayList<>(chosen);
      graphs.stream()
          .filter(graph -> graph.isFedBy(topics))
          .forEach(
              graph -> {
                runs.add(new BagRun.OfGraph(graph.name(), 0));
                unused.remove(graph.name());
              });
      if (runs.isEmpty()) {
        members.add(
            new Member(
                member.name(),
                member.file(),
                member.sizeBytes(),
                "lacks an input of every graph that "
                    + base.name()
                    + " has, so nothing can run on it. `reprise graph diff NAME --input BAG --base"
                    + " REV` says which"));
      }
      for (BagRun run : runs) {
        String suffix =
            runs.size() > 1 && run instanceof BagRun.OfGraph graph ? " (" + graph.name() + ")" : "";
        members.add(
            new Member(member.name() + suffix, member.file(), member.sizeBytes(), null, run));
      }
    }
    unused.forEach(
        name ->
            control.log(
                "NOTE: no plain bag has the inputs of graph '"
                    + name
                    + "', so it is not compared with the base"));
    return members;
  }

  private List<Candidate> graphs(Workspace today, RunControl control) {
    Workspace then = base.tree().workspace(today);
    List<String> names = then.graphFiles().stream().map(Workspace::stem).distinct().toList();
    today.graphFiles().stream()
        .map(Workspace::stem)
        .filter(name -> !names.contains(name))
        .forEach(
            name ->
                control.log(
                    "NOTE: graph '" + name + "' is new, so it is not compared with the base"));
    List<Candidate> graphs = new ArrayList<>();
    for (String name : names) {
      List<List<String>> inputs =
          Stream.of(then, today)
              .flatMap(workspace -> outsideTopics(workspace, name).stream())
              .toList();
      graphs.add(new Candidate(name, inputs));
    }
    return graphs;
  }

  /** Where only one revision's graph is invalid, running it will say why. */
  private static Optional<List<String>> outsideTopics(Workspace workspace, String name) {
    try {
      return Optional.of(workspace.graph(name).outsideTopics());
    } catch (RepriseException | YamlException missingOrInvalid) {
      return Optional.empty();
    }
  }

  /** Null for a baseline, and for a file whose fault its own check will name. */
  private static @Nullable Set<String> topicsIfPlain(Path file) {
    try (Recording recording = Recordings.open(file)) {
      return ReplayGrade.hasTrace(recording.info())
              || DeliveryLog.is(recording)
              || recording.info().damage() != null
          ? null
          : recording.info().channels().stream().map(Channel::topic).collect(toSet());
    } catch (RecordingException unreadable) {
      return null;
    }
  }
}
