// The types that programs draw on, and for each a function that digests a value of it.

package main

import (
	"fmt"
	"strings"
)

type kind int

const (
	integerKind kind = iota
	boolKind
	stringKind
	arrayKind
	sliceKind
	mapKind
	pointerKind
	structKind
	funcKind
	interfaceKind
)

// A goType is unique for its name. None has size zero, since pointers to such values may or may
// not be equal, and none is recursive, so that a digest ends.
type goType struct {
	kind   kind
	name   string
	id     int
	bits   int
	signed bool
	length int
	key    *goType
	elem   *goType   // also a function's parameter and result
	fields []*goType // named f0, f1 and so on
}

var catalog []*goType

func intern(wanted goType) *goType {
	for _, known := range catalog {
		if known.name == wanted.name {
			return known
		}
	}
	wanted.id = len(catalog)
	catalog = append(catalog, &wanted)
	return &wanted
}

func integer(name string, bits int) *goType {
	return intern(goType{kind: integerKind, name: name, bits: bits, signed: name[0] == 'i'})
}

func arrayOf(length int, elem *goType) *goType {
	name := fmt.Sprintf("[%d]%s", length, elem)
	return intern(goType{kind: arrayKind, name: name, length: length, elem: elem})
}

func sliceOf(elem *goType) *goType {
	return intern(goType{kind: sliceKind, name: "[]" + elem.name, elem: elem})
}

func mapOf(key, elem *goType) *goType {
	return intern(goType{kind: mapKind, name: fmt.Sprintf("map[%s]%s", key, elem), key: key, elem: elem})
}

func pointerTo(elem *goType) *goType {
	return intern(goType{kind: pointerKind, name: "*" + elem.name, elem: elem})
}

func funcOf(elem *goType) *goType {
	return intern(goType{kind: funcKind, name: fmt.Sprintf("func(%s) %s", elem, elem), elem: elem})
}

func structOf(name string, fields ...*goType) *goType {
	return intern(goType{kind: structKind, name: name, fields: fields})
}

var (
	intType    = integer("int", 64)
	byteType   = integer("uint8", 8)
	runeType   = integer("int32", 32)
	boolType   = intern(goType{kind: boolKind, name: "bool"})
	stringType = intern(goType{kind: stringKind, name: "string"})
	anyType    = intern(goType{kind: interfaceKind, name: "any"})
	intsType   = sliceOf(intType)
	bytesType  = sliceOf(byteType)
	runesType  = sliceOf(runeType)
	pairType   = structOf("pair", intType, intType)
	paddedType = structOf("padded", byteType, intType, stringType, integer("int16", 16))
	holderType = structOf("holder", pointerTo(intType), intsType, arrayOf(3, intType))

	integerTypes = []*goType{
		intType, byteType, runeType, integer("int8", 8), integer("int16", 16), integer("int64", 64),
		integer("uint16", 16), integer("uint32", 32), integer("uint64", 64),
	}

	// boxedTypes are those that an interface may hold.
	boxedTypes = []*goType{intType, byteType, stringType, pairType, pointerTo(intType), intsType}

	// A program's variables come from one or two themes, so that they meet and alias often.
	themes = [][]*goType{
		integerTypes,
		{intsType, arrayOf(3, intType), pointerTo(arrayOf(3, intType)), pointerTo(intType)},
		{intsType, sliceOf(intsType), pointerTo(intsType), arrayOf(20, intType)},
		{stringType, bytesType, runesType, arrayOf(8, byteType), mapOf(stringType, intType)},
		{stringType, sliceOf(stringType), arrayOf(5, stringType), mapOf(byteType, stringType)},
		{pairType, pointerTo(pairType), sliceOf(pairType), arrayOf(6, pairType), funcOf(intType)},
		{pointerTo(intType), pointerTo(pointerTo(intType)), sliceOf(pointerTo(intType)), funcOf(pointerTo(intType))},
		{holderType, pointerTo(holderType), sliceOf(holderType), mapOf(intType, holderType), intsType},
		{paddedType, sliceOf(paddedType), mapOf(paddedType, intType), arrayOf(2, paddedType)},
		{mapOf(intType, intType), mapOf(runeType, intsType), mapOf(intType, arrayOf(20, intType)), intsType},
		{mapOf(pairType, pointerTo(intType)), mapOf(arrayOf(8, byteType), boolType), pointerTo(intType)},
		{arrayOf(3, intType), arrayOf(2, arrayOf(3, intType)), sliceOf(arrayOf(3, intType)), funcOf(arrayOf(3, intType))},
		{funcOf(intType), sliceOf(funcOf(intType)), funcOf(intsType), intsType},
		{anyType, sliceOf(anyType), structOf("tagged", byteType, anyType), mapOf(stringType, anyType), pairType},
		{sliceOf(integer("int16", 16)), sliceOf(integer("uint32", 32)), bytesType, intsType},
	}
)

