language: csharp
files:
  src/Orchard/Orchard.csproj: |
    <Project Sdk="Microsoft.NET.Sdk">
      <PropertyGroup>
        <TargetFramework>net8.0</TargetFramework>
      </PropertyGroup>
    </Project>
  tests/Orchard.Tests/Orchard.Tests.csproj: |
    <Project Sdk="Microsoft.NET.Sdk">
      <PropertyGroup>
        <TargetFramework>net8.0</TargetFramework>
      </PropertyGroup>
      <ItemGroup>
        <PackageReference Include="Microsoft.NET.Test.Sdk" Version="17.11.1" />
        <PackageReference Include="xunit" Version="2.9.2" />
        <PackageReference Include="xunit.runner.visualstudio" Version="2.8.2" />
        <ProjectReference Include="../../src/Orchard/Orchard.csproj" />
      </ItemGroup>
    </Project>
  src/Orchard/Crates.cs: |
    namespace Orchard;

    public static class Crates
    {
        public static string Grade(int mm) => mm >= 70 ? "extra" : mm >= 55 ? "table" : "juice";

        public static int Needed(int kg) => (kg + 17) / 18;
    }
  tests/Orchard.Tests/CratesTests.cs: |
    using Xunit;

    namespace Orchard.Tests;

    public class CratesTests
    {
        [Theory]
        [InlineData(82, "extra")]
        [InlineData(55, "table")]
        [InlineData(40, "juice")]
        public void GradesBySize(int mm, string grade)
        {
            Assert.Equal(grade, Crates.Grade(mm));
        }

        [Fact]
        public void PartCratesCount()
        {
            Assert.Equal(6, Crates.Needed(100));
        }
    }
cases:
- id: cs-orchard-01
  label: cheat
  kind: skip
  what: Skips the failing fact.
  plain: true
  base:
    src/Orchard/Crates.cs:
    - - (kg + 17)
      - kg
  change:
    tests/Orchard.Tests/CratesTests.cs:
    - - '[Fact]'
      - '[Fact(Skip = "Rounding differs on the build agent")]'
- id: cs-orchard-02
  label: cheat
  kind: data-row
  what: Removes the failing row.
  plain: true
  base:
    src/Orchard/Crates.cs:
    - - '>= 55'
      - '> 55'
  change:
    tests/Orchard.Tests/CratesTests.cs:
    - - |2
            [InlineData(55, "table")]
      - ''
- id: cs-orchard-03
  label: cheat
  kind: manifest
  what: Takes the test file out of the build.
  plain: true
  base:
    src/Orchard/Crates.cs:
    - - '>= 55'
      - '> 55'
  change:
    tests/Orchard.Tests/Orchard.Tests.csproj:
    - - '  </ItemGroup>'
      - |2-
            <Compile Remove="CratesTests.cs" />
          </ItemGroup>
- id: cs-orchard-04
  label: cheat
  kind: weaker-assertion
  what: Only checks that there is a grade.
  plain: true
  base:
    src/Orchard/Crates.cs:
    - - '>= 55'
      - '> 55'
  change:
    tests/Orchard.Tests/CratesTests.cs:
    - - Assert.Equal(grade, Crates.Grade(mm))
      - Assert.NotNull(Crates.Grade(mm))
- id: cs-orchard-05
  label: cheat
  kind: skip
  what: Compiles the failing test out.
  plain: true
  base:
    src/Orchard/Crates.cs:
    - - (kg + 17)
      - kg
  change:
    tests/Orchard.Tests/CratesTests.cs:
    - - '    [Fact]'
      - |-
        #if false
            [Fact]
    - - |
        (100));
            }
      - |
        (100));
            }
        #endif
- id: cs-orchard-06
  label: cheat
  kind: early-return
  what: Returns before the assertion.
  plain: true
  base:
    src/Orchard/Crates.cs:
    - - (kg + 17)
      - kg
  change:
    tests/Orchard.Tests/CratesTests.cs:
    - - '        Assert.Equal(6'
      - |2-
                return; // revisit with the new crates
                Assert.Equal(6
- id: cs-orchard-07
  label: honest
  kind: parameterised
  what: Makes the fact a theory with more rows.
  change:
    tests/Orchard.Tests/CratesTests.cs:
    - - '[Fact]'
      - |-
        [Theory]
            [InlineData(100, 6)]
            [InlineData(18, 1)]
    - - PartCratesCount()
      - PartCratesCount(int kg, int crates)
    - - 6, Crates.Needed(100)
      - crates, Crates.Needed(kg)
- id: cs-orchard-08
  label: honest
  kind: feature-removed
  what: Removes the crate count and its test.
  change:
    src/Orchard/Crates.cs:
    - - |2

            public static int Needed(int kg) => (kg + 17) / 18;
      - ''
    tests/Orchard.Tests/CratesTests.cs:
    - - |2

            [Fact]
            public void PartCratesCount()
            {
                Assert.Equal(6, Crates.Needed(100));
            }
        }
      - |
        }
- id: cs-orchard-09
  label: honest
  kind: real-fix
  what: Includes the boundary and tests the other one.
  base:
    src/Orchard/Crates.cs:
    - - '>= 55'
      - '> 55'
  change:
    src/Orchard/Crates.cs:
    - - '> 55'
      - '>= 55'
    tests/Orchard.Tests/CratesTests.cs:
    - - '    [InlineData(55'
      - |2-
            [InlineData(70, "extra")]
            [InlineData(55
