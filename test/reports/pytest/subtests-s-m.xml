<?xml version="1.0" encoding="utf-8"?><testsuites name="pytest tests"><testsuite name="pytest" errors="0" failures="3" skipped="0" tests="4" time="0.060"><testcase classname="test_a" name="test_sizes" time="0.032"><failure message="AssertionError: s is wrong in &lt;object object at 0x7fccdcc6d7c0&gt;&#10;assert False">test_a.py:7: in test_sizes
    assert ok, f"{size} is wrong in {object()}"
E   AssertionError: s is wrong in &lt;object object at 0x7fccdcc6d7c0&gt;
E   assert False</failure><failure message="AssertionError: m is wrong in &lt;object object at 0x7fccdcc6d8b0&gt;&#10;assert False">test_a.py:7: in test_sizes
    assert ok, f"{size} is wrong in {object()}"
E   AssertionError: m is wrong in &lt;object object at 0x7fccdcc6d8b0&gt;
E   assert False</failure><failure message="contains 2 failed subtests">contains 2 failed subtests</failure></testcase><testcase classname="test_a" name="test_plain" time="0.000" /></testsuite></testsuites>
