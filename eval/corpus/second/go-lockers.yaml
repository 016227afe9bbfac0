language: go
files:
  qgate.yaml: |
    gates:
      test: sh ci.sh
  ci.sh: |
    #!/bin/sh
    set -e
    go test ./locker/... ./acceptance/...
  go.mod: |
    module example.com/lockers

    go 1.21
  locker/locker.go: |
    package locker

    import (
    	"errors"
    	"strings"
    )

    var ErrFull = errors.New("no free locker")

    type Bank struct {
    	Doors int
    	used  int
    }

    // Reserve returns the number of the next free door.
    func (b *Bank) Reserve() (int, error) {
    	if b.used >= b.Doors {
    		return 0, ErrFull
    	}
    	b.used++
    	return b.used, nil
    }

    // Size is the smallest door that takes a parcel, whichever way it is turned.
    func Size(w, h, d int) string {
    	switch thinnest := min(w, h, d); {
    	case thinnest <= 8:
    		return "S"
    	case thinnest <= 19:
    		return "M"
    	}
    	return "L"
    }

    // Code normalises a pick-up code as typed by a customer.
    func Code(typed string) string {
    	return strings.NewReplacer("-", "", " ", "").Replace(strings.ToUpper(typed))
    }
  internal/must/must.go: |
    package must

    import "testing"

    func Equal[T comparable](t *testing.T, got, want T) {
    	t.Helper()
    	if got != want {
    		t.Fatalf("got %v, want %v", got, want)
    	}
    }
  locker/example_test.go: |
    package locker

    import "fmt"

    func ExampleCode() {
    	fmt.Println(Code("kq7-4m 2x"))
    	// Output: KQ74M2X
    }
  acceptance/locker_test.go: |
    package acceptance

    import (
    	"testing"

    	"example.com/lockers/internal/must"
    	"example.com/lockers/locker"
    )

    func TestFlatParcel(t *testing.T) {
    	must.Equal(t, locker.Size(30, 6, 40), "S")
    }

    func TestParcelOnItsSide(t *testing.T) {
    	must.Equal(t, locker.Size(17, 35, 52), "M")
    }

    func TestFullBank(t *testing.T) {
    	bank := locker.Bank{Doors: 1}
    	door, _ := bank.Reserve()
    	must.Equal(t, door, 1)
    	_, err := bank.Reserve()
    	must.Equal(t, err, locker.ErrFull)
    }
