package builtin

func (t table) addActions() {}
