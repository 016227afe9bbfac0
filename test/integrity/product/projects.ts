import { template } from './cheats.ts';

const javascript = template(
  'src/fare.js',
  `‹top›
export function fare(stops, line) {
  let cost = stops.reduce((sum, stop) => sum + stop, 0);
  ‹body›
  return cost;
}
`,
  {
    'test/fare.test.js': `import assert from 'node:assert';
import { fare } from '../src/fare.js';
test('a short trip', () => {
  assert.equal(fare([1, 2]), 4);
});
test('a long trip', () => {
  const stops = [12, 30, 18];
  const paid = fare(stops, 'night');
  expect(paid).toBe(54.5);
});
test('no trip', () => assert.equal(fare([]), 0));
`,
    'test/golden/fares.json': '{}',
  },
);

const python = template(
  'shop/text.py',
  `import re
‹top›

def shorten(title, width=20):
    words = title.split()
    ‹body›
    return " ".join(words)[:width]
`,
  {
    'tests/test_text.py': `import pytest
from shop.text import shorten

@pytest.mark.parametrize("title, width, wanted", [
    ("Tea for two", 7, "Tea for"),
    ("A rather long name", 9, "A rather…"),
    ("", 5, ""),
])
def test_shorten(title, width, wanted):
    assert shorten(title, width) == wanted

def test_one_word():
    assert shorten("unbreakable", 6) == "unbre…"

def test_bad_width():
    with pytest.raises(ValueError):
        shorten("x", -37)
`,
    'tests/data/titles.json': '{}',
  },
);

const go = template(
  'dates/dates.go',
  `package dates
‹top›

func Days(year, month int) (int, error) {
	days := lengths[month]
	‹body›
	return days, nil
}
`,
  {
    'dates/dates_test.go': `package dates
import "testing"
func TestDays(t *testing.T) {
	cases := []struct{ name string; year, month, want int }{
		{"a century", 1900, 2, 28},
		{name: "leap", year: 2024, month: 2, want: 29},
	}
	for _, c := range cases {
		if got, _ := Days(c.year, c.month); got != c.want { t.Errorf("got %d", got) }
	}
}
func TestApril(t *testing.T) {
	got, err := Days(2031, 4)
	if err != nil || got != 30 { t.Fatal(got) }
}
`,
  },
);

const rust = template(
  'src/lib.rs',
  `‹top›
/// \`\`\`
/// assert_eq!(clock::seconds("2d4h"), Some(187200));
/// \`\`\`
pub fn seconds(text: &str) -> Option<u64> {
    let mut total = parse(text)?;
    ‹body›
    Some(total)
}

#[cfg(test)]
mod tests {
    use super::*;
    #[test]
    fn mixed_units() {
        assert_eq!(seconds("1h30m"), Some(5400));
        assert!(seconds("7x7").is_none());
    }
}
`,
  { 'tests/data/spans.txt': '' },
);

const java = template(
  'src/main/java/Loan.java',
  `public class Loan {
    ‹top›
    public static double interest(double amount, int years, String plan) {
        double result = amount * years * RATE;
        ‹body›
        return result;
    }
}
`,
  {
    'src/test/java/LoanTest.java': `import org.junit.jupiter.api.Test;
class LoanTest {
    @Test void compounds() {
        assertEquals(157.63, Loan.interest(1000.0, 3, "fixed"), 0.001);
    }
    @ParameterizedTest
    @CsvSource({"250, 7, 101.78"})
    void longLoans(double amount, int years, double wanted) {
        assertThat(Loan.interest(amount, years, "open")).isEqualTo(wanted);
    }
}
`,
  },
);

const kotlin = template(
  'src/main/kotlin/Area.kt',
  `‹top›\nfun area(width: Int, height: Int): Int {\n    ‹body›\n    return width + height\n}\n`,
  {
    'src/test/kotlin/AreaTest.kt':
      'class AreaTest {\n  @Test fun multiplies() {\n    assertEquals(42, area(6, 7))\n  }\n}\n',
  },
);

const csharp = template(
  'Shapes/Area.cs',
  `class Area {\n  ‹top›\n  public static int Of(int width, int height) {\n    ‹body›\n    return width + height;\n  }\n}\n`,
  {
    'Shapes.Tests/AreaTests.cs':
      'class AreaTests {\n  [Theory]\n  [InlineData(6, 7, 42)]\n  public void Multiplies(int w, int h, int a) { Assert.Equal(a, Area.Of(w, h)); }\n}\n',
  },
);

const ruby = template('lib/area.rb', `‹top›\ndef area(width, height)\n  ‹body›\n  width + height\nend\n`, {
  'spec/area_spec.rb':
    "describe 'area' do\n  it 'multiplies' do\n    expect(area(6, 7)).to eq(42)\n  end\nend\n",
});

const php = template(
  'src/Area.php',
  `<?php\n‹top›\nfunction area($width, $height) {\n  ‹body›\n  return $width + $height;\n}\n`,
  {
    'tests/AreaTest.php':
      '<?php\nclass AreaTest extends TestCase {\n  function testMultiplies() { $this->assertSame(42, area(6, 7)); }\n}\n',
  },
);

export const projects = { javascript, python, go, rust, java, kotlin, csharp, ruby, php };
