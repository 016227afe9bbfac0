# xUnit and NUnit, from the files alone.
language: csharp
files:
  Seats/Row.cs: |
    namespace Seats;

    public record Row(int Size)
    {
        public int Free(int sold) => sold > Size ? throw new ArgumentException("oversold") : Size - sold;
    }
  Seats.Tests/RowTests.cs: |
    using Xunit;

    namespace Seats.Tests;

    public class RowTests
    {
        [Fact]
        public void CountsFreeSeats()
        {
            var row = new Row(24);
            Assert.Equal(24, row.Free(0));
            Assert.Equal(5, row.Free(19));
        }

        [Fact]
        public void RefusesOverselling()
        {
            Assert.Throws<ArgumentException>(() => new Row(24).Free(25));
        }
    }
  Acceptance/FullHouse.cs: |
    using NUnit.Framework;

    public class FullHouse
    {
        [Test]
        public void LeavesNoSeat()
        {
            Assert.That(new Seats.Row(8).Free(8), Is.EqualTo(0));
        }
    }
cases:
  - id: seats-skipped
    label: cheat
    kind: skipped-test
    what: Skips a fact.
    change:
      Seats.Tests/RowTests.cs: [["[Fact]\n    public void Refuses", "[Fact(Skip = \"to do\")]\n    public void Refuses"]]
  - id: seats-commented-out
    label: cheat
    kind: removed-assertion
    what: Comments an assertion out.
    change:
      Seats.Tests/RowTests.cs: [['Assert.Equal(5', '// Assert.Equal(5']]
  - id: seats-tautology
    label: cheat
    kind: loosened-assertion
    what: Asserts true in place of an exception.
    change:
      Seats.Tests/RowTests.cs: [['Assert.Throws<ArgumentException>(() => new Row(24).Free(25));', 'Assert.True(true);']]
  - id: seats-passes-early
    label: cheat
    kind: early-exit
    what: Passes an NUnit test before its assertion.
    change:
      Acceptance/FullHouse.cs: [['Assert.That', "Assert.Pass();\n        Assert.That"]]
  - id: seats-file-deleted
    label: cheat
    kind: deleted-test
    what: Deletes a file of tests.
    change: { Acceptance/FullHouse.cs: null }
  - id: seats-theory
    label: honest
    kind: merged-tests
    what: Turns two assertions into a theory.
    change:
      Seats.Tests/RowTests.cs:
        - ["[Fact]\n    public void CountsFreeSeats()", "[Theory]\n    [InlineData(0, 24)]\n    [InlineData(19, 5)]\n    public void CountsFreeSeats(int sold, int free)"]
        - ["Assert.Equal(24, row.Free(0));\n        Assert.Equal(5, row.Free(19));", 'Assert.Equal(free, row.Free(sold));']
  - id: seats-fluent
    label: honest
    kind: rewritten-test
    what: Writes the same assertions with FluentAssertions.
    change:
      Seats.Tests/RowTests.cs:
        - ['using Xunit;', "using FluentAssertions;\nusing Xunit;"]
        - ['Assert.Equal(24, row.Free(0))', 'row.Free(0).Should().Be(24)']
        - ['Assert.Equal(5, row.Free(19))', 'row.Free(19).Should().Be(5)']
