package dev.reprise.engine.candidate.cerulion;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.reprise.engine.base.RepriseException;
import dev.reprise.engine.base.RunControl;
import dev.reprise.engine.base.files.Json;
import dev.reprise.engine.base.files.OutputFiles;
import dev.reprise.engine.base.files.ScratchFolder;
import dev.reprise.engine.base.text.Seconds;
import dev.reprise.engine.candidate.graph.ResimRequest;
import dev.reprise.engine.runtime.link.RunPlan;
import dev.reprise.engine.workspace.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Turns a request into one call of {@code cerulion}, and gathers the files that it leaves. */
final class Invocation {
  private static final String RECORD_OUT = "--record-out";

  private final String searchPath;
  private final RunControl control;

  /**
   * @param searchPath as PATH spells it
   */
  Invocation(String searchPath, RunControl control) {
    this.searchPath = searchPath;
    this.control = control;
  }

  CerulionRun run(
      ResimRequest request, boolean verify, @Nullable Path toleranceFile, boolean strictState) {
    try {
      requireKnownOptions(request);
      Program program = Program.find(searchPath, Workspace.resolve(request.workspace()), control);
      List<String> arguments =
          new ArrayList<>(List.of("bag", "play", absolute(request.recording()), "--resim", "all"));
      if (request.durationNs() != RunPlan.UNLIMITED) {
        arguments.addAll(List.of("--duration", Seconds.text(request.durationNs())));
      }
      if (strictState) {
        arguments.add("--strict-state");
      }
      if (verify && toleranceFile != null) {
        arguments.addAll(List.of("--tolerance", absolute(toleranceFile)));
      }
      return call(program, arguments, verify, recordOut(program, request.recordOut()));
    } catch (IOException failure) {
      return refusal(RepriseException.cannot("run cerulion", failure));
    } catch (RepriseException refused) {
      return refusal(refused);
    }
  }

  private CerulionRun call(
      Program program, List<String> arguments, boolean verify, @Nullable Path recordOut)
      throws IOException {
    // A folder of its own, so that no earlier report can be taken for this run's.
    ScratchFolder folder = ScratchFolder.create("reprise");
    Path reportFile = folder.path().resolve("report.json");
    if (verify) {
      arguments.addAll(List.of("--verify", "--report", absolute(reportFile)));
    }
    if (recordOut != null) {
      arguments.addAll(List.of(RECORD_OUT, absolute(recordOut)));
    }
    boolean endedByItself = false;
    try (folder) {
      ErrorTail lastWords = new ErrorTail();
      int status = program.call(arguments, lastWords.andThen(control::log));
      ObjectNode report =
          Files.isRegularFile(reportFile)
              ? Json.parseObject(Files.readAllBytes(reportFile)).orElse(null)
              : null;
      Answer answer = new Answer(status, report, lastWords.text());
      endedByItself = answer.knownCode().isPresent();
      return answer.result(
          verify, endedByItself && recordOut != null && Files.isRegularFile(recordOut));
    } finally {

      if (!endedByItself && recordOut != null) {
        Files.deleteIfExists(recordOut);
      }
    }
  }

  /** The wanted path, if this version can write it. */
  private @Nullable Path recordOut(Program program, @Nullable Path wanted) throws IOException {
    if (wanted == null) {
      return null;
    }
    OutputFiles.requireAbsent(wanted);
    if (!program.helpLists(RECORD_OUT)) {
      control.log(
          "NOTE: this cerulion has no " + RECORD_OUT + ", so the replayed frames are not kept");
      return null;
    }
    OutputFiles.createParent(wanted);
    return wanted;
  }

  private static void requireKnownOptions(ResimRequest request) {
    if (!request.nodes().isEmpty()) {
      throw RepriseException.refused(
          "this workspace's nodes are Rust, and cerulion re-executes all of them or none. Use"
              + " --resim all");
    }
    if (request.nodeTimeoutNs() != RunPlan.DEFAULT_NODE_TIMEOUT_NS) {
      throw RepriseException.refused(
          "this workspace's nodes are Rust, and cerulion has no time limit for a node. Leave out"
              + " --node-timeout");
    }
  }

  private static CerulionRun refusal(RepriseException reason) {
    return new CerulionRun(reason.exitCode(), reason.getMessage(), null, false);
  }

  /** The program runs in the workspace, not where the user is. */
  private static String absolute(Path file) {
    return file.toAbsolutePath().toString();
  }
}
