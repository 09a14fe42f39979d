package builtin

func (t table) addImages() {}
