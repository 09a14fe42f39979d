package script_test

import "testing"

var screens = under("screen s(a) tag menu:", "Screen{Priority:-500 Name:s Params:<a> Tag:menu Body:ScreenBlock{", "}}", []lowering{
	{`modal True zorder 1`, `Properties:[modal<True> zorder<1>]`},
	{`image "a" hover_alpha 1 at t, u as v`, `Children:[Element{Kind:add Args:[<"a">] Properties:[hover_alpha<1> at<t, u> as<'v'>]}]`},
	{"grid 2 n:\n  spacing 1\n  null", `Children:[Element{Kind:grid Args:[<2> <n>] Properties:[spacing<1>] Children:[Element{Kind:null}]}]`},
	{`textbutton _("Go") text_hover_size 2 default_focus True`, `Children:[Element{Kind:textbutton Args:[<_("Go")>] Properties:[text_hover_size<2> default_focus<True>]}]`},
	{"default x = 1\ninput:\n  default x == 1", `Children:[ScreenDefault{Name:x Value:<1>} Element{Kind:input Properties:[default<x == 1>]}]`},
	{"frame:\n  xpos 1\n  has vbox:\n    spacing 2\n  null", `Children:[Element{Kind:frame Properties:[xpos<1>] Children:[Element{Kind:vbox Properties:[spacing<2>] Children:[Element{Kind:null}]}]}]`},
	{"text a:\n  if a:\n    size 1\n  else:\n    pass", `Children:[Element{Kind:text Args:[<a>] Children:[ScreenIf{Branches:[Branch{Condition:<a> Body:ScreenBlock{Properties:[size<1>]}} Branch{}]}]}]`},
	{"showif a:\n  $ b = 1", `Children:[ScreenIf{Branches:[Branch{Condition:<a> Body:ScreenBlock{Children:[ScreenPython{Code:<b = 1>}]}}]}]`},
	{"for i, (j, k) index i in a:\n  transclude", `Children:[ScreenFor{Target:<target> Items:<a> Body:ScreenBlock{Children:[Transclude{}]}}]`},
	{"use b(1) id 2:\n  style_prefix \"p\"\nuse expression a", `Children:[Use{Name:<'b'> Args:<1> Body:ScreenBlock{Properties:[style_prefix<"p">]}} Use{Name:<a>}]`},
	{"null at transform:\n  zoom 2", `Children:[Element{Kind:null Timeline:Timeline{Body:[Change{Properties:[zoom<2>]}]}}]`},
})

func TestScreens(t *testing.T) { checkLowerings(t, "a.novella", screens) }
