// Statements that hold others. Many establish a fact, such as an index in range, and then offer
// the guarded place to a body that is free to make the fact false again.

package main

import "fmt"

func (g *generator) controlStatement() string {
	if g.budget <= 0 {
		return ""
	}
	defer g.enter()()
	return g.choose(
		option{3, g.ifStatement},
		option{2, g.switchStatement},
		option{2, g.typeSwitch},
		option{5, g.guardIndex},
		option{4, g.guardPointer},
		option{4, g.alias},
		option{4, g.collect},
		option{3, g.countedLoop},
		option{5, g.rangeLoop},
		option{2, g.kernel},
		option{4, g.tryStatement},
		option{1, func() string { return "defer " + g.closure() + "()" }},
		option{1, func() string { return g.closure() + "()" }},
		option{3, g.jump},
	)
}

func (g *generator) body() string {
	defer g.enter()()
	return g.statements(1 + g.below(3))
}

func (g *generator) closure() string {
	defer g.enter()()
	g.results, g.loops = nil, nil
	return "func() " + braces(g.body())
}

func (g *generator) tryStatement() string {
	g.recovered = true
	return "try(" + g.closure() + ")"
}

// deferRecovery lets the rest of a function panic, and then shows what that left behind.
func (g *generator) deferRecovery() string {
	g.recovered = true
	return "defer func() " + braces("report(recover())", g.withPlace(0, anyPlace, g.observe), g.assignment()) + "()"
}

func (g *generator) returnStatement() string {
	if len(g.results) == 0 || g.oneIn(5) {
		return "return"
	}
	return "return " + list(g.results, func(t *goType) string { return g.operand(t, expressionDepth) })
}

func (g *generator) jump() string {
	jump := ""
	switch {
	case len(g.loops) > 0 && !g.oneIn(4):
		jump = pick(g, "break ", "continue ") + pick(g, g.loops...)
	case g.daresFault():
		jump = fmt.Sprintf("panic(%s)", g.value(intType, 0))
	case len(g.results) > 0:
		jump = g.returnStatement()
	default:
		return ""
	}
	return fmt.Sprintf("if %s { %s }", g.condition(1), jump)
}

func (g *generator) ifStatement() string {
	text := "if " + g.condition(expressionDepth) + " " + braces(g.body())
	if g.oneIn(2) {
		text += " else " + braces(g.body())
	}
	return text
}

func (g *generator) switchStatement() string {
	t := pick(g, intType, stringType, g.someType())
	if !t.isOrdered() {
		return ""
	}
	clauses := []string{"switch " + g.value(t, 1) + " {"}
	seen := map[string]bool{}
	for range 3 {
		if label := g.operand(t, 0); !seen[label] {
			seen[label] = true
			clauses = append(clauses, "case "+label+": "+braces(g.assignment())+pick(g, "", "", "; fallthrough"))
		}
	}
	return lines(append(clauses, "default: "+braces(g.body()), "}")...)
}

func (g *generator) typeSwitch() string {
	return g.withPlace(1, ofType(anyType), func(box place) string {
		t, fallback := pick(g, boxedTypes...), g.body()
		held := g.declare(t)
		return lines(
			fmt.Sprintf("switch %s := %s.(type) {", held, box),
			fmt.Sprintf("case %s: %s", t, braces(g.body(), g.observe(place{text: held, typ: t}))),
			"default: "+braces(fallback), "}")
	})
}

// offerElement makes container[index] a place.
func (g *generator) offerElement(container place, index string) {
	element := place{fmt.Sprintf("%s[%s]", container, index), container.typ.elem, container.readOnly}
	if container.typ.kind == stringKind {
		element.typ, element.readOnly = byteType, true
	}
	g.places = append(g.places, element)
}

// useOffer spells a body, and then reads the place that was offered last.
func (g *generator) useOffer() string {
	return lines(g.body(), g.observe(g.places[len(g.places)-1]))
}

func (g *generator) guardIndex() string {
	return g.withPlace(0, ofKind(sliceKind, stringKind), func(s place) string {
		start := g.value(intType, 1) + pick(g, "", " & 1", " & 3", " % 3")
		index := g.declare(intType)
		guard := pick(g, "uint(%s) < uint(len(%s))", "%s >= 0 && %[1]s < len(%s)", "%s > 0 && %[1]s <= len(%s)-1")
		if g.daresFault() {
			guard = pick(g, "%s < len(%s)", "%s >= 0 && %[1]s <= len(%s)", "%s >= 0 && %[1]s-1 < len(%s)")
		}
		g.offerElement(s, index)
		both := ""
		if element := g.places[len(g.places)-1]; !element.readOnly && g.oneIn(3) {
			both = fmt.Sprintf("%s, %s = %[1]s/2, %[3]s", index, element, g.value(element.typ, 1))
		}
		return fmt.Sprintf("if %s := %s; %s %s", index, start, fmt.Sprintf(guard, index, s), braces(both, g.useOffer()))
	})
}

func (g *generator) guardPointer() string {
	return g.withPlace(0, ofKind(pointerKind), func(p place) string {
		g.places = append(g.places, place{text: "(*" + p.text + ")", typ: p.typ.elem})
		return fmt.Sprintf("if %s != nil %s", p, braces(g.useOffer()))
	})
}

