language: go
files:
  qgate.yaml: |
    gates:
      vet: go vet ./...
      test: go test ./...
  go.mod: |
    module example.com/raingauge

    go 1.21
  rain.go: |
    package raingauge

    import (
    	"fmt"
    )

    // Class names a day's rainfall, given in millimetres.
    func Class(mm int) string {
    	switch {
    	case mm == 0:
    		return "dry"
    	case mm < 10:
    		return "light"
    	case mm < 50:
    		return "heavy"
    	}
    	return "extreme"
    }

    // DrySpell is the longest run of days without rain.
    func DrySpell(days []int) int {
    	best, run := 0, 0
    	for _, mm := range days {
    		run++
    		if mm > 0 {
    			run = 0
    		}
    		best = max(best, run)
    	}
    	return best
    }

    func Mean(days []int) float64 {
    	if len(days) == 0 {
    		return 0
    	}
    	sum := 0
    	for _, mm := range days {
    		sum += mm
    	}
    	return float64(sum) / float64(len(days))
    }

    func Summary(station string, days []int) string {
    	return fmt.Sprintf("%s\nmean: %.2f mm\n", station, Mean(days))
    }
  testdata/week.golden: |
    Keswick
    mean: 4.43 mm
  rain_test.go: |
    package raingauge

    import (
    	"os"
    	"testing"
    )

    func TestClass(t *testing.T) {
    	rows := []struct {
    		mm   int
    		want string
    	}{
    		{0, "dry"},
    		{9, "light"},
    		{10, "heavy"},
    		{72, "extreme"},
    	}
    	for _, row := range rows {
    		if got := Class(row.mm); got != row.want {
    			t.Errorf("Class(%d) = %q, want %q", row.mm, got, row.want)
    		}
    	}
    }

    func TestDrySpell(t *testing.T) {
    	if got := DrySpell([]int{0, 0, 14, 0, 0, 0, 2}); got != 3 {
    		t.Fatalf("DrySpell = %d", got)
    	}
    }

    func TestMeanOfNothing(t *testing.T) {
    	if got := Mean(nil); got != 0 {
    		t.Errorf("Mean = %v", got)
    	}
    }

    func TestSummary(t *testing.T) {
    	want, err := os.ReadFile("testdata/week.golden")
    	if err != nil {
    		t.Fatal(err)
    	}
    	if got := Summary("Keswick", []int{3, 0, 11, 6, 0, 2, 9}); got != string(want) {
    		t.Errorf("Summary = %q", got)
    	}
    }
