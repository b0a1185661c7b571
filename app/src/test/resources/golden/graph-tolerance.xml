<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="reprise" tests="5" failures="1" errors="0" skipped="0">
  <testsuite name="runs/base.mcap" tests="5" failures="1" errors="0" skipped="0">
    <testcase name="/percep/detector/detections" classname="runs/base.mcap"><failure message="cause: frame 0, step 3, node 'detector': field 'boxes[0]': baseline 11, candidate 19">cause: frame 0, step 3, node 'detector': field 'boxes[0]': baseline 11, candidate 19
field 'boxes' exceeded the bbox_iou tolerance on '/percep/detector/detections': worst value 0.42857142857142855 vs threshold 0.5 (worst at frame 0)
6 of 6 frame(s) differ
changed since the recording: node 'detector': parameter shift_px: 0 -&gt; 8
reprise runs/base.mcap --verify --tolerance t.yaml</failure></testcase>
    <testcase name="/percep/camera/image_raw" classname="runs/base.mcap"></testcase>
    <testcase name="/percep/imu/reading" classname="runs/base.mcap"></testcase>
    <testcase name="/percep/tracker/tracks" classname="runs/base.mcap"></testcase>
    <testcase name="schedule" classname="runs/base.mcap"></testcase>
  </testsuite>
</testsuites>
