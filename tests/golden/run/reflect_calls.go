// Calls through reflect in both directions, with values in registers and in the frame.
package main

import (
	"fmt"
	"reflect"
)

type pair struct {
	small int8
	real  float32
}

type counter struct{ base, step int }

func (c counter) At(n int, label string, extra ...int) (string, int) {
	return label, c.base + n*c.step + len(extra)
}

func (c *counter) Bump(a, b, d, e, f, g int) [2]int { return [2]int{c.base + a + b + d, e + f + g} }

func (counter) Rescue() { fmt.Println("rescued", recover()) }

func mixed(a int8, s string, p pair, v [3]int, t []byte, z complex128, ok bool, e any) (
	[]byte, string, pair, [3]int, complex128, bool, float64, float64, any) {
	return t, s + "!", pair{a, p.real * 2}, v, z * 2, !ok, 1.5, 2.5, e
}

func values(arguments ...any) (list []reflect.Value) {
	for _, argument := range arguments {
		list = append(list, reflect.ValueOf(argument))
	}
	return list
}

func rescuedBy(rescue func()) {
	defer rescue()
	panic("trouble")
}

func main() {
	direct := reflect.ValueOf(mixed)
	for _, result := range direct.Call(
		values(int8(-3), "s", pair{1, 2}, [3]int{4, 5, 6}, []byte("t"), 1+2i, true, "any")) {
		fmt.Print(result, " ")
	}
	fmt.Println()

	made := mixed
	reflect.ValueOf(&made).Elem().Set(reflect.MakeFunc(direct.Type(), direct.Call))
	fmt.Println(made(-4, "m", pair{7, 8}, [3]int{1, 2, 3}, nil, 3i, false, 9))

	receiver := reflect.ValueOf(&counter{10, 2})
	at := receiver.MethodByName("At")
	fmt.Println(at.Call(values(3, "x", 0, 0))[1])
	fmt.Println(at.Interface().(func(int, string, ...int) (string, int))(4, "y"))
	bump := receiver.MethodByName("Bump").Interface().(func(a, b, c, d, e, f int) [2]int)
	fmt.Println(bump(1, 2, 3, 4, 5, 6))

	rescuedBy(receiver.MethodByName("Rescue").Interface().(func()))
	rescuedBy(reflect.MakeFunc(reflect.TypeFor[func()](), func([]reflect.Value) []reflect.Value {
		fmt.Println("made and rescued", recover())
		return nil
	}).Interface().(func()))
}