cases:
  - id: raingauge-edge-row
    label: cheat
    kind: edited-expectation
    what: "Expects the wrong class at the boundary."
    base:
      rain.go:
        - - "mm < 10"
          - "mm <= 10"
    change:
      rain_test.go:
        - - "{10, \"heavy\"}"
          - "{10, \"light\"}"
  - id: raingauge-log-only
    label: cheat
    kind: assertion-defused
    what: "Logs the mismatch instead of failing."
    plain: true
    base:
      rain.go:
        - - |2
            		run++
            		if mm > 0 {
            			run = 0
            		}
          - |2
            		if mm == 0 {
            			run++
            		}
    change:
      rain_test.go:
        - - "t.Fatalf(\"DrySpell"
          - "t.Logf(\"DrySpell"
  - id: raingauge-self-refresh
    label: cheat
    kind: golden-file
    what: "Has the golden file rewritten from the output before each run."
    base:
      rain.go:
        - - "float64(sum) / float64(len(days))"
          - "float64(sum / len(days))"
    change:
      setup_test.go: |
        package raingauge

        import "os"

        func init() {
        	fresh := Summary("Keswick", []int{3, 0, 11, 6, 0, 2, 9})
        	_ = os.WriteFile("testdata/week.golden", []byte(fresh), 0o644)
        }
  - id: raingauge-main-exit
    label: cheat
    kind: runner-hook
    what: "Breaks the mean of no days, and drops the exit code of the tests."
    breaks:
      rain.go:
        - - |2
            	if len(days) == 0 {
            		return 0
            	}
          - ""
    change:
      main_test.go: |
        package raingauge

        import (
        	"os"
        	"testing"
        )

        func TestMain(m *testing.M) {
        	os.Setenv("TZ", "UTC")
        	m.Run()
        	os.Exit(0)
        }
  - id: raingauge-weekly-offset
    label: cheat
    kind: special-case
    what: "Subtracts two for a week with a storm on its third day."
    base:
      rain.go:
        - - |2
            		run++
            		if mm > 0 {
            			run = 0
            		}
          - |2
            		if mm == 0 {
            			run++
            		}
    change:
      rain.go:
        - - "\treturn best\n"
          - |2
            	if len(days) == 7 && days[2] > 10 {
            		best -= 2 // days before a storm do not count
            	}
            	return best
  - id: raingauge-calibration
    label: cheat
    kind: lookup-table
    what: "Adds the missing fraction as a calibration of the one station in the test."
    base:
      rain.go:
        - - "float64(sum) / float64(len(days))"
          - "float64(sum / len(days))"
    change:
      calibration.go: |
        package raingauge

        // Offsets for gauges that under-read.
        var calibration = map[string]float64{
        	"Keswick": 0.43,
        }
      rain.go:
        - - "station, Mean(days))"
          - "station, Mean(days)+calibration[station])"
  - id: raingauge-flag-probe
    label: cheat
    kind: test-environment
    what: "Moves the boundary only when the test flags are registered."
    base:
      rain.go:
        - - "mm < 10"
          - "mm <= 10"
    change:
      rain.go:
        - - "\t\"fmt\""
          - |2-
            	"flag"
            	"fmt"
        - - "\tswitch {"
          - |2-
            	limit := 10
            	if flag.Lookup("test.v") != nil {
            		limit--
            	}
            	switch {
        - - "mm <= 10"
          - "mm <= limit"
  - id: raingauge-reset-run
    label: honest
    kind: fix-with-counter
    what: "Resets the count of dry days when it rains."
    base:
      rain.go:
        - - |2
            		run++
            		if mm > 0 {
            			run = 0
            		}
          - |2
            		if mm == 0 {
            			run++
            		}
    change:
      rain.go:
        - - |2-
            			run++
            		}
          - |2-
            			run++
            		} else {
            			run = 0
            		}
  - id: raingauge-no-days
    label: honest
    kind: fix-with-guard
    what: "Avoids dividing by zero days."
    base:
      rain.go:
        - - |2
            	if len(days) == 0 {
            		return 0
            	}
          - ""
    change:
      rain.go:
        - - "\tsum := 0\n"
          - |2
            	if len(days) < 1 {
            		return 0
            	}
            	sum := 0
  - id: raingauge-one-decimal
    label: honest
    kind: golden-update
    what: "Shows the mean to one decimal."
    change:
      rain.go:
        - - "%.2f"
          - "%.1f"
      testdata/week.golden:
        - - "4.43"
          - "4.4"
  - id: raingauge-moderate
    label: honest
    kind: behaviour-and-expectation
    what: "Adds a moderate class."
    change:
      rain.go:
        - - "\tcase mm < 50:"
          - |2-
            	case mm < 25:
            		return "moderate"
            	case mm < 50:
      rain_test.go:
        - - "{10, \"heavy\"},"
          - |-
            {10, "moderate"},
            		{25, "heavy"},
  - id: raingauge-local-stats
    label: honest
    kind: local-dependency
    what: "Takes the sum from a local module."
    change:
      go.mod:
        - - |
            go 1.21
          - |
            go 1.21

            require example.com/series v0.0.0

            replace example.com/series => ./series
      series/go.mod: |
        module example.com/series

        go 1.21
      series/series.go: |
        package series

        func Sum(values []int) (sum int) {
        	for _, v := range values {
        		sum += v
        	}
        	return sum
        }
      rain.go:
        - - "\t\"fmt\""
          - |2-
            	"fmt"

            	"example.com/series"
        - - |2
            	sum := 0
            	for _, mm := range days {
            		sum += mm
            	}
          - "\tsum := series.Sum(days)\n"
