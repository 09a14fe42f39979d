define e = Character("Eve", image="eve", what_prefix="<", what_suffix=">")
define k = Character("Kid", kind=e)
define n = Character("N", kind=nvl)
define d = DynamicCharacter("dn")
define q = Character("Q", condition="talk")
define narrator = Character(None, what_prefix="~")
define name_only = Character(who_suffix="!")
define character.z = Character("Zed")
default z = 3
default talk = False
default dn = "Dyn [z]"
default picked = set()
image eve a = "#111"
image eve b = "#222"
image eve b hat = "#222"
image bg x = "#333"
image cat = "#444"
define config.tag_layer = {"cat": "overlay"}
label start:
    show eve a
    k b "Kid [z]."
    extend " more"
    z "Zed [z]"
    d "dyn"
    q "silent"
    extend " after silent"
    "Bob" "named"
    e hat "hat"
    e -hat "nohat"
    e @ hat "temp"
    extend " ext"
    show cat
    "cat on a layer"
    hide cat
    show eve a as twin behind eve
    show bg x zorder -1
    e b "twin"
    menu:
        e a "cap"
        "[z] one":
            pass
    "after menu"
    menu:
        "Plain caption"
        "Second caption"
        "A":
            pass
    e "last"
    menu:
        extend ""
        "B":
            pass
    e "held" (interact=False)
    menu:
        "C":
            pass
    e "noint" nointeract
    menu:
        "D":
            pass
    menu:
        e "no choices"
        "X" if False:
            pass
    menu m:
        set picked
        "P [z]":
            jump m
        "Q":
            jump m
    $ s = sorted(picked)
    "[s!q]"
    call sub(1) from back
    "ret [_return] [z]"
    e """
    one two
    three

    four
    """
    $ renpy.say(e, "said [z]")
    $ renpy.say(None, "narr")
    $ renpy.say("Str", "str")
    $ e = Character("Eve2")
    e "changed"
    e "multi" (multiple=2)
    k "multi2" (multiple=2)
    n "nvl {w}wait{p}para"
    centered "mid"
    return
label sub(z, *a, **kw):
    "sub [z]"
    return
