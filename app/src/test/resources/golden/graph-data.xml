<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="reprise" tests="5" failures="1" errors="0" skipped="0">
  <testsuite name="runs/base.mcap" tests="5" failures="1" errors="0" skipped="0">
    <testcase name="/percep/detector/detections" classname="runs/base.mcap"><failure message="cause: frame 0, step 3, node 'detector': field 'boxes[0]': baseline 11, candidate 19">cause: frame 0, step 3, node 'detector': field 'boxes[0]': baseline 11, candidate 19
frame 0 differs at byte 62 on '/percep/detector/detections' (recorded 200 B, replayed 200 B)
6 of 6 frame(s) differ
changed since the recording: node 'detector': parameter shift_px: 0 -&gt; 8
reprise runs/base.mcap --verify --repeat 2</failure></testcase>
    <testcase name="/percep/camera/image_raw" classname="runs/base.mcap"></testcase>
    <testcase name="/percep/imu/reading" classname="runs/base.mcap"></testcase>
    <testcase name="/percep/tracker/tracks" classname="runs/base.mcap"></testcase>
    <testcase name="schedule" classname="runs/base.mcap"></testcase>
  </testsuite>
</testsuites>
