// Methods that only a type's descriptor refers to are still there when an interface finds them.
package main

import (
	"errors"
	"fmt"
	"io"
	"reflect"
)

type shape struct{ side int }

func (s shape) Area() int             { return s.side * s.side }
func (s *shape) grow(by int)          { s.side += by }
func (s shape) Name(long bool) string { return "square" }
func (s shape) Never(chan complex64)  {}

type framed struct {
	*shape
	width int
}

type box[T any] struct{ held T }

func (b box[T]) Open() T { return b.held }

// first leads to an interface that is reached only through a method that an interface finds.
type first struct{}
type second struct{}

func (first) Next() any      { return opaque(second{}).(interface{ Last() string }).Last() }
func (second) Last() string  { return "last" }
func (second) Error() string { return "second" }
func (second) Is(e error) bool {
	return e == io.EOF
}

type Hidden struct{ N int }

func (h Hidden) String() string { return fmt.Sprint("hidden ", h.N) }

type pointed struct{}

func (*pointed) Point() string { return "pointed" }

//go:noinline
func opaque(value any) any { return value }

func open[T any](value any) T { return value.(interface{ Open() T }).Open() }

func main() {
	value := opaque(framed{&shape{2}, 1})
	value.(interface{ grow(int) }).grow(1)
	switch value := value.(type) {
	case interface{ Name() string }:
		fmt.Println("the wrong signature matched")
	case interface{ Area() int }:
		fmt.Println(value.Area())
	}
	fmt.Println(open[string](opaque(box[string]{"gift"})))
	fmt.Println(opaque(first{}).(interface{ Next() any }).Next())
	fmt.Println(errors.Is(opaque(second{}).(error), io.EOF))

	// These two types are reached only through the descriptors of others.
	field := reflect.TypeFor[struct{ H []Hidden }]().Field(0).Type.Elem()
	fmt.Println(reflect.Zero(field).Interface())
	made := reflect.New(reflect.TypeFor[pointed]()).Interface()
	fmt.Println(made.(interface{ Point() string }).Point())

	embedding := reflect.StructOf([]reflect.StructField{
		{Name: "Hidden", Type: field, Anonymous: true}})
	fmt.Println(reflect.Zero(embedding).Interface().(fmt.Stringer).String())

	shapeType := reflect.TypeFor[shape]()
	fmt.Println(shapeType.NumMethod(),
		shapeType.Implements(reflect.TypeFor[interface{ Name(bool) string }]()),
		shapeType.Implements(reflect.TypeFor[interface{ Never(chan int) }]()))
}
