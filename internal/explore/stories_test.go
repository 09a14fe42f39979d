package explore

// stories are scripts whose comments name the findings, with a pattern for their
// endings, part of the doubt if there is one, and how many lines are unknown.
var stories = []struct {
	name, endings, doubt string
	unknown              int
	script               string
}{
	{name: "the shortest route is kept", endings: "out --choose 1", script: `
label start:
    menu:
        "Long":
            menu:
                "On":
                    jump out
        "Short":
            "One."
            jump out
label out:
    "Done."
`},
	{name: "pictures and sounds whose names are put together", endings: "start --choose 0,0", script: `
default mood = "calm"
image ada calm = "#fff"
image face = "ada [mood]" # want: unknown-image
image badge = "[mood].png" # want: missing-file
label start:
    show face
    menu:
        "Soothe":
            pass
        "Vex":
            $ mood = "cross"
    menu:
        "Leave":
            return
        "Stay":
            pass
    show expression "ada " + mood # want: unknown-image
    show expression "ada [mood]" as twin # want: unknown-image
    show expression "#" + "f00" as tint
    show expression "ada " + "calm" as double
    show badge
    play music "<from 2>" + mood + ".ogg" # want: missing-file
    play sound "<silence 1>"
    play sound "left_to_lint.ogg"
    movie mood + ".webm" # want: missing-file
    "Well."
`},
	{name: "a display fails on one route", endings: "start --choose 0,0", script: `
default crew = 1
screen share():
    text "[6 // crew] each" # want: screen-error
screen hud():
    use share
label start:
    menu:
        "Keep":
            pass
        "Lose":
            $ crew = 0
    menu:
        "On":
            show screen hud
    "We count."
`},
	{name: "a screen's default fails on one route", endings: "start --choose 0,0", script: `
default crew = 1
screen hud():
    default share = 6 // crew # want: screen-error
    text "Shares"
label start:
    menu:
        "Keep":
            pass
        "Lose":
            $ crew = 0
    menu:
        "On":
            show screen hud
    "We count."
`},
	{name: "a load may set a variable", endings: "start", doubt: "depends on loaded", unknown: 1, script: `
default loaded = False
label after_load:
    $ loaded = True
    return
label start:
    "Here."
    if loaded:
        "Welcome back."
`},
	{name: "a timed menu", endings: "start --choose 0", doubt: "timers of a screen for lines or menus", unknown: 1, script: `
screen choice(items):
    for item in items:
        textbutton item.caption action item.action
    timer 3 action Jump("late")
label start:
    menu:
        "Now":
            return
label late:
    "Too late."
`},
	{name: "a launch reads persistent data", endings: "start", doubt: "depends on greets", unknown: 1, script: `
default persistent.met = False
init:
    $ known = persistent.met
define 1 greets = known
label start:
    if greets:
        "You again."
    $ persistent.met = True
    "Hello."
`},
	{name: "a function reads a variable", endings: "start --choose 0,0", script: `
default n = 1
define share = lambda: 10 // n # want: story-error
label start:
    menu:
        "Keep":
            pass
        "Lose":
            $ n = 0
    menu:
        "Share":
            $ share()
`},
	{name: "aliases are told from copies", endings: "start --choose 0,0; same --choose 1,0", script: `
default a = []
default b = []
label start:
    menu:
        "Copy":
            pass
        "Alias":
            $ b = a
    menu:
        "Add":
            $ a.append(1)
    if b:
        jump same
    return
label same:
    "Same."
`},
	{name: "a sum matters through another", endings: "start --choose 0,0,0; rich --choose 1,0,0", script: `
default a = 0
default b = 0
label start:
    menu:
        "No":
            pass
        "Yes":
            $ a += 5
    menu:
        "On":
            $ b = a + 1
            $ a = 0
    menu:
        "On":
            if b > 3:
                jump rich
    return
label rich:
    "Rich."
`},
	{name: "a counter that is only shown", endings: "start --choose 1", script: `
default n = 0
screen gauge():
    text "[n]"
label start:
    show screen gauge
    "[vary('Hello', 'Again')]."
    $ n += 1
    menu:
        "Round [n]":
            "It is [n]."
            jump start
        "Stop" if visited("start"):
            return
`},
	{name: "visits and storylets", endings: "out --choose 0,0", script: `
label start:
    call any talk
    if visits("start") == 3:
        jump out
    menu:
        "Again":
            jump start
storylet first in talk once:
    "First."
storylet second in talk once:
    "Second."
storylet third in talk priority -1 if visited("out"): # want: never-taken
    "Third."
label out:
    "Out."
`},
	{name: "every outcome of a draw", endings: `start.*; lucky --draw 76,1`, script: `
default roll = random(1, 100)
label start:
    "The die."
    if roll == 77 and chance(0.001):
        jump lucky
    if roll > 100: # want: never-taken
        "Impossible."
    return
label lucky:
    "Lucky."
`},
	{name: "a float is sampled", endings: "start", doubt: "too many outcomes", unknown: 1, script: `
label start:
    if 0.31 < random() < 0.32:
        "Narrow."
`},
	{name: "drawing until it differs", endings: "start", doubt: "too many combinations", script: `
label start:
    $ a = 0
    while a == 0:
        $ a = random(0, 1)
    "Done."
`},
	{name: "a draw before a wait in one statement", endings: `start.*; match --choose 0 --draw \d|start.*; match --choose \d`, script: `
label start:
    if random(1, 2) == renpy.display_menu([("One", 1), ("Two", 2)]):
        jump match
    return
label match:
    "Match."
`},
	{name: "input that is only shown", endings: "start --input Alex", script: `
define you = Character("[name]")
label start:
    input name "Name?"
    you "I am [name!u]."
    if len("ab") == 3: # want: never-taken
        "No."
`},
	{
		name: "compared input", endings: "start --input Alex --input; vault --input eel --input 42",
		doubt: "what is typed", unknown: 1, script: `
define words = ["eel", "pike"]
label start:
    input word "Password?"
    $ said = word.lower()
    $ n = renpy.input("Number?", allow="1234567890")
    if said[::-1] == "pat":
        "Backwards."
    if said in words and n.isdigit() and int(n) > 41:
        jump vault
    return
label vault:
    "Open."
`},
	{name: "an empty answer", endings: "start --input Alex", doubt: "what is typed", script: `
label start:
    input name "Name?"
    "[name[0]]." # want: story-error
`},
	{name: "persistent flags", endings: "start --choose 0; truth --choose 0,1 --playthroughs 3", script: `
label start:
    $ persistent.plays = (persistent.plays or 0) * 0
    if persistent.a and renpy.seen_label("b"):
        jump truth
    if persistent.never: # want: never-taken
        "Never."
    menu:
        "A":
            $ persistent.a = True
        "B":
            call b
    return
label b:
    return
label truth:
    "True."
`},
	{name: "a flag that the splash screen sets", endings: "start", doubt: "persistent.adult", unknown: 2, script: `
label splashscreen:
    "Are you grown?"
    $ persistent.adult = True
    return
label start:
    if persistent.adult:
        "Tax."
`},
	{name: "a flag that a menu sets", endings: "start", doubt: "persistent.hints", unknown: 1, script: `
screen preferences():
    textbutton "Hints" action ToggleField(persistent, "hints")
label start:
    if persistent.hints:
        "Try the door."
`},
	{name: "a called screen", endings: "start --choose 1; armed --choose 0,0,0", script: `
default coins = 2
screen shop():
    default bought = 0
    textbutton "Buy" sensitive coins > 0 action [SetVariable("coins", coins - 1), SetScreenVariable("bought", bought + 1)]
    textbutton "Leave" action Return(bought + 1)
screen empty():
    text "Nothing."
label start:
    call screen shop
    if _return == 3:
        jump armed
    if _return == 2:
        call screen empty # want: dead-end
    return
label armed:
    "Armed."
`},
	{name: "a button during dialogue", endings: "start", doubt: `"hud"`, unknown: 1, script: `
default called = False
screen hud():
    textbutton "Call" action SetVariable("called", True)
label start:
    show screen hud
    "Ring."
    if called:
        "Hello?"
`},
	{name: "a button that changes part of a variable", endings: "start", doubt: `"hud"`, unknown: 1, script: `
default phones = [{"called": False}]
screen hud():
    textbutton "Call" action SetDict(phones[0], "called", True)
label start:
    show screen hud
    "Ring."
    if phones[0]["called"]:
        "Hello?"
`},
	{name: "a loop round a pause", endings: "outdoors --choose 1,2 --pauses", script: `
default key = False
screen room():
    textbutton "Key" action SetVariable("key", True)
    if key:
        textbutton "Door" action [Hide("room"), Jump("outdoors")]
label start:
    show screen room
    while True:
        pause
label outdoors:
    "Air."
`},
	{name: "a last screen with a way to the menu", script: `
screen over():
    textbutton "Main menu" action MainMenu()
label start:
    show screen over
    while True:
        pause
`},
	{name: "a trap", endings: "start --choose 0,0", script: `
default key = False
label start:
    menu:
        "Take the key":
            $ key = True
        "Leave it":
            pass
    while True:
        menu: # want: no-way-out
            "Unlock" if key:
                return
            "Wait":
                "Time passes."
`},
	{name: "a loop that never waits", endings: "start --choose 0", script: `
default step = 1
label start:
    menu:
        "Walk":
            pass
        "Stand":
            $ step = 0
    $ x = 0
    while x < 3:
        $ x += step # want: endless-loop
`},
	{name: "what lies beyond an error", endings: "", unknown: 2, script: `
default n = 0
label start:
    $ n = 1 // n # want: story-error
    "After."
    jump out
label out:
    "Out."
`},
	{name: "switches and precautions", endings: "start", script: `
define DEBUG = False
default n = 1
label start:
    if DEBUG and n:
        "Debugging."
    if n > 9:
        $ n = 9
`},
	{name: "the stage is asked about", endings: "start --choose 0,0; seen --choose 1,0", script: `
image ada = Solid("#fff")
label start:
    menu:
        "No":
            pass
        "Yes":
            show ada
    menu:
        "Look":
            if renpy.showing("ada"):
                jump seen
    return
label seen:
    "There."
`},
	{name: "parameters come back", endings: "start --choose 0,0; kept --choose 1,0", script: `
default x = 0
label start:
    menu:
        "No":
            pass
        "Yes":
            $ x = 1
    call talk(5)
    if x == 1:
        jump kept
    return
label talk(x):
    menu:
        "On":
            return
label kept:
    "Kept."
`},
	{name: "calls that never return", endings: "start --choose 1", doubt: "calls have not returned", script: `
label start:
    menu:
        "Again":
            call start
        "Stop":
            pass
`},
}
