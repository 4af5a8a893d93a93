// Statements that change data or show it.

package main

import (
	"fmt"
	"slices"
	"strings"
)

const (
	expressionDepth = 2
	maxAppendedTo   = 24 // a longer slice stops growing
)

// statements spells up to count statements, and then shows some of what they declared.
func (g *generator) statements(count int) string {
	outer := len(g.places)
	texts := []string{g.statement()}
	for len(texts) < count && g.budget > 0 {
		texts = append(texts, g.statement())
	}
	if len(g.places) > outer {
		texts = append(texts, g.observeAll(g.places[outer:]))
	}
	return lines(texts...)
}

func (g *generator) statement() string {
	g.budget--
	return g.choose(
		option{5, g.declaration},
		option{8, g.assignment},
		option{3, g.update},
		option{3, g.parallelAssignment},
		option{3, func() string { return g.withPlace(expressionDepth, anyPlace, g.observe) }},
		option{6, g.appendStatement},
		option{3, g.copyOrClear},
		option{8, g.mapStatement},
		option{2, g.commaOk},
		option{6, g.callStatement},
		option{1, g.probe},
		option{18, g.controlStatement},
	)
}

func (g *generator) observe(p place) string {
	return fmt.Sprintf("observe(%d, %s)", g.nextSerial(), p.typ.digest(p.text))
}

func (g *generator) observeAll(places []place) string {
	var texts []string
	for _, p := range places {
		texts = append(texts, g.observe(p))
	}
	return lines(texts...)
}

func (g *generator) declaration() string {
	t := g.someType()
	if !t.isNilable() && g.oneIn(8) {
		return fmt.Sprintf("var %s %s", g.declare(t), t)
	}
	value := g.value(t, expressionDepth)
	return g.declare(t) + " := " + value
}

func (g *generator) assignment() string {
	return g.withPlace(expressionDepth, writable(anyPlace), func(p place) string {
		return p.text + " = " + g.operand(p.typ, expressionDepth)
	})
}

func (g *generator) update() string {
	return g.withPlace(expressionDepth, writable(ofKind(integerKind)), g.updateOf)
}

func (g *generator) updateOf(p place) string {
	if g.oneIn(4) {
		return p.text + pick(g, "++", "--")
	}
	operator, right := g.arithmetic(p.typ, expressionDepth)
	return fmt.Sprintf("%s %s= %s", p, operator, right)
}

func (g *generator) parallelAssignment() string {
	var targets []place
	for range 2 + g.below(2) {
		if target, ok := g.findPlace(0, writable(anyPlace)); ok {
			targets = append(targets, target)
		}
	}
	if len(targets) == 0 {
		return ""
	}
	return list(targets, place.String) + " = " + list(targets, func(p place) string { return g.value(p.typ, 1) })
}

// appendStatement keeps spare capacity, and so aliasing, unless the slice had to grow.
func (g *generator) appendStatement() string {
	return g.withPlace(0, writable(ofKind(sliceKind)), func(target place) string {
		t, source, setup := target.typ, target.text, ""
		if g.oneIn(3) {
			source = g.localName()
			// A target that faults must do so before the append has its effect.
			setup = fmt.Sprintf("%s, _ := %s, %s", source, g.value(t, expressionDepth), target)
		}
		added := list(slices.Repeat([]*goType{t.elem}, 1+g.below(3)), func(elem *goType) string { return g.operand(elem, 1) })
		if t == bytesType && g.oneIn(3) {
			added = g.operand(stringType, 1) + "..."
		} else if g.oneIn(3) {
			added = g.value(t, 1) + "..."
		}
		return braces(setup, fmt.Sprintf("if room := cap(%s); room < %d ", source, maxAppendedTo)+braces(
			fmt.Sprintf("%s = append(%s, %s)", target, source, added),
			fmt.Sprintf("if len(%s) > room { %[1]s = clip(%[1]s) }", target)))
	})
}

func (g *generator) copyOrClear() string {
	return g.withPlace(0, ofKind(sliceKind), func(p place) string {
		target, from := g.value(p.typ, 1), p.typ
		if g.oneIn(5) {
			return "clear(" + target + ")"
		}
		if from == bytesType && g.oneIn(2) {
			from = stringType
		}
		return fmt.Sprintf("%scopy(%s, %s)", pick(g, "", "", "", "defer "), target, g.value(from, 1))
	})
}

