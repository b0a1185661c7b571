<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="reprise" tests="2" failures="0" errors="1" skipped="1">
  <testsuite name="runs/base.mcap" tests="2" failures="0" errors="1" skipped="1">
    <testcase name="verdict" classname="runs/base.mcap"><error message="Not judged: the tolerance file is invalid: t.yaml:2:42: `/percep/detector/detections` has no field `boxs` (did you mean `boxes`?)">Not judged: the tolerance file is invalid: t.yaml:2:42: `/percep/detector/detections` has no field `boxs` (did you mean `boxes`?)
the tolerance file is invalid:
t.yaml:2:42: `/percep/detector/detections` has no field `boxs` (did you mean `boxes`?)</error></testcase>
    <testcase name="schedule" classname="runs/base.mcap"><skipped message="the run was not judged to its end">the run was not judged to its end</skipped></testcase>
  </testsuite>
</testsuites>