func (t *goType) String() string { return t.name }

func (t *goType) isOrdered() bool { return t.kind == integerKind || t.kind == stringKind }

func (t *goType) isNilable() bool {
	return !t.isOrdered() && t.kind != boolKind && t.kind != arrayKind && t.kind != structKind
}

func (t *goType) isComparable() bool {
	for _, field := range t.fields {
		if !field.isComparable() {
			return false
		}
	}
	if t.kind == arrayKind {
		return t.elem.isComparable()
	}
	return t.kind != sliceKind && t.kind != mapKind && t.kind != funcKind
}

// digest spells a call that reduces a value, and all that it reaches, to a uint64.
func (t *goType) digest(value string) string {
	if t.kind == integerKind {
		return fmt.Sprintf("uint64(%s)", value)
	}
	return fmt.Sprintf("digest%d(%s)", t.id, value)
}

// digestBody spells the statements that fold v into sum.
func (t *goType) digestBody() string {
	fold := func(part *goType, value string) string { return "sum = mix(sum, " + part.digest(value) + ")" }
	switch t.kind {
	case boolKind:
		return "if v { sum = 1 }"
	case stringKind:
		return "for i := range len(v) { " + fold(byteType, "v[i]") + " }"
	case arrayKind:
		return "for _, e := range v { " + fold(t.elem, "e") + " }"
	case sliceKind:
		return "if v != nil { sum = uint64(len(v)) + 1 }; for _, e := range v[:cap(v)] { " + fold(t.elem, "e") + " }"
	case mapKind: // a sum does not depend on the order
		return fmt.Sprintf("sum = uint64(len(v)); for k, e := range v { sum += mix(%s, %s) }",
			t.key.digest("k"), t.elem.digest("e"))
	case pointerKind:
		return "if v != nil { " + fold(t.elem, "*v") + " }"
	case funcKind:
		return "if v != nil { sum = 1 }"
	}
	var steps []string
	for i, field := range t.fields {
		steps = append(steps, fold(field, fmt.Sprint("v.f", i)))
	}
	if t.kind == interfaceKind {
		for _, held := range boxedTypes {
			steps = append(steps, fmt.Sprintf("if e, ok := v.(%s); ok { sum = %d; %s }", held, held.id, fold(held, "e")))
		}
	}
	return strings.Join(steps, "; ")
}

// declareCatalog spells the struct types and the digest functions.
func declareCatalog() string {
	var text strings.Builder
	for _, t := range catalog {
		if t.kind == structKind {
			fmt.Fprintf(&text, "\ntype %s struct {", t)
			for i, field := range t.fields {
				fmt.Fprintf(&text, " f%d %s;", i, field)
			}
			text.WriteString(" }\n")
		}
		if t.kind != integerKind {
			fmt.Fprintf(&text, "\n//go:noinline\nfunc digest%d(v %s) (sum uint64) { %s; return }\n", t.id, t, t.digestBody())
		}
	}
	return text.String()
}
