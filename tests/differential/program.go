// A program is a few variables and functions, determined by its seed. Its output is fixed by the
// specification, because of these rules:
//
//   - An expression has no effect, though it may panic. Calls, append and copy are statements.
//   - A capacity that the implementation chose is clipped before anything can depend on it.
//   - Nothing depends on the order of a map.

package main

import (
	_ "embed"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
)

//go:embed prelude.go.txt
var prelude string

const statementsInFunction = 7

// A place is a variable or a part of one.
type place struct {
	text     string
	typ      *goType
	readOnly bool // neither assignable nor addressable
}

type function struct {
	name            string
	params, results []*goType
}

// A scope is what holds at one point of a program. A block restores it at its end.
type scope struct {
	places    []place
	results   []*goType
	loops     []string // their labels
	repeats   bool     // inside a loop, perhaps that of an enclosing function
	recovered bool     // a panic here loses little of the program, so faults may be frequent
}

type generator struct {
	scope
	random    *rand.Rand
	seed      int
	types     []*goType
	functions []function
	serial    int
	budget    int // of statements
}

// An option is a weighted way to spell something. It gives "" where it does not apply.
type option struct {
	weight int
	spell  func() string
}

// choose spells one of the options, or gives "" if none applies.
func (g *generator) choose(options ...option) string {
	for {
		total := 0
		for _, option := range options {
			total += option.weight
		}
		if total == 0 {
			return ""
		}
		at := 0
		for ticket := g.below(total); ticket >= options[at].weight; at++ {
			ticket -= options[at].weight
		}
		if text := options[at].spell(); text != "" {
			return text
		}
		options[at].weight = 0
	}
}

// A chooser is either kind of generator.
type chooser interface{ below(n int) int }

func (g *generator) below(n int) int { return g.random.IntN(n) }

func pick[T any](g chooser, items ...T) T { return items[g.below(len(items))] }

func (g *generator) oneIn(n int) bool { return g.below(n) == 0 }

func (g *generator) daresFault() bool { return g.recovered && g.oneIn(3) || g.oneIn(100) }

func (g *generator) someType() *goType { return pick(g, g.types...) }

func (g *generator) nextSerial() int {
	g.serial++
	return g.serial
}

func (g *generator) localName() string { return fmt.Sprint("v", g.nextSerial()) }

func (g *generator) globalName(prefix string) string {
	return fmt.Sprintf("%s%d_%d", prefix, g.seed, g.nextSerial())
}

func (g *generator) declare(t *goType) string {
	name := g.localName()
	g.places = append(g.places, place{text: name, typ: t})
	return name
}

// enter opens a scope, and returns the function that closes it.
func (g *generator) enter() (leave func()) {
	outer := g.scope
	return func() { g.scope = outer }
}

func braces(statements ...string) string {
	statements = slices.DeleteFunc(statements, func(text string) bool { return text == "" })
	return strings.ReplaceAll("{\n"+lines(statements...), "\n", "\n\t") + "\n}"
}

func lines(statements ...string) string { return strings.Join(statements, "\n") }

func list[T any](items []T, spell func(T) string) string {
	var texts []string
	for _, item := range items {
		texts = append(texts, spell(item))
	}
	return strings.Join(texts, ", ")
}

// signatureAndBody spells a function from its opening parenthesis on.
func (g *generator) signatureAndBody(params, results []*goType, statements int) string {
	defer g.enter()()
	g.results, g.loops = results, nil
	declare := func(t *goType) string { return g.declare(t) + " " + t.name }
	signature := "(" + list(params, declare) + ") "
	// Results start with values, or else most uses of them would fault.
	start := list(results, func(t *goType) string { return g.value(t, 0) })
	signature += "(" + list(results, declare) + ") "
	start = list(g.places[len(g.places)-len(results):], place.String) + " = " + start
	recovery := ""
	if statements > 2 && g.oneIn(2) {
		recovery = g.deferRecovery()
	}
	return signature + braces(start, "if spent() { return }", recovery, g.statements(statements), g.returnStatement())
}

func (g *generator) declareFunction() string {
	declared := function{name: g.globalName("f")}
	for range 1 + g.below(3) {
		declared.params = append(declared.params, g.someType())
	}
	for range 1 + g.below(2) {
		declared.results = append(declared.results, pick(g, g.someType(), declared.params[0]))
	}
	g.functions = append(g.functions, declared)
	g.budget = pick(g, 1, 3, statementsInFunction)
	return pick(g, "", "//go:noinline\n") + "func " + declared.name +
		g.signatureAndBody(declared.params, declared.results, g.budget)
}

// declareGlobals gives values that cannot panic, since nothing would recover.
func (g *generator) declareGlobals() string {
	var declarations []string
	for range 2 {
		global := place{text: g.globalName("g"), typ: g.someType()}
		declarations = append(declarations, fmt.Sprintf("var %s %s = %s", global.text, global.typ, g.literal(global.typ, 0)))
		g.places = append(g.places, global)
	}
	return lines(declarations...)
}

func (g *generator) declareEntry() string {
	body := []string{g.boundsGrid(), g.boundsGrid()}
	for range 4 {
		body = append(body, g.declaration())
	}
	variables := g.places
	body = append(body, "defer func() "+braces(g.observeAll(variables))+"()")
	g.budget = 2 * statementsInFunction
	body = append(body, g.statements(g.budget))
	for _, callee := range g.functions {
		body = append(body, "try(func() "+braces(g.call(callee))+")")
	}
	return fmt.Sprintf("func program%d() %s", g.seed, braces(body...))
}

func generateProgram(seed int) string {
	g := &generator{random: rand.New(rand.NewPCG(uint64(seed), 0)), seed: seed}
	g.types = slices.Concat(pick(g, themes...), []*goType{intType})
	if g.oneIn(3) {
		g.types = append(g.types, pick(g, themes...)...)
	}
	parts := []string{g.declareGlobals()}
	for range 1 + g.below(2) {
		parts = append(parts, g.declareFunction())
	}
	return strings.Join(append(parts, g.declareEntry()), "\n\n")
}

// generateFile spells a main package that runs the programs one after another. They share only the
// prelude, so each does the same alone as in company.
func generateFile(firstSeed, count int) string {
	parts := []string{prelude + declareCatalog()}
	var runs []string
	for seed := firstSeed; seed < firstSeed+count; seed++ {
		parts = append(parts, generateProgram(seed))
		runs = append(runs, fmt.Sprintf("run(%d, program%[1]d)", seed))
	}
	return strings.Join(append(parts, "func main() "+braces(runs...)+"\n"), "\n\n")
}
