// Reads the seeds that fuzz tests keep under testdata/fuzz. After its header, a seed file has one
// value a line, spelt as a Go conversion: []byte("a"), rune('x'), float64(+Inf).

package testdeps

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"reflect"
	"strconv"
	"strings"
)

const seedHeader = "go test fuzz v1"

type corpusEntry = struct {
	Parent     string
	Path       string
	Data       []byte
	Values     []any
	Generation int
	IsSeed     bool
}

func (TestDeps) CheckCorpus(values []any, types []reflect.Type) error {
	if len(values) != len(types) {
		return fmt.Errorf("wrong number of values in corpus entry: %d, want %d", len(values), len(types))
	}
	for i, value := range values {
		if reflect.TypeOf(value) != types[i] {
			return fmt.Errorf("mismatched types in corpus entry: %T, want %v", value, types[i])
		}
	}
	return nil
}

func (TestDeps) ReadCorpus(folder string, types []reflect.Type) ([]corpusEntry, error) {
	files, err := os.ReadDir(folder)
	if os.IsNotExist(err) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	var corpus []corpusEntry
	for _, file := range files {
		if file.IsDir() {
			continue
		}
		path := filepath.Join(folder, file.Name())
		values, err := readSeed(path, types)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
		corpus = append(corpus, corpusEntry{Path: path, Values: values})
	}
	return corpus, nil
}

func readSeed(path string, types []reflect.Type) ([]any, error) {
	text, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	lines := strings.FieldsFunc(string(text), func(r rune) bool { return r == '\n' || r == '\r' })
	if len(lines) != 1+len(types) || lines[0] != seedHeader {
		return nil, fmt.Errorf("want the line %q and %d values", seedHeader, len(types))
	}
	values := make([]any, len(types))
	for i, line := range lines[1:] {
		value, err := parseValue(strings.TrimSpace(line), types[i])
		if err != nil {
			return nil, fmt.Errorf("malformed line %q: %w", line, err)
		}
		values[i] = reflect.ValueOf(value).Convert(types[i]).Interface()
	}
	return values, nil
}

var typeNames = map[string]string{
	"[]byte": "[]uint8", "byte": "uint8", "rune": "int32",
	"math.Float32frombits": "float32", "math.Float64frombits": "float64",
}

// parseValue returns a value that converts to want.
func parseValue(line string, want reflect.Type) (any, error) {
	name, literal, _ := strings.Cut(strings.TrimSuffix(line, ")"), "(")
	if name != want.String() && typeNames[name] != want.String() {
		return nil, fmt.Errorf("want a %v", want)
	}
	zero := reflect.Zero(want)
	switch {
	case want.Kind() == reflect.String || want.Kind() == reflect.Slice:
		return strconv.Unquote(literal)
	case want.Kind() == reflect.Bool:
		return strconv.ParseBool(literal)
	case name == "math.Float32frombits":
		bits, err := strconv.ParseUint(literal, 0, 32)
		return math.Float32frombits(uint32(bits)), err
	case name == "math.Float64frombits":
		bits, err := strconv.ParseUint(literal, 0, 64)
		return math.Float64frombits(bits), err
	case zero.CanFloat():
		return strconv.ParseFloat(literal, want.Bits())
	case strings.HasPrefix(literal, "'"):
		character, _, _, err := strconv.UnquoteChar(literal[1:], '\'')
		return character, err
	case zero.CanInt():
		return strconv.ParseInt(literal, 0, want.Bits())
	default:
		return strconv.ParseUint(literal, 0, want.Bits())
	}
}
