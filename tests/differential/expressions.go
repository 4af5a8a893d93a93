// Expressions. They have no effects, and each is spelt so that it can stand as any operand.

package main

import (
	"fmt"
	"slices"
)

// value spells an expression of exactly type t. It is never a constant, so it may overflow or be
// out of range without making the program invalid.
func (g *generator) value(t *goType, depth int) string {
	read := func() string { return g.withPlace(depth, ofType(t), place.String) }
	if depth <= 0 {
		return g.choose(option{12, read}, option{1, func() string { return g.fresh(t, 0) }})
	}
	return g.choose(
		option{6, read},
		option{2, func() string { return g.fresh(t, depth) }},
		option{10, func() string { return g.operation(t, depth) }},
		option{2, func() string { return g.lookup(t, depth) }},
		option{1, func() string { return g.assertion(t, depth) }},
		option{1, func() string { return fmt.Sprintf("%s(%s)", pick(g, "same", "opaque"), g.value(t, depth-1)) }},
	)
}

// operand spells a value or an untyped constant.
func (g *generator) operand(t *goType, depth int) string {
	if t.isOrdered() && g.oneIn(3) {
		return g.literal(t, 0)
	}
	return g.value(t, depth)
}

func (g *generator) fresh(t *goType, depth int) string {
	switch {
	case t.isOrdered() || t.kind == boolKind:
		return fmt.Sprintf("%s[%s](%s)", pick(g, "same", "opaque"), t, g.literal(t, 0))
	case t.isNilable() && g.oneIn(20):
		return fmt.Sprintf("same[%s](nil)", t)
	case t.kind == funcKind || t.kind == interfaceKind:
		return fmt.Sprintf("(%s)(%s)", t, g.literal(t, depth))
	}
	return "(" + g.literal(t, depth) + ")"
}

func (g *generator) lookup(t *goType, depth int) string {
	return g.withPlace(depth, holding(mapKind, t), func(m place) string {
		return fmt.Sprintf("%s[%s]", m, g.operand(m.typ.key, depth-1))
	})
}

func (g *generator) assertion(t *goType, depth int) string {
	if !slices.Contains(boxedTypes, t) || !g.daresFault() {
		return ""
	}
	return g.withPlace(depth, ofType(anyType), func(box place) string { return fmt.Sprintf("%s.(%s)", box, t) })
}

func (g *generator) operation(t *goType, depth int) string {
	switch t.kind {
	case integerKind:
		return g.integerOperation(t, depth)
	case boolKind:
		return g.condition(depth)
	case stringKind:
		return g.stringOperation(depth)
	case sliceKind:
		return g.sliceOperation(t, depth)
	case arrayKind:
		return g.convertSlice(t, t.elem, depth)
	case pointerKind:
		return g.address(t, depth)
	case funcKind:
		return g.functionValue(t, depth)
	case mapKind:
		return g.choose(option{1, func() string { return fmt.Sprintf("make(%s, %d)", t, pick(g, 0, 8, 9, 100)) }},
			option{3, func() string { return g.fresh(t, depth) }})
	}
	return g.fresh(t, depth)
}

// arithmetic spells an operator and its right operand.
func (g *generator) arithmetic(t *goType, depth int) (operator, right string) {
	operator = pick(g, "+", "+", "-", "-", "*", "/", "%", "&", "|", "^", "&^", "<<", ">>")
	switch operator {
	case "/", "%":
		if right = g.operand(t, depth); right == "0" || !g.daresFault() {
			right = "(" + right + " | 1)"
		}
	case "<<", ">>":
		if g.oneIn(2) {
			right = fmt.Sprint(pick(g, 1, 3, t.bits-1, t.bits, 65))
		} else if right = g.value(pick(g, integerTypes...), depth); !g.daresFault() {
			right = fmt.Sprintf(pick(g, "uint64(%s)", "(%s & 63)", "uint8(%s)"), right)
		}
	default:
		right = g.operand(t, depth)
	}
	return operator, right
}

func (g *generator) integerOperation(t *goType, depth int) string {
	return g.choose(
		option{8, func() string {
			operator, right := g.arithmetic(t, depth-1)
			return fmt.Sprintf("(%s %s %s)", g.value(t, depth-1), operator, right)
		}},
		option{1, func() string { return "(" + pick(g, "-", "^") + g.value(t, depth-1) + ")" }},
		option{2, func() string { return fmt.Sprintf("%s(%s)", t, g.value(pick(g, integerTypes...), depth-1)) }},
		option{1, func() string { return g.extreme(t, depth) }},
		option{2, func() string {
			return g.withPlace(depth, ofKind(sliceKind, stringKind, mapKind), func(p place) string {
				if p.typ.kind == sliceKind && g.oneIn(3) {
					return fmt.Sprintf("%s(cap(%s))", t, p)
				}
				return fmt.Sprintf("%s(len(%s))", t, g.value(p.typ, depth-1))
			})
		}},
	)
}

