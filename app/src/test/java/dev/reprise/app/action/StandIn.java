package dev.reprise.app.action;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.util.List;
import java.util.Map;

/** Scripts in the place of Reprise, for endings that the real one cannot be asked for. */
final class StandIn {
  private StandIn() {}

  static String passing() throws IOException {
    return reporting(0, List.of()) + "exit 0";
  }

  /** Writes a suite's JSON and Markdown reports where the arguments say. */
  static String reporting(int exitCode, List<?> recordings) throws IOException {
    Map<String, Object> details =
        Map.of("exit_code", exitCode, "summary", "The summary.", "recordings", recordings);
    String json =
        new ObjectMapper().writeValueAsString(Map.of("passed", exitCode == 0, "reprise", details));
    return """
    for argument; do
      case $argument in
        --report=*) report=${argument#*=} ;;
        --markdown=*) markdown=${argument#*=} ;;
      esac
    done
    echo 'The Markdown report.' >"$markdown"
    cat >"$report" <<'END'
    %s
    END
    """
        .formatted(json);
  }
}