func (g *generator) mapStatement() string {
	return g.withPlace(1, ofKind(mapKind), func(m place) string {
		t := m.typ
		entry := place{text: fmt.Sprintf("%s[%s]", m, g.operand(t.key, 1)), typ: t.elem}
		body := g.choose(
			option{6, func() string { return entry.text + " = " + g.operand(t.elem, expressionDepth) }},
			option{4, func() string { return g.updateEntry(entry) }},
			option{2, func() string { return fmt.Sprintf("delete(%s, %s)", m, g.operand(t.key, 1)) }},
			option{1, func() string { return "clear(" + m.text + ")" }},
			option{2, func() string { return g.fillMap(m) }},
			option{1, func() string {
				return fmt.Sprintf("{ m := %s; for k := range m { if %s%%3 == 0 { delete(m, k) } } }", m, t.key.digest("k"))
			}},
		)
		if g.daresFault() {
			return body
		}
		return fmt.Sprintf("if %s != nil %s", m, braces(body))
	})
}

func (g *generator) updateEntry(entry place) string {
	switch entry.typ.kind {
	case integerKind:
		return g.updateOf(entry)
	case stringKind:
		return entry.text + " += " + g.stringLiteral()
	case sliceKind:
		return fmt.Sprintf("%s = clip(append(%[1]s, %s))", entry, g.literal(entry.typ.elem, 0))
	}
	return ""
}

// fillMap adds enough entries to make a map grow.
func (g *generator) fillMap(m place) string {
	key := fmt.Sprintf("%s(n * %d)", m.typ.key, pick(g, 1, 7, 256))
	if m.typ.key == stringType {
		key = "string(rune(n * 37))"
	} else if m.typ.key.kind != integerKind {
		return ""
	}
	return fmt.Sprintf("for n := range %d { %s[%s] = %s }", pick(g, 9, 14, 60), m, key, g.value(m.typ.elem, 0))
}

func (g *generator) commaOk() string {
	return g.withPlace(1, ofKind(mapKind, interfaceKind), func(p place) string {
		t := pick(g, boxedTypes...)
		source := fmt.Sprintf("%s.(%s)", p, t)
		if p.typ.kind == mapKind {
			t, source = p.typ.elem, fmt.Sprintf("%s[%s]", p, g.operand(p.typ.key, 1))
		}
		return fmt.Sprintf("%s, %s := %s", g.declare(t), g.declare(boolType), source)
	})
}

func (g *generator) callStatement() string {
	return g.choose(
		option{1, func() string { return g.call(pick(g, g.functions...)) }},
		option{3, func() string {
			return g.withPlace(1, ofKind(funcKind), func(f place) string {
				return g.call(function{f.text, []*goType{f.typ.elem}, []*goType{f.typ.elem}})
			})
		}},
	)
}

// call puts the results in new variables, which the callee cannot touch, and passes them on.
func (g *generator) call(callee function) string {
	call := callee.name + "(" + list(callee.params, func(t *goType) string { return g.operand(t, 1) }) + ")"
	if g.oneIn(8) {
		return "defer " + call
	}
	var names, uses []string
	for _, t := range callee.results {
		result := place{text: g.localName(), typ: t}
		names, uses = append(names, result.text), append(uses, g.observe(result))
		if target, ok := g.findPlace(0, writable(ofType(t))); ok {
			uses = append(uses, target.text+" = "+result.text)
		}
	}
	return lines(strings.Join(names, ", ")+" := "+call, lines(uses...))
}

// probe compares the text of a run-time error, with operands that were evaluated beforehand.
func (g *generator) probe() string {
	return g.withPlace(0, ofKind(sliceKind, stringKind, arrayKind), func(p place) string {
		forms := []string{"x[i]", "x[i:]", "x[:i]", "x[i:j]", "x[j:i]"}
		if p.typ.kind != stringKind {
			forms = append(forms, "x[i:j:j]", "x[:j:i]", "x[j:i:i]")
		}
		return braces(
			fmt.Sprintf("x, i, j := %s, %s, %s", p, g.value(pick(g, integerTypes...), 1), g.value(intType, 0)),
			fmt.Sprintf("probe(func() { _, _, _ = %s, i, j })", pick(g, forms...)))
	})
}