// alias gives a place a second name, and assigns to the two together.
func (g *generator) alias() string {
	return g.withPlace(0, writable(anyPlace), func(original place) string {
		t, pointer := original.typ, g.localName()
		second := place{text: "(*" + pointer + ")", typ: t}
		other := g.value(t, 1)
		third := place{text: g.declare(t), typ: t}
		g.places = append(g.places, original, second)
		some := func() string { return pick(g, original, second, third).text }
		return braces(
			fmt.Sprintf("%s, %s := &%s, %s", pointer, third, original, other),
			fmt.Sprintf("%s, %s = %s, %s", some(), some(), some(), some()),
			g.useOffer(), g.observe(third))
	})
}

// collect keeps a reference from each iteration of a loop, in an array that need not escape.
func (g *generator) collect() string {
	t := g.someType()
	if t.elem == nil || t.kind == arrayKind {
		return ""
	}
	kept, counter := g.localName(), g.localName()
	g.repeats = true
	g.places = append(g.places, place{text: counter, typ: intType, readOnly: true})
	start := g.value(t.elem, expressionDepth)
	local := place{text: g.declare(t.elem), typ: t.elem}
	reference := g.reference(t, local)
	use := g.observe(place{text: "e", typ: t})
	if t.kind == funcKind {
		use = g.observe(place{text: fmt.Sprintf("e(%s)", g.literal(t.elem, 0)), typ: t.elem})
	}
	return braces(fmt.Sprintf("var %s [3]%s", kept, t),
		fmt.Sprintf("for %s := range 3 ", counter)+braces(
			local.text+" := "+start, fmt.Sprintf("%s[%s] = %s", kept, counter, reference), g.update(), g.assignment()),
		fmt.Sprintf("for _, e := range %s { %s }", kept, use))
}

// reference spells a new pointer, slice, map or function that leads to a variable or its value.
func (g *generator) reference(t *goType, to place) string {
	switch t.kind {
	case pointerKind:
		return fmt.Sprintf(pick(g, "&%s", "same(&%s)", "new(%s)"), to)
	case sliceKind:
		return fmt.Sprintf(pick(g, "[]%s{%s}", "(&[2]%s{1: %s})[:]", "append(make([]%s, 1, 2), %s)"), t.elem, to)
	case mapKind:
		return fmt.Sprintf("%s{%s: %s}", t, g.literal(t.key, 0), to)
	}
	return fmt.Sprintf(pick(g, "func(%s) %[1]s { return %s }", "func(e %s) %[1]s { e, %s = %[2]s, e; return e }"), t.elem, to)
}

// loop adds a label and a body to a header. A loop that might run long spends fuel.
func (g *generator) loop(header string, mightRunLong bool, body func() string) string {
	label := fmt.Sprint("loop", g.nextSerial())
	limit := "if false { break " + label + " }"
	if mightRunLong || g.repeats {
		limit = "if spent() { break " + label + " }"
	}
	g.loops, g.repeats = append(g.loops, label), true
	return label + ": for " + header + " " + braces(limit, body())
}

func (g *generator) countedLoop() string {
	if s, ok := g.findPlace(0, ofKind(sliceKind, stringKind)); ok && g.oneIn(2) {
		index := g.declare(intType)
		g.offerElement(s, index)
		header := pick(g, "%s := 0; %[1]s < len(%s); %[1]s++", "%s := len(%s) - 1; %[1]s >= 0; %[1]s--",
			"%s := 1; %[1]s < len(%s); %[1]s += 2")
		return g.loop(fmt.Sprintf(header, index, s), true, g.useOffer)
	}
	t := pick(g, intType, intType, pick(g, integerTypes...))
	limit := g.value(t, 1)
	counter := g.declare(t)
	if g.oneIn(2) {
		return g.loop(fmt.Sprintf("%s := range %s%%3 + 2", counter, limit), false, g.useOffer)
	}
	return g.loop(fmt.Sprintf("%s, end := %s(0), %s&3; %[1]s <= end; %[1]s++", counter, t, limit), true, g.useOffer)
}

func (g *generator) rangeLoop() string {
	return g.withPlace(0, ofKind(sliceKind, arrayKind, stringKind), func(s place) string {
		over, elem := s.text, s.typ.elem
		switch {
		case s.typ.kind == stringKind:
			elem = runeType
		case s.typ.kind == sliceKind && g.oneIn(4):
			over = "each(" + over + ")"
		case s.typ.kind == arrayKind && !s.readOnly:
			over = fmt.Sprintf(pick(g, "%s", "%s", "&%s", "%s[:]"), over)
		}
		index, element := g.declare(intType), place{text: g.declare(elem), typ: elem}
		g.offerElement(s, index)
		return g.loop(fmt.Sprintf("%s, %s := range %s", index, element, over), s.typ.kind != arrayKind, func() string {
			return lines(g.useOffer(), g.observe(element))
		})
	})
}

// kernel is a loop for the vectoriser, over slices that may overlap or be too short.
func (g *generator) kernel() string {
	isNumbers := func(p place) bool { return p.typ.kind == sliceKind && p.typ.elem.kind == integerKind }
	return g.withPlace(0, isNumbers, func(s place) string {
		operands := fmt.Sprintf("to, from := %s, %s", s, g.value(s.typ, 1))
		header := pick(g, "i := range to", "i := range from", "i := 1; i < len(to); i++",
			"i := len(from) - 1; i >= 0; i--", "i := 0; i <= len(to); i++", "i := range 33")
		index := func() string { return pick(g, "i", "i", "i", "i+1", "i-1", "i/2", "0") }
		return "try(func() " + braces(operands, fmt.Sprintf("for %s { to[%s] %s from[%s] + %s(i) }",
			header, index(), pick(g, "=", "+=", "^="), index(), s.typ.elem)) + ")"
	})
}
