// Places: the variables in scope, and their fields, elements and targets.

package main

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
)

// indexMark stands for an index that is spelt only once its place has been chosen.
const indexMark = "#"

var markedIndex = regexp.MustCompile(indexMark + `\d+`)

// parts lists a place and all that it holds. Only if mayFault does it follow pointers and slices.
func (p place) parts(mayFault bool) []place {
	var inner []place
	switch t := p.typ; {
	case t.kind == structKind:
		for i, field := range t.fields {
			inner = append(inner, place{fmt.Sprint(p.text, ".f", i), field, p.readOnly})
		}
	case t.kind == arrayKind:
		inner = append(inner, place{fmt.Sprintf("%s[%s%d]", p.text, indexMark, t.length), t.elem, p.readOnly})
	case t.kind == sliceKind && mayFault:
		inner = append(inner, place{p.text + "[" + indexMark + "0]", t.elem, false})
	case t.kind == stringKind && mayFault:
		inner = append(inner, place{p.text + "[" + indexMark + "0]", byteType, true})
	case t.kind == pointerKind && mayFault:
		inner = append(inner, place{"(*" + p.text + ")", t.elem, false})
	}
	all := []place{p}
	for _, part := range inner {
		all = append(all, part.parts(mayFault)...)
	}
	return all
}

// index spells an index into an array of this length, or into a slice or string if that is 0.
func (g *generator) index(length, depth int) string {
	switch {
	case length == 0 && g.oneIn(2):
		return fmt.Sprint(g.below(3))
	case length == 0 || depth > 0 && g.daresFault():
		return g.value(pick(g, intType, intType, byteType, runeType), depth-1) + pick(g, "", "&3", "%4")
	case depth <= 0 || g.oneIn(2):
		return fmt.Sprint(g.below(length))
	}
	return fmt.Sprintf(pick(g, "uint(%s)%%%d", "%s&(%d-1)"), g.value(intType, depth-1), length)
}

// findPlace chooses a place that suits, and favours those declared last. Its indices have this depth.
func (g *generator) findPlace(depth int, suits func(place) bool) (found place, ok bool) {
	mayFault := depth > 0 && g.daresFault()
	var candidates []place
	for _, variable := range g.places {
		candidates = append(candidates, variable.parts(mayFault)...)
	}
	candidates = slices.DeleteFunc(candidates, func(p place) bool { return !suits(p) })
	if len(candidates) == 0 {
		return place{}, false
	}
	found = candidates[max(g.below(len(candidates)), g.below(len(candidates)))]
	found.text = markedIndex.ReplaceAllStringFunc(found.text, func(mark string) string {
		length, _ := strconv.Atoi(mark[len(indexMark):])
		return g.index(length, depth)
	})
	return found, true
}

// withPlace spells something about a place that suits, or gives "" if there is none.
func (g *generator) withPlace(depth int, suits func(place) bool, spell func(place) string) string {
	if found, ok := g.findPlace(depth, suits); ok {
		return spell(found)
	}
	return ""
}

func (p place) String() string { return p.text }

func anyPlace(place) bool { return true }

func ofType(t *goType) func(place) bool {
	return func(p place) bool { return p.typ == t }
}

func ofKind(kinds ...kind) func(place) bool {
	return func(p place) bool { return slices.Contains(kinds, p.typ.kind) }
}

func holding(container kind, elem *goType) func(place) bool {
	return func(p place) bool { return p.typ.kind == container && p.typ.elem == elem }
}

func writable(suits func(place) bool) func(place) bool {
	return func(p place) bool { return !p.readOnly && suits(p) }
}
