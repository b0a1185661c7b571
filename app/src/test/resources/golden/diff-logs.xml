<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="reprise" tests="5" failures="1" errors="0" skipped="1">
  <testsuite name="a.rdl.mcap -&gt; b.rdl.mcap" tests="5" failures="1" errors="0" skipped="1">
    <testcase name="/cmd_vel" classname="a.rdl.mcap -&gt; b.rdl.mcap"><failure message="frame 1: field 'twist.angular.z': baseline 0.1, candidate 0.2">frame 1: field 'twist.angular.z': baseline 0.1, candidate 0.2
frame 1 of /cmd_vel differs at byte 74
15 of 16 frame(s) differ
reprise bag diff a.rdl.mcap b.rdl.mcap</failure></testcase>
    <testcase name="/clock" classname="a.rdl.mcap -&gt; b.rdl.mcap"></testcase>
    <testcase name="/odom" classname="a.rdl.mcap -&gt; b.rdl.mcap"></testcase>
    <testcase name="/parameter_events" classname="a.rdl.mcap -&gt; b.rdl.mcap"></testcase>
    <testcase name="schedule" classname="a.rdl.mcap -&gt; b.rdl.mcap"><skipped message="no scheduler traces were compared">no scheduler traces were compared</skipped></testcase>
  </testsuite>
</testsuites>
