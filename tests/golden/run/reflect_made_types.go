// Types that reflect makes are the program's own where it has them, and otherwise work alike.
package main

import (
	"fmt"
	"reflect"
	"time"
)

type key struct {
	name  string
	score float64
	none  struct{}
	tag   any
}

type table map[key][20]int

func main() {
	integer := reflect.TypeFor[int]()
	fmt.Println(reflect.SliceOf(integer) == reflect.TypeOf([]int{}))
	fmt.Println(reflect.PointerTo(reflect.TypeOf([]int{})) == reflect.TypeOf(new([]int)))

	made := reflect.MakeMap(reflect.MapOf(reflect.TypeFor[key](), reflect.ArrayOf(20, integer)))
	for i := range 100 {
		made.SetMapIndex(reflect.ValueOf(key{name: "k", score: float64(i), tag: i}),
			reflect.ValueOf([20]int{19: i}))
	}
	converted := made.Convert(reflect.TypeFor[table]()).Interface().(table)
	sum := 0
	for i := range 100 {
		sum += converted[key{name: "k", score: float64(i), tag: i}][19]
	}
	fmt.Println(sum, len(made.MapKeys()))

	record := reflect.New(reflect.StructOf([]reflect.StructField{
		{Name: "Wait", Type: reflect.TypeFor[time.Duration]()},
		{Name: "Names", Type: reflect.ArrayOf(2, reflect.TypeFor[string]())},
	})).Elem()
	record.Field(0).SetInt(int64(time.Minute))
	fmt.Printf("%+v %d\n", record, map[any]int{record.Interface(): 1}[record.Interface()])

	channel := reflect.MakeChan(reflect.ChanOf(reflect.BothDir, integer), 1)
	cases := []reflect.SelectCase{{Dir: reflect.SelectDefault}, {Dir: reflect.SelectRecv, Chan: channel}}
	chosen, _, _ := reflect.Select(cases)
	channel.Send(reflect.ValueOf(7))
	fmt.Println(chosen)
	fmt.Println(reflect.Select(cases))
}
