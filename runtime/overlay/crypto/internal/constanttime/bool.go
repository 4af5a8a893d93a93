package constanttime

//gosub:c HideBool
func boolToUint8(b bool) uint8
