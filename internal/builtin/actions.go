package builtin

import (
	"strings"
	"sync"

	"github.com/novella-vn/novella/internal/expr"
	"github.com/novella-vn/novella/internal/value"
)

// actionSignatures gives the parameters of each action, bar value and input
// value. A record's kind is its constructor's name, and its fields are named
// after the parameters.
var actionSignatures = sync.OnceValue(func() map[string]string {
	const (
		toggle = " true_value? false_value?"
		bar    = " range? max_is_zero? style? offset? step? action? force_step?"
		typed  = " default? returnable?"
		play   = "channel file selected?"
	)
	return map[string]string{
		"Jump":          "label",
		"Call":          "label *args",
		"Return":        "value?",
		"Function":      "callable *args",
		"Run":           "function *args",
		"ObjectEvent":   "object event",
		"Show":          "screen transition? *args",
		"ShowTransient": "screen transition? *args",
		"ToggleScreen":  "screen transition? *args",
		"Hide":          "screen? transition?",
		"NullAction":    "",
		"With":          "transition",

		"SetVariable":             "name value",
		"ToggleVariable":          "name" + toggle,
		"IncrementVariable":       "name amount?",
		"SetScreenVariable":       "name value",
		"ToggleScreenVariable":    "name" + toggle,
		"IncrementScreenVariable": "name amount?",
		"SetLocalVariable":        "name value",
		"ToggleLocalVariable":     "name" + toggle,
		"SetField":                "object field value",
		"ToggleField":             "object field" + toggle,
		"SetDict":                 "dict key value",
		"ToggleDict":              "dict key" + toggle,
		"AddToSet":                "set value",
		"RemoveFromSet":           "set value",
		"ToggleSetMembership":     "set value",

		"SelectedIf":     "expression",
		"SensitiveIf":    "expression",
		"InvertSelected": "action",

		"Notify":  "message",
		"Play":    play,
		"Queue":   play,
		"Stop":    "channel",
		"OpenURL": "url",
		"Confirm": "prompt yes no? confirm_selected?",

		"Start":            "label?",
		"Continue":         "regexp? confirm?",
		"ShowMenu":         "screen? *args",
		"MainMenu":         "confirm? save?",
		"Quit":             "confirm?",
		"Rollback":         "",
		"RollForward":      "",
		"Skip":             "fast? confirm?",
		"HideInterface":    "",
		"Screenshot":       "",
		"QuickSave":        "message? newest?",
		"QuickLoad":        "confirm?",
		"FileSave":         "name confirm? newest? page? cycle? slot?",
		"FileLoad":         "name confirm? page? newest? cycle? slot?",
		"FileDelete":       "name confirm? page? slot?",
		"FileAction":       "name page?",
		"FilePage":         "page",
		"FilePageNext":     "max? wrap? auto? quick?",
		"FilePagePrevious": "max? wrap? auto? quick?",
		"Preference":       "name value? range?",
		"Language":         "language",

		"StaticValue":              "value? range?",
		"AnimatedValue":            "value? range? delay? old_value?",
		"VariableValue":            "variable" + bar,
		"ScreenVariableValue":      "variable" + bar,
		"FieldValue":               "object field" + bar,
		"DictValue":                "dict key" + bar,
		"XScrollValue":             "viewport",
		"YScrollValue":             "viewport",
		"VariableInputValue":       "variable" + typed,
		"ScreenVariableInputValue": "variable" + typed,
		"FieldInputValue":          "object field" + typed,
		"DictInputValue":           "dict key" + typed,
	}
})

// IsAction reports whether a kind of record is an action, and not a bar's or an input's value.
func IsAction(kind string) bool {
	_, known := actionSignatures()[kind]
	return known && !strings.HasSuffix(kind, "Value")
}

func (t table) addActions() {
	for name, signature := range actionSignatures() {
		t.function(name, func(thread *expr.Thread, args expr.Arguments) (value.Value, error) {
			fields, err := bindFields(name, signature, args)
			if err != nil {
				return nil, err
			}
			return newAction(thread.Heap, name, fields), nil
		})
	}
	t.function("If", chooseAction)
	// A screen being laid out sees its own GetTooltip instead.
	t.function("GetTooltip", func(*expr.Thread, expr.Arguments) (value.Value, error) { return value.None, nil })
}

// newAction leaves most fields unfrozen, because an action must change the
// story's own list and pass the story's own objects to a function.
func newAction(heap *value.Heap, kind string, fields []value.Field) *value.Record {
	for i, f := range fields {
		if f.Name == "file" && (kind == "Play" || kind == "Queue") {
			fields[i].Value = heap.Freeze(f.Value)
		}
	}
	return value.NewRecord(kind, fields...)
}

func chooseAction(thread *expr.Thread, args expr.Arguments) (value.Value, error) {
	bound, err := args.Bind("If", "expression", "true?", "false?")
	if err != nil {
		return nil, err
	}
	holds, err := thread.Truth(bound[0])
	if err != nil {
		return nil, err
	}
	chosen := bound[2]
	if holds {
		chosen = bound[1]
	}
	if chosen == nil {
		return value.None, nil
	}
	return chosen, nil
}
