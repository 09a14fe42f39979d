package builtin

func (t table) addTransitions() {}
