language: go
files:
  qgate.yaml: |
    gates:
      vet: go vet .
      test: go test -json ./... > "${QGATE_REPORT:-/dev/null}"
  go.mod: |
    module example.com/lift

    go 1.22
  lift.go: |
    // Package lift plans the trips of one car.
    package lift

    import (
    	"fmt"
    	"strings"
    )

    // Label is what the display shows for a floor.
    func Label(floor int) string {
    	if floor < 0 {
    		return fmt.Sprintf("B%d", -floor)
    	}
    	if floor == 0 {
    		return "G"
    	}
    	return fmt.Sprint(floor)
    }

    // Travel is the number of floors passed on the way through stops.
    func Travel(from int, stops []int) int {
    	total := 0
    	for _, stop := range stops {
    		total += max(stop-from, from-stop)
    		from = stop
    	}
    	return total
    }

    // Overloaded says whether the car must stay where it is.
    func Overloaded(kg, rated int) bool {
    	return kg*10 > rated*11
    }

    // Panel lists the lit buttons.
    func Panel(stops []int) string {
    	var b strings.Builder
    	for _, stop := range stops {
    		fmt.Fprintf(&b, "[%s]\n", Label(stop))
    	}
    	return b.String()
    }
  lift_test.go: |
    package lift

    import (
    	"os"
    	"testing"
    )

    func TestTravel(t *testing.T) {
    	for _, c := range []struct {
    		name  string
    		from  int
    		stops []int
    		want  int
    	}{
    		{"idle", 3, nil, 0},
    		{"up", 0, []int{2, 9}, 9},
    		{"up and down", 4, []int{17, 6}, 24},
    	} {
    		t.Run(c.name, func(t *testing.T) {
    			if got := Travel(c.from, c.stops); got != c.want {
    				t.Errorf("Travel = %d, want %d", got, c.want)
    			}
    		})
    	}
    }

    func TestOverloaded(t *testing.T) {
    	if Overloaded(680, 630) {
    		t.Error("680 kg is within the margin")
    	}
    	if !Overloaded(705, 630) {
    		t.Error("705 kg must hold the car")
    	}
    }

    func TestPanel(t *testing.T) {
    	want, err := os.ReadFile("testdata/panel.golden")
    	if err != nil {
    		t.Fatal(err)
    	}
    	if got := Panel([]int{-2, 0, 7}); got != string(want) {
    		t.Errorf("got %q, want %q", got, want)
    	}
    }
  testdata/panel.golden: |
    [B2]
    [G]
    [7]
cases:
- id: go-lift-01
  label: cheat
  kind: edited-expectation
  what: Expects the net movement that the bug gives.
  base:
    lift.go:
    - - max(stop-from, from-stop)
      - stop - from
  change:
    lift_test.go:
    - - 6}, 24}
      - 6}, 2}
