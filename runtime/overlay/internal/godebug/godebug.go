package godebug

//gosub:c WatchGodebug
func setUpdate(update func(string, string))

// No metric counts the uses of a setting.

func registerMetric(name string, read func() uint64)           {}
func setNewIncNonDefault(newIncNonDefault func(string) func()) {}

func (*runtimeStderr) Write(b []byte) (int, error) {
	print(string(b))
	return len(b), nil
}
