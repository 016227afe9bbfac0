<?xml version="1.0" encoding="utf-8"?><testsuites name="pytest tests"><testsuite name="pytest" errors="0" failures="2" skipped="0" tests="4" time="0.048"><testcase classname="test_a" name="test_sizes" time="0.026"><failure message="AssertionError: m is wrong in &lt;object object at 0x7ff24626da00&gt;&#10;assert False">test_a.py:7: in test_sizes
    assert ok, f"{size} is wrong in {object()}"
E   AssertionError: m is wrong in &lt;object object at 0x7ff24626da00&gt;
E   assert False</failure><failure message="contains 1 failed subtest">contains 1 failed subtest</failure></testcase><testcase classname="test_a" name="test_plain" time="0.001" /></testsuite></testsuites>
