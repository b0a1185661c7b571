# The annotations for a suite's JSON report.
include "text";

# In the report's order, which has causes first. Recordings that blame the same place share one.
def places:
  [.reprise.recordings[]? | select(.report.reprise.exit_code != 0) | .name as $name | .report.reprise
    | if (.sources | length) > 0 then .sources[] | {$name, file: .path, line, message}
      else {$name, message: .summary}
      end]
  | [to_entries[] | .value + {order: .key}]
  | group_by(if .file then [.file, .line] else [.name] end)
  | map((map(.name) | unique | length - 1) as $others
      | {order: .[0].order, file: .[0].file, line: .[0].line,
         title: ("Reprise: \(.[0].name)" + if $others > 0 then " and \($others) more" else "" end),
         message: (.[0].name as $first | map(select(.name == $first).message) | join("\n"))})
  | sort_by(.order);

def overall: {title: "Reprise", message: (.reprise.error // .reprise.summary)};

# The runner takes the tenth error for the step's exit code.
def failures: [overall] + places | at_most(9)[] | annotation("error");

# Each shard has annotated its own places.
def merged_failures: overall | annotation("error");
