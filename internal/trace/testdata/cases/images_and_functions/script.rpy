define e = Character("Eve", image="eve")
image eve a = "#111"
image eve b = "#222"
image eve b hat = "#222"
image bg x = "#333"
image cat = "#444"
image side ghost sad = "#444"
define g = Character("G", image="ghost")
default x = 1
default 5 late = x + 1
define lst = [1]
define lst += [2]
define dd = {}
define dd["k"] = 3
init python:
    def f(a):
        renpy.jump(a)
    class_ = 2
define mystore.v = 4
default mystore.w = 5
label start:
    $ r = renpy.display_menu([("cap", None), ("x [x]", 1), ("y", 2)])
    "[r] [late] [lst] [dd[k]]"
    $ renpy.call_in_new_context("sub", 5)
    "back"
    show expression "eve a"
    "expr"
    hide expression "eve a"
    "hid"
    $ nm = "eve b"
    show expression nm as eve
    "expr2"
    scene expression "bg x"
    "expr3"
    e b "hidden attr"
    show eve
    "show after attr"
    hide eve
    show eve
    "show after hide"
    show eve b hat
    scene bg x
    show eve a
    "after scene"
    g sad "side"
    show nothing here
    "missing"
    $ nm = "cat"
    show expression nm
    $ nm = "eve a"
    show expression nm
    "one tag"
    hide expression nm
    show cat behind eve
    show cat zorder 5
    show bg x zorder 2
    "z"
    show cat
    "z kept"
    e "lost" nointeract
    "next"
    menu:
        "plain none"
        "X" if False:
            pass
    menu:
        "Disabled" if False:
            pass
        "Args" (1, a=2):
            pass
    $ f("l2")
label l2:
    call l3 from _c
    "[_return]"
    $ x = 5
    jump l4
label l3(a=x, *, b=2):
    $ x = a + b
    return x
label l4(p=7):
    "[p] [mystore.v] [mystore.w]"
    python hide:
        tmp = 1
        store.out = tmp + 1
    "[out]"
    $ mystore.v += 1
    "[mystore.v]"
    return
label sub(z):
    "sub [z]"
    return
