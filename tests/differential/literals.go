// Literals, which favour the values and sizes at which a compiler changes its method.

package main

import (
	"fmt"
	"strconv"
	"strings"
)

var stringPieces = []string{"", "a", "b", "ab", "é", "世界", "\x00", "\xff", "\xe4\xb8", "😀", "0123456789abcdef"}

func (g *generator) integerLiteral(t *goType) string {
	var bits uint64
	switch g.below(8) {
	case 0:
		bits = g.random.Uint64()
	case 1:
		bits = 1<<g.below(t.bits) - pick[uint64](g, 0, 1)
	case 2:
		bits = pick[uint64](g, 0, 1<<(t.bits-1)) - pick[uint64](g, 0, 1)
	default:
		bits = g.random.Uint64N(6)
	}
	unused := 64 - t.bits
	if t.signed {
		return fmt.Sprint(int64(bits<<unused) >> unused)
	}
	return fmt.Sprint(bits << unused >> unused)
}

func (g *generator) stringLiteral() string {
	text := ""
	for range g.below(5) {
		text += pick(g, stringPieces...)
	}
	return strconv.Quote(text)
}

// literal spells a value that is assignable to t. At depth 0 it reads no variable and cannot panic.
func (g *generator) literal(t *goType, depth int) string {
	switch t.kind {
	case integerKind:
		return g.integerLiteral(t)
	case boolKind:
		return pick(g, "true", "false")
	case stringKind:
		return g.stringLiteral()
	case arrayKind:
		return t.name + g.elements(t.elem, pick(g, min(t.length, 6), g.below(min(t.length, 6))), t.length, depth)
	case sliceKind:
		count := pick(g, 0, 1, 3, 3, 4, 5, 6)
		return t.name + g.elements(t.elem, count, count+2, depth)
	case mapKind:
		return t.name + g.pairs(t, depth)
	case structKind:
		return t.name + g.fields(t, depth)
	case pointerKind:
		if t.elem.kind == structKind || t.elem.kind == arrayKind {
			return "&" + g.literal(t.elem, depth)
		}
		return fmt.Sprintf("new((%s)(%s))", t.elem, g.element(t.elem, depth))
	case funcKind:
		return fmt.Sprintf("%s[%s]", pick(g, "same", "opaque"), t.elem)
	}
	held := pick(g, boxedTypes...)
	return fmt.Sprintf("(%s)(%s)", held, g.element(held, depth))
}

func (g *generator) element(t *goType, depth int) string {
	if depth > 0 && g.oneIn(2) {
		return g.value(t, depth-1)
	}
	return g.literal(t, 0)
}

// elements spells count elements, at indices below limit.
func (g *generator) elements(t *goType, count, limit, depth int) string {
	if !t.isOrdered() && !g.oneIn(4) {
		count = min(count, 2)
	}
	keyed := g.oneIn(4)
	var texts []string
	for _, index := range g.random.Perm(limit)[:count] {
		text := g.element(t, depth)
		if keyed {
			text = fmt.Sprint(index, ": ", text)
		}
		texts = append(texts, text)
	}
	return "{" + strings.Join(texts, ", ") + "}"
}

// pairs has constant keys that differ, since the order of its assignments is not specified.
func (g *generator) pairs(t *goType, depth int) string {
	count := g.below(4)
	if !t.key.isOrdered() {
		count = min(count, 1)
	} else if t.elem.isOrdered() && g.oneIn(8) {
		count = 50
	}
	seen := map[string]bool{}
	var texts []string
	for range count {
		key := g.literal(t.key, 0)
		if !seen[key] {
			seen[key] = true
			texts = append(texts, key+": "+g.element(t.elem, depth-len(texts)/3))
		}
	}
	return "{" + strings.Join(texts, ", ") + "}"
}

func (g *generator) fields(t *goType, depth int) string {
	var texts []string
	for _, i := range g.random.Perm(len(t.fields)) {
		if !g.oneIn(5) {
			texts = append(texts, fmt.Sprintf("f%d: %s", i, g.element(t.fields[i], depth)))
		}
	}
	return "{" + strings.Join(texts, ", ") + "}"
}
