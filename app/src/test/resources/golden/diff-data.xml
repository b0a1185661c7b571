<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="reprise" tests="5" failures="1" errors="0" skipped="0">
  <testsuite name="runs/base.mcap -&gt; runs/shifted.mcap" tests="5" failures="1" errors="0" skipped="0">
    <testcase name="/percep/detector/detections" classname="runs/base.mcap -&gt; runs/shifted.mcap"><failure message="cause: frame 0, step 3, node 'detector': field 'boxes[0]': baseline 11, candidate 19">cause: frame 0, step 3, node 'detector': field 'boxes[0]': baseline 11, candidate 19
frame 0 of /percep/detector/detections differs at byte 62
6 of 6 frame(s) differ
changed since the recording: node 'detector': parameter shift_px: 0 -&gt; 8
reprise bag diff runs/base.mcap runs/shifted.mcap</failure></testcase>
    <testcase name="/percep/camera/image_raw" classname="runs/base.mcap -&gt; runs/shifted.mcap"></testcase>
    <testcase name="/percep/imu/reading" classname="runs/base.mcap -&gt; runs/shifted.mcap"></testcase>
    <testcase name="/percep/tracker/tracks" classname="runs/base.mcap -&gt; runs/shifted.mcap"></testcase>
    <testcase name="schedule" classname="runs/base.mcap -&gt; runs/shifted.mcap"></testcase>
  </testsuite>
</testsuites>
