# Eight moving figures, a hundred flakes, a changing panel and a line being typed.
define guide = Character("Guide", color="#c8ffc8")
default preferences.text_cps = 30

image snow = SnowBlossom(Solid("#fff", xsize=6, ysize=6), count=100, fast=True)

transform sway(x):
    xalign x yalign 1.0 zoom 0.4
    block:
        ease 0.7 yoffset -30 rotate 4 alpha 0.7
        ease 0.9 yoffset 0 rotate -4 alpha 1.0
        repeat

screen panel():
    default ticks = 0
    timer 0.1 repeat True action SetScreenVariable("ticks", ticks + 1)
    frame:
        grid 5 4:
            spacing 8
            for i in range(20):
                textbutton "Item [i]: [ticks]" action NullAction() text_size 14

label start:
    scene bg meadow
    show sylvie green smile as one at sway(0.0)
    show sylvie green giggle as two at sway(0.14)
    show sylvie green normal as three at sway(0.28)
    show sylvie green surprised as four at sway(0.42)
    show sylvie blue smile as five at sway(0.57)
    show sylvie blue giggle as six at sway(0.71)
    show sylvie blue normal as seven at sway(0.85)
    show sylvie blue surprised as eight at sway(1.0)
    show snow
    show screen panel
    $ lap = 0
    while True:
        $ lap += 1
        guide "Lap [lap]. The {b}whole company{/b} is out on the meadow, and {i}nobody{/i} will stand still in the snow.{nw}"
