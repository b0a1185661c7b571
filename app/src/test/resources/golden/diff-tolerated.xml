<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="reprise" tests="5" failures="0" errors="0" skipped="0">
  <testsuite name="runs/base.mcap -&gt; runs/shifted.mcap" tests="5" failures="0" errors="0" skipped="0">
    <testcase name="/percep/camera/image_raw" classname="runs/base.mcap -&gt; runs/shifted.mcap"></testcase>
    <testcase name="/percep/detector/detections" classname="runs/base.mcap -&gt; runs/shifted.mcap"><system-out>/percep/detector/detections: field 'boxes' differs in 6 frame(s), within bbox_iou 0.4 (worst value 0.4286)</system-out></testcase>
    <testcase name="/percep/imu/reading" classname="runs/base.mcap -&gt; runs/shifted.mcap"></testcase>
    <testcase name="/percep/tracker/tracks" classname="runs/base.mcap -&gt; runs/shifted.mcap"></testcase>
    <testcase name="schedule" classname="runs/base.mcap -&gt; runs/shifted.mcap"></testcase>
  </testsuite>
</testsuites>
