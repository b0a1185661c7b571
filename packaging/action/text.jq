# Keeps names and values as text in workflow commands and in Markdown.

# Controls, and the marks that reorder text, would let one name pose as another.
def is_invisible: . < 32 or (. >= 127 and . < 160) or (. >= 8232 and . <= 8238) or (. >= 8294 and . <= 8297);

def command_data:
  explode | map(if is_invisible and . != 10 then 65533 else . end) | implode
  | gsub("%"; "%25") | gsub("\n"; "%0A");

def command_property: tostring | command_data | gsub(":"; "%3A") | gsub(","; "%2C");

# From {title, message} and an optional file and line.
def annotation($level):
  ([{file, line, title} | to_entries[] | select(.value != null) | "\(.key)=\(.value | command_property)"]
    | join(",")) as $properties
  | "::\($level) \($properties)::\(.message | command_data)";

# A character reference is never markup, in Markdown or in the HTML within it.
def markdown:
  explode
  | map(if is_invisible then 65533 else . end | [.] | implode
      | if test("[A-Za-z0-9 ,./-]") or explode[0] > 127 then . else "&#\(explode[0]);" end)
  | join("");

# GitHub silently drops a step's annotations after the tenth of a level, so the last one that fits
# counts the rest.
def at_most($limit):
  if length <= $limit then .
  else .[:$limit - 1] + [{title: "Reprise", message: "\(length - $limit + 1) more are in the job summary or the artifact."}]
  end;
