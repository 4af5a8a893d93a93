// A function that tempts the compiler to drop a bounds check. It relates two integers to the lengths
// of two slices, none of which is captured or addressed, and runs on a grid of edge cases.

package main

import "fmt"

type boundsGenerator struct {
	*generator
	integers []string // variables of type T
	guarded  string   // an element that was in range a moment ago
	inLoop   bool
}

func (g *boundsGenerator) slice() string   { return pick(g, "s", "s", "s", "t") }
func (g *boundsGenerator) integer() string { return pick(g, g.integers...) }
func (g *boundsGenerator) small() int      { return 1 + g.below(4) }

// amount spells a T that is not a constant.
func (g *boundsGenerator) amount() string {
	base := pick(g, g.integer(), g.integers[len(g.integers)-1], g.integer(), "T(len("+g.slice()+"))")
	switch g.below(8) {
	case 0, 1:
		return fmt.Sprintf("(%s %s %d)", base, pick(g, "+", "-"), pick(g, 1, 1, 2))
	case 2:
		return fmt.Sprintf("(%s %s %d)", base, pick(g, "&", "%", "/", ">>", "<<", "*", "|", "&^"), g.small())
	case 3:
		form := pick(g, "(%s + %s)", "(%s - %s)", "(%s & %s)", "(%s %% %s)", "min(%s, %s)", "max(%s, %s)",
			"((%s + %s) / 2)", "T(uint(%s+%s) >> 1)")
		return fmt.Sprintf(form, base, g.amount())
	}
	return base
}

func (g *boundsGenerator) test() string {
	relation := pick(g, "<", "<", "<=", ">", ">=", "==", "!=")
	switch g.below(8) {
	case 0:
		return fmt.Sprintf("%s %s %s", g.amount(), relation, g.amount())
	case 1, 2:
		return fmt.Sprintf("%s %s %d", pick(g, g.amount(), "len("+g.slice()+")"), relation, g.small()-1)
	case 3:
		return fmt.Sprintf(pick(g, "(%s && %s)", "(%s || %s)", "!(%s && %s)"), g.test(), g.test())
	case 4, 5:
		return fmt.Sprintf("(%s >= 0 && int(%[1]s) %s len(%s))", g.integer(), relation, g.slice())
	}
	wide := pick(g, "int", "uint", "uint", "uint8", "T")
	return fmt.Sprintf("%s(%s) %s %[1]s(len(%[4]s))", wide, g.amount(), relation, g.slice())
}

func (g *boundsGenerator) access() string {
	s := g.slice()
	element := pick(g,
		fmt.Sprintf("%s[%s]", s, g.amount()), fmt.Sprintf("%s[%s]", s, g.integers[len(g.integers)-1]),
		fmt.Sprintf("%s[%d]", s, g.small()-1), fmt.Sprintf("%s[len(%[1]s)-%d]", s, g.small()),
		fmt.Sprintf("len(%s[%s:%s])", s, g.amount(), pick(g, "", g.amount())),
		fmt.Sprintf("(*[4]int)(gridElements[:])[%s]", g.amount()))
	if g.guarded != "" && !g.oneIn(4) {
		element = g.guarded
	}
	return fmt.Sprintf("gridSum = mix(gridSum, uint64(%s))", element)
}

func (g *boundsGenerator) change() string {
	s := g.slice()
	return pick(g,
		g.integer()+pick(g, "++", "--"), g.integer()+" = "+g.amount(), "i, j = j, i", "s, t = t, s",
		fmt.Sprintf("%s = %s[%s]", s, g.slice(), pick(g, "1:", ":len(t)/2", ":"+g.amount(), g.amount()+":")))
}

func (g *boundsGenerator) exit() string {
	if g.inLoop {
		return pick(g, "break", "continue", "return")
	}
	return "return"
}

func (g *boundsGenerator) loop(depth int) string {
	counter := g.localName()
	step := pick(g, "++", "++", "--", " += 2", " += 100")
	header := pick(g,
		fmt.Sprintf("%s := %s; %[1]s %[3]s %s; %[1]s%[5]s", counter, pick(g, "T(0)", g.amount()),
			pick(g, "<", "<", "<=", "!="), pick(g, "T(len(s))", g.amount()), step),
		fmt.Sprintf("%s := T(len(s)) - %d; %[1]s >= 0; %[1]s--", counter, g.below(3)),
		fmt.Sprintf("%s := range %s", counter, pick(g, "T(len(s))", g.amount())),
		fmt.Sprintf("%s := %s; %s;", counter, g.amount(), g.test()))
	inner := *g
	inner.integers, inner.inLoop = append(g.integers, counter), true
	return "for " + header + " " +
		braces("_ = "+counter, "if spent() { return }", inner.block(depth), pick(g, "", inner.change()))
}

// guard proves an index, which the accesses within then favour.
func (g *boundsGenerator) guard(depth int) string {
	index, s := pick(g, g.integer(), g.amount()), g.slice()
	inner := *g
	inner.guarded = fmt.Sprintf("%s[%s]", s, index)
	test := pick(g, "uint(%s) < uint(len(%s))", "%s >= 0 && int(%[1]s) < len(%s)")
	return "if " + fmt.Sprintf(test, index, s) + " " + braces(pick(g, inner.block(depth), inner.loop(depth)))
}

// block ends with an access, after up to three statements that bear on it.
func (g *boundsGenerator) block(depth int) string {
	var texts []string
	for range g.below(depth + 2) {
		nested := min(depth, 1)
		texts = append(texts, g.choose(
			option{3, g.change},
			option{1, g.access},
			option{3, func() string { return fmt.Sprintf("if %s { %s }", g.test(), pick(g, g.exit(), g.change())) }},
			option{3 * nested, func() string { return "if " + g.test() + " " + braces(g.block(depth-1)) }},
			option{4 * nested, func() string { return g.guard(depth - 1) }},
			option{4 * nested, func() string { return g.loop(depth - 1) }},
		))
	}
	return lines(append(texts, g.access())...)
}

// boundsGrid spells a statement that runs such a function.
func (g *generator) boundsGrid() string {
	t := pick(g, intType, intType, pick(g, integerTypes...))
	bounds := boundsGenerator{generator: g, integers: []string{"i", "j"}}
	return braces("type T = "+t.name, fmt.Sprintf("observe(%d, grid(func(s, t []int, i, j T) %s))",
		g.nextSerial(), braces(bounds.block(2))))
}
