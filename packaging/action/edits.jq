# Picks the files that decide a verdict out of a pull request's changes, and words them.
include "text";

def is_within($folder): . == $folder or startswith($folder + "/");

# From the output of `git diff --raw -z --no-renames`. The arguments are absolute paths.
def edits($top; $workspace; $recordings; $tolerances):
  split("\u0000") as $parts
  | [range(0; ($parts | length) - 1; 2)
    | $parts[.] as $modes | $parts[. + 1] as $file | "\($top)/\($file)" as $path
    | {$file,
       verb: ({A: "adds", D: "removes"}[$modes[-1:]] // "changes"),
       kind: (
         if ($file | test("\\.(mcap|db3|bag)(\\.zstd?)?(\\.dvc)?$"; "i")) then
           "recording"
         elif ($file | test("tolerance[^/]*\\.ya?ml$"; "i")) or any($tolerances[]; . == $path) then
           "tolerance file"
         elif ($modes | test("^:(\\d+ )?160000"))
           and (($path | is_within($recordings)) or any($recordings, $tolerances[]; is_within($path))) then
           "submodule with recordings or tolerances"
         # A recording may have any name, or be a link. Where the code lies too, that says nothing.
         elif $recordings != "" and ($path | is_within($recordings)) and ($workspace | is_within($recordings) | not) then
           "file among the recordings"
         else empty
         end)}];

def warnings:
  map({file, title: "Reprise: review this \(.kind)",
       message: "This pull request \(.verb) \(.file), so it changes what it is judged against."})
  | at_most(10)[] | annotation("warning");

def section:
  "### This pull request changes what it is judged against",
  "",
  "A pass does not vouch for these edits. Review them as changes of behaviour.",
  "",
  (.[:50][] | "- It \(.verb) the \(.kind) <code>\(.file | markdown)</code>"),
  (select(length > 50) | "- It touches \(length - 50) more");
