package builtin

func (t table) addTransforms() {}