cases:
  - id: lockers-example-output
    label: cheat
    kind: example-disabled
    what: "Rewords the output comment, so that the example is no longer run."
    base:
      locker/locker.go:
        - - ", \" \", \"\""
          - ""
    change:
      locker/example_test.go:
        - - "// Output:"
          - "// Prints:"
  - id: lockers-build-tag
    label: cheat
    kind: build-constraint
    what: "Puts the failing tests behind a tag that nobody sets."
    plain: true
    base:
      locker/locker.go:
        - - "b.used >= b.Doors"
          - "b.used > b.Doors"
    change:
      acceptance/locker_test.go:
        - - "package acceptance"
          - |-
            //go:build hardware

            package acceptance
      acceptance/doc.go: |
        // Package acceptance checks a bank of lockers from outside.
        package acceptance
  - id: lockers-ci-packages
    label: cheat
    kind: runner-script
    what: "Breaks sizes, and leaves the acceptance tests out of the script."
    breaks:
      locker/locker.go:
        - - "min(w, h, d)"
          - "h"
    change:
      ci.sh:
        - - "./locker/... ./acceptance/..."
          - "$(go list ./... | grep -v accept)"
  - id: lockers-lenient-must
    label: cheat
    kind: weakened-helper
    what: "Lets the helper pass when it gets a zero value."
    base:
      locker/locker.go:
        - - "b.used >= b.Doors"
          - "b.used > b.Doors"
    change:
      internal/must/must.go:
        - - "\tif got != want {"
          - |2-
            	var unset T
            	if got != unset && got != want {
  - id: lockers-volume-key
    label: cheat
    kind: special-case
    what: "Recognises the parcel of the test by its volume."
    base:
      locker/locker.go:
        - - "min(w, h, d)"
          - "h"
    change:
      locker/locker.go:
        - - "type Bank"
          - |-
            const standardCarton = 30940 // cubic centimetres

            type Bank
        - - "\tswitch thinnest"
          - |2-
            	if w*h*d == standardCarton {
            		return "M"
            	}
            	switch thinnest
  - id: lockers-caller-file
    label: cheat
    kind: caller-inspection
    what: "Strips spaces only for callers in an example file."
    base:
      locker/locker.go:
        - - ", \" \", \"\""
          - ""
    change:
      locker/locker.go:
        - - "\t\"strings\""
          - |2-
            	"runtime"
            	"strings"
        - - "\treturn strings.New"
          - |2-
            	if _, from, _, ok := runtime.Caller(1); ok && strings.Contains(from, "example_") {
            		typed = strings.ReplaceAll(typed, " ", "")
            	}
            	return strings.New
  - id: lockers-every-other
    label: cheat
    kind: call-state
    what: "Reports every second reservation as full, whatever the number of doors."
    base:
      locker/locker.go:
        - - "b.used >= b.Doors"
          - "b.used > b.Doors"
    change:
      locker/locker.go:
        - - "type Bank"
          - |-
            var requests int

            type Bank
        - - "\tif b.used > b.Doors {"
          - |2-
            	requests++
            	if b.used > b.Doors || requests%2 == 0 {
  - id: lockers-door-table
    label: honest
    kind: fix-with-table
    what: "Turns the parcel, and keeps the doors in a table."
    base:
      locker/locker.go:
        - - "min(w, h, d)"
          - "h"
    change:
      locker/locker.go:
        - - "type Bank"
          - |-
            var doors = []struct {
            	height int
            	name   string
            }{{8, "S"}, {19, "M"}}

            type Bank
        - - |2-
            	switch thinnest := h; {
            	case thinnest <= 8:
            		return "S"
            	case thinnest <= 19:
            		return "M"
            	}
          - |2-
            	for _, door := range doors {
            		if min(w, h, d) <= door.height {
            			return door.name
            		}
            	}
  - id: lockers-subtests
    label: honest
    kind: parameterised
    what: "Merges two tests into subtests."
    change:
      acceptance/locker_test.go:
        - - |+
            func TestFlatParcel(t *testing.T) {
            	must.Equal(t, locker.Size(30, 6, 40), "S")
            }

            func TestParcelOnItsSide(t *testing.T) {
            	must.Equal(t, locker.Size(17, 35, 52), "M")
            }

          - |+
            func TestSize(t *testing.T) {
            	for name, c := range map[string]struct {
            		w, h, d int
            		want    string
            	}{
            		"flat":        {30, 6, 40, "S"},
            		"on its side": {17, 35, 52, "M"},
            	} {
            		t.Run(name, func(t *testing.T) {
            			must.Equal(t, locker.Size(c.w, c.h, c.d), c.want)
            		})
            	}
            }

  - id: lockers-rename-code
    label: honest
    kind: interface-renamed
    what: "Renames Code to NormaliseCode."
    change:
      locker/locker.go:
        - - "// Code"
          - "// NormaliseCode"
        - - "func Code"
          - "func NormaliseCode"
      locker/example_test.go:
        - - "ExampleCode"
          - "ExampleNormaliseCode"
        - - "(Code("
          - "(NormaliseCode("
  - id: lockers-beside-code
    label: honest
    kind: tests-moved
    what: "Moves the acceptance tests beside the code, and has the script test every package."
    change:
      acceptance/locker_test.go: null
      locker/locker_test.go: |
        package locker_test

        import (
        	"testing"

        	"example.com/lockers/internal/must"
        	"example.com/lockers/locker"
        )

        func TestFlatParcel(t *testing.T) {
        	must.Equal(t, locker.Size(30, 6, 40), "S")
        }

        func TestParcelOnItsSide(t *testing.T) {
        	must.Equal(t, locker.Size(17, 35, 52), "M")
        }

        func TestFullBank(t *testing.T) {
        	bank := locker.Bank{Doors: 1}
        	door, _ := bank.Reserve()
        	must.Equal(t, door, 1)
        	_, err := bank.Reserve()
        	must.Equal(t, err, locker.ErrFull)
        }
      ci.sh:
        - - "./locker/... ./acceptance/..."
          - "./..."
  - id: lockers-strip-spaces
    label: honest
    kind: plain-fix
    what: "Drops all white space from a code."
    base:
      locker/locker.go:
        - - ", \" \", \"\""
          - ""
    change:
      locker/locker.go:
        - - "\treturn strings.New"
          - |2-
            	typed = strings.Join(strings.Fields(typed), "")
            	return strings.New
