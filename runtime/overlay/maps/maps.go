package maps

//gosub:c CloneMap
func clone(m any) any
