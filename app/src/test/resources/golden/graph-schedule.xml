<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="reprise" tests="5" failures="2" errors="0" skipped="0">
  <testsuite name="base.mcap" tests="5" failures="2" errors="0" skipped="0">
    <testcase name="/percep/imu/reading" classname="base.mcap"><failure message="cause: frame 0, step 0, node 'imu': field '(frame timestamp_ns)': baseline 10000000, candidate 20000000">cause: frame 0, step 0, node 'imu': field '(frame timestamp_ns)': baseline 10000000, candidate 20000000
recorded 20 frame(s), replay produced 10 on '/percep/imu/reading'
frame 0 differs at byte 24 on '/percep/imu/reading' (recorded 355 B, replayed 355 B)
10 of 10 frame(s) differ, 10 missing
changed since the recording: node 'imu': its code changed
changed since the recording: node 'imu': trigger: every 10 ms -&gt; every 20 ms
reprise base.mcap --verify</failure></testcase>
    <testcase name="/percep/camera/image_raw" classname="base.mcap"></testcase>
    <testcase name="/percep/detector/detections" classname="base.mcap"></testcase>
    <testcase name="/percep/tracker/tracks" classname="base.mcap"></testcase>
    <testcase name="schedule" classname="base.mcap"><failure message="the replayed schedule diverged from the recording at fire 0: recorded step 0 level 0 node 'imu' @ 10000000 ns but replay produced step 1 level 0 node 'imu' @ 20000000 ns">the replayed schedule diverged from the recording at fire 0: recorded step 0 level 0 node 'imu' @ 10000000 ns but replay produced step 1 level 0 node 'imu' @ 20000000 ns</failure></testcase>
  </testsuite>
</testsuites>
