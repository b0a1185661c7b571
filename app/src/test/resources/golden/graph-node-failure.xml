<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="reprise" tests="4" failures="0" errors="1" skipped="3">
  <testsuite name="base.mcap" tests="4" failures="0" errors="1" skipped="3">
    <testcase name="node detector" classname="base.mcap"><error message="node 'detector' failed at step 3: java.lang.Error: lost">node 'detector' failed at step 3: java.lang.Error: lost
at Detector.tick(Detector.java:50)</error></testcase>
    <testcase name="/percep/camera/image_raw" classname="base.mcap"><skipped message="the run was not judged to its end">the run was not judged to its end</skipped></testcase>
    <testcase name="/percep/imu/reading" classname="base.mcap"><skipped message="the run was not judged to its end">the run was not judged to its end</skipped></testcase>
    <testcase name="schedule" classname="base.mcap"><skipped message="the run was not judged to its end">the run was not judged to its end</skipped></testcase>
  </testsuite>
</testsuites>
