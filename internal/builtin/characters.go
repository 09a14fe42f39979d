package builtin

func (t table) addCharacters() {}
