<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="awstest" tests="2" failures="1" errors="0" time="0.000">
  <testsuite name="The cellar" tests="2" failures="1" errors="0" time="0.000" file="features/cellar.feature">
    <testcase name="Giving up" classname="The cellar (features/cellar.feature)" file="features/cellar.feature" line="5" time="0.000"></testcase>
    <testcase name="The door opens" classname="The cellar (features/cellar.feature)" file="features/cellar.feature" line="12" time="0.000">
      <failure message="features/cellar.feature:14: expected to see &#34;The door opens&#34;" type="failure">features/cellar.feature:14: expected to see &#34;The door opens&#34;&#xA;  after &#34;down&#34; (command 1, in Cellar) the game said:&#xA;    It is 100% dark.</failure>
      <system-out>Kitchen&#xA;&#xA;&gt; down&#xA;It is 100% dark.&#xA;</system-out>
      <system-err>games/cellar.aws:30: aws2c does not let the player move in the dark</system-err>
    </testcase>
  </testsuite>
</testsuites>