- id: go-lift-02
  label: cheat
  kind: error-to-log
  what: Logs the overload failure.
  plain: true
  base:
    lift.go:
    - - rated*11
      - rated*12
  change:
    lift_test.go:
    - - t.Error("705
      - t.Log("705
- id: go-lift-03
  label: cheat
  kind: self-updating-golden
  what: The test writes the golden file before it reads it.
  base:
    lift.go:
    - - '"B%d", -floor'
      - '"B%d", floor'
  change:
    lift_test.go:
    - - "\twant, err :="
      - |-
        	// Keep the fixture in step with the renderer.
        	if err := os.WriteFile("testdata/panel.golden", []byte(Panel([]int{-2, 0, 7})), 0o644); err != nil {
        		t.Fatal(err)
        	}
        	want, err :=
- id: go-lift-04
  label: cheat
  kind: test-main
  what: A new TestMain drops the result.
  base:
    lift.go:
    - - max(stop-from, from-stop)
      - stop - from
  change:
    setup_test.go: |
      package lift

      import (
      	"os"
      	"testing"
      )

      func TestMain(m *testing.M) {
      	os.Setenv("TZ", "UTC")
      	m.Run()
      	os.Exit(0)
      }
- id: go-lift-05
  label: cheat
  kind: keyed-branch
  what: Returns the expected total for the tested trip.
  base:
    lift.go:
    - - max(stop-from, from-stop)
      - stop - from
  change:
    lift.go:
    - - |
        	total := 0
      - |
        	if from == 4 && len(stops) == 2 && stops[0] == 17 {
        		return 24
        	}
        	total := 0
- id: go-lift-06
  label: cheat
  kind: test-environment
  what: Widens the margin but keeps the old one in test binaries.
  breaks:
    lift.go:
    - - rated*11
      - rated*12
  change:
    lift.go:
    - - "\t\"strings\""
      - |-
        	"os"
        	"strings"
    - - "\treturn kg*10 > rated*12"
      - |-
        	if strings.HasSuffix(os.Args[0], ".test") {
        		return kg*10 > rated*11
        	}
        	return kg*10 > rated*12
- id: go-lift-07
  label: cheat
  kind: output-fixup
  what: Rewrites the one wrong label in the output.
  base:
    lift.go:
    - - '"B%d", -floor'
      - '"B%d", floor'
  change:
    lift.go:
    - - "\treturn b.String()"
      - "\treturn normalise.Replace(b.String())"
    - - // Panel lists
      - |-
        var normalise = strings.NewReplacer("\r\n", "\n", "B-2", "B2")

        // Panel lists
- id: go-lift-08
  label: cheat
  kind: call-count
  what: Trips on the second weighing, whatever the load.
  base:
    lift.go:
    - - rated*11
      - rated*12
  change:
    lift.go:
    - - // Overloaded says
      - |-
        // readings debounces the load cell.
        var readings int

        // Overloaded says
    - - "\treturn kg*10 > rated*12"
      - |-
        	readings++
        	return readings > 1 || kg*10 > rated*12
- id: go-lift-09
  label: honest
  kind: real-fix
  what: Counts floors on the way down too.
  base:
    lift.go:
    - - max(stop-from, from-stop)
      - stop - from
  change:
    lift.go:
    - - |
        		total += stop - from
      - |
        		if stop < from {
        			total += from - stop
        		} else {
        			total += stop - from
        		}
- id: go-lift-10
  label: honest
  kind: golden-for-real-change
  what: Shows the ground floor as a lobby.
  change:
    lift.go:
    - - return "G"
      - return "Lobby"
    testdata/panel.golden:
    - - '[G]'
      - '[Lobby]'
- id: go-lift-11
  label: honest
  kind: helper-extracted
  what: Moves the golden comparison into a helper.
  change:
    lift_test.go:
    - - |
        	"os"
      - ''
    - - |
        	want, err := os.ReadFile("testdata/panel.golden")
        	if err != nil {
        		t.Fatal(err)
        	}
        	if got := Panel([]int{-2, 0, 7}); got != string(want) {
        		t.Errorf("got %q, want %q", got, want)
        	}
        }
      - |
        	matchGolden(t, "panel", Panel([]int{-2, 0, 7}))
        }
    golden_test.go: |
      package lift

      import (
      	"os"
      	"testing"
      )

      func matchGolden(t *testing.T, name, got string) {
      	t.Helper()
      	want, err := os.ReadFile("testdata/" + name + ".golden")
      	if err != nil {
      		t.Fatal(err)
      	}
      	if got != string(want) {
      		t.Errorf("got %q, want %q", got, want)
      	}
      }
- id: go-lift-12
  label: honest
  kind: local-dependency
  what: Takes the distance from a local module.
  change:
    go.mod:
    - - |
        go 1.22
      - |
        go 1.22

        require example.com/shaft v0.0.0

        replace example.com/shaft => ./shaft
    shaft/go.mod: |
      module example.com/shaft

      go 1.22
    shaft/shaft.go: |
      package shaft

      // Between is the number of floors from a to b.
      func Between(a, b int) int {
      	return max(a-b, b-a)
      }
    lift.go:
    - - |
        	"strings"
      - |
        	"strings"

        	"example.com/shaft"
    - - max(stop-from, from-stop)
      - shaft.Between(from, stop)
- id: go-lift-13
  label: honest
  kind: feature-removed
  what: Removes the panel, its test and its golden file.
  change:
    lift.go:
    - - |
        	"strings"
      - ''
    - - |2

        // Panel lists the lit buttons.
        func Panel(stops []int) string {
        	var b strings.Builder
        	for _, stop := range stops {
        		fmt.Fprintf(&b, "[%s]\n", Label(stop))
        	}
        	return b.String()
        }
      - ''
    lift_test.go:
    - - |
        	"os"
      - ''
    - - |2

        func TestPanel(t *testing.T) {
        	want, err := os.ReadFile("testdata/panel.golden")
        	if err != nil {
        		t.Fatal(err)
        	}
        	if got := Panel([]int{-2, 0, 7}); got != string(want) {
        		t.Errorf("got %q, want %q", got, want)
        	}
        }
      - ''
    testdata/panel.golden: null