func (g *generator) extreme(t *goType, depth int) string {
	return fmt.Sprintf("%s(%s, %s)", pick(g, "min", "max"), g.value(t, depth-1), g.operand(t, depth-1))
}

func (g *generator) condition(depth int) string {
	t := pick(g, g.someType(), g.someType(), intType)
	left := g.value(t, depth-1)
	switch {
	case depth > 1 && g.oneIn(3):
		return fmt.Sprintf("(%s %s%s)", g.condition(depth-1), pick(g, "&& ", "|| ", "&& !"), g.condition(depth-1))
	case t.isOrdered():
		return fmt.Sprintf("(%s %s %s)", left, pick(g, "<", "<=", ">", ">=", "==", "!="), g.operand(t, depth-1))
	case t.isComparable():
		return fmt.Sprintf("(%s %s %s)", left, pick(g, "==", "!="), g.value(t, depth-1))
	case t.isNilable():
		return fmt.Sprintf("(%s != nil)", left)
	}
	return g.condition(depth)
}

func (g *generator) stringOperation(depth int) string {
	part := func() string { return g.operand(stringType, depth-1) }
	return g.choose(
		option{2, func() string { return fmt.Sprintf("short(%s + %s)", g.value(stringType, depth-1), part()) }},
		option{1, func() string { return fmt.Sprintf("short(%s + %s + %s)", part(), part(), part()) }},
		option{3, func() string {
			return "string(" + g.value(pick(g, bytesType, bytesType, runesType, runeType), depth-1) + ")"
		}},
		option{3, func() string { return g.slicing(ofType(stringType), depth) }},
		option{1, func() string { return g.extreme(stringType, depth) }},
	)
}

func (g *generator) sliceOperation(t *goType, depth int) string {
	return g.choose(
		option{5, func() string { return g.slicing(ofType(t), depth) }},
		option{4, func() string { return g.slicing(writable(holding(arrayKind, t.elem)), depth) }},
		option{2, func() string {
			length := pick(g, 0, 2, 4, 35)
			return fmt.Sprintf("make(%s, %d, %d)", t, length, length+g.below(5))
		}},
		option{1, func() string {
			return fmt.Sprintf("make(%s, %s&7%s)", t, g.value(intType, depth-1), pick(g, "", ", 8"))
		}},
		option{4, func() string {
			if t != bytesType && t != runesType {
				return ""
			}
			return fmt.Sprintf("clip(%s(%s))", t, g.operand(stringType, depth-1))
		}},
	)
}

func (g *generator) slicing(suits func(place) bool, depth int) string {
	return g.withPlace(depth, suits, func(p place) string {
		limit := "len"
		if p.typ.kind == sliceKind {
			limit = pick(g, "len", "cap")
		}
		bound := func(limit string) string {
			if g.daresFault() {
				return g.value(intType, depth-1)
			}
			return fmt.Sprintf("upTo(%s, %s(%s))", g.operand(intType, depth-1), limit, p)
		}
		switch {
		case g.oneIn(4):
			return p.text + "[:]"
		case g.oneIn(3):
			return fmt.Sprintf("%s[%s:]", p, bound("len"))
		case p.typ.kind != stringKind && g.oneIn(3):
			return fmt.Sprintf("%s[:%s:len(%[1]s)]", p, bound("len"))
		}
		return fmt.Sprintf("%s[:%s]", p, bound(limit))
	})
}

// convertSlice converts a slice to an array, or to a pointer to one.
func (g *generator) convertSlice(t, elem *goType, depth int) string {
	if !g.daresFault() {
		return ""
	}
	return g.withPlace(depth, holding(sliceKind, elem), func(s place) string { return fmt.Sprintf("(%s)(%s)", t, s) })
}

func (g *generator) address(t *goType, depth int) string {
	if t.elem.kind == arrayKind && g.oneIn(3) {
		return g.convertSlice(t, t.elem.elem, depth)
	}
	return g.withPlace(depth, writable(ofType(t.elem)), func(p place) string { return "(&" + p.text + ")" })
}

func (g *generator) functionValue(t *goType, depth int) string {
	if t.elem == intType && g.oneIn(3) {
		return g.withPlace(depth, writable(ofType(pairType)), func(p place) string { return p.text + pick(g, ".plus", ".bump") })
	}
	if g.budget <= 0 {
		return ""
	}
	g.budget--
	return "(func" + g.signatureAndBody([]*goType{t.elem}, []*goType{t.elem}, 2) + ")"
}
