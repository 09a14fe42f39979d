# Each line is "name: times": the stage is measured that many seconds after the
# line begins, and the story goes on at the last of the times.

image a = "a.png"
image a other = "b.png"
image b = "b.png"
image c = Solid("#c0c0c0", xysize=(50, 50))
image placed = Transform("a.png", xalign=0.25, yalign=0.25)
image frames:
    "a.png"
    0.5
    "b.png"
    0.5
    repeat
image wanderer:
    "b.png"
    xpos 10 ypos 10 xanchor 0 yanchor 0
    linear 1.0 xpos 200
image entering:
    "b.png"
    on show:
        xoffset -100
        linear 1.0 xoffset 0
    on hide:
        linear 1.0 yoffset -100
image face = LayeredImageProxy("doll", Transform(zoom=2.0))
image stacked:
    contains:
        "a.png"
        linear 1.0 xalign 1.0
    contains:
        "b.png"
        linear 1.0 yalign 1.0

transform slide(to, seconds=1.0):
    linear seconds xalign to
transform half:
    zoom 0.5
transform spot:
    xpos 0.25 ypos 50 xanchor 0.0 yanchor 0
transform handled:
    on show:
        xalign 0.0 yalign 0.5
        linear 1.0 xalign 0.5
    on replace:
        linear 1.0 yalign 0.0
    on hide:
        linear 1.0 xalign 1.0
transform drifting:
    xalign 0.0 yalign 0.5
    linear 1.0 xalign 1.0
transform relay:
    on show:
        xpos 0
        linear 0.5 xpos 200
        event sink
    on sink:
        linear 0.5 ypos 100
transform giving_way:
    xalign 0.5 yalign 0.5
    on replaced:
        linear 1.0 xalign 0.0

init python:
    def sway(t, st, at):
        t.xoffset = 100 * min(st, 1.0)
        return 0 if st < 1.0 else None
    def squared(t):
        return t * t

layeredimage doll:
    always "a.png"
    group hat:
        attribute plain default:
            "b.png"
            zoom 0.5
        attribute low:
            "b.png"
            pos (10, 60)
    attribute badge:
        Solid("#c0c0c0", xysize=(20, 20))
        offset (30, 35)

label start:
    scene
    show a
    "no transform: 0"
    show b
    "an odd size: 0"
    scene
    show b at left
    "left: 0"
    scene
    show b at right
    "right: 0"
    scene
    show b at center
    "center: 0"
    scene
    show b at truecenter
    "truecenter: 0"
    scene
    show b at top
    "top: 0"
    scene
    show b at topleft
    "topleft: 0"
    scene
    show b at topright
    "topright: 0"
    scene
    show b at offscreenleft
    "offscreenleft: 0"
    scene
    show b at offscreenright
    "offscreenright: 0"
    scene
    show b at default
    "default: 0"
    scene
    show b at reset
    "reset: 0"
    scene
    show a:
        xpos 100
    "xpos 100: 0"
    scene
    show a:
        xalign 0.3
    "xalign 0.3: 0"
    scene
    show a:
        yalign 0.3
    "yalign 0.3: 0"
    scene
    show a:
        zoom 1.5
    "zoom 1.5: 0"
    scene
    show a:
        pos (0.5, 0.5)
    "pos (0.5, 0.5): 0"
    scene
    show a:
        pos (100, 200) anchor (0.5, 1.0)
    "pos (100, 200) anchor (0.5, 1.0): 0"
    scene
    show a:
        pos (0.25, 40) anchor (10, 0.25)
    "pos (0.25, 40) anchor (10, 0.25): 0"
    scene
    show a:
        xcenter 0.3 ycenter 100
    "xcenter 0.3 ycenter 100: 0"
    scene
    show a:
        align (0.33, 0.67) offset (11, -7)
    "align (0.33, 0.67) offset (11, -7): 0"
    scene
    show a:
        xpos absolute(100.5) ypos -20
    "xpos absolute(100.5) ypos -20: 0"
    scene
    show a:
        xpos -0.03 yalign 1.2
    "xpos -0.03 yalign 1.2: 0"
    scene
    show a:
        align (0.5, 0.5) xzoom -1.0
    "align (0.5, 0.5) xzoom -1.0: 0"
    scene
    show a:
        align (0.5, 0.5) yzoom -1.5 xzoom 2.0
    "align (0.5, 0.5) yzoom -1.5 xzoom 2.0: 0"
    scene
    show a:
        align (0.5, 0.5) zoom 2.0 xzoom 0.5
    "align (0.5, 0.5) zoom 2.0 xzoom 0.5: 0"
    scene
    show a:
        align (0.5, 0.5) alpha 0.5
    "align (0.5, 0.5) alpha 0.5: 0"
    scene
    show a:
        align (0.5, 0.5) rotate 90
    "align (0.5, 0.5) rotate 90: 0"
    scene
    show a:
        align (0.5, 0.5) rotate 30
    "align (0.5, 0.5) rotate 30: 0"
    scene
    show a:
        pos (50, 50) rotate 0
    "pos (50, 50) rotate 0: 0"
    scene
    show a:
        pos (50, 50) rotate 90 rotate_pad False
    "pos (50, 50) rotate 90 rotate_pad False: 0"
    scene
    show a:
        pos (50, 50) rotate 30 rotate_pad False zoom 1.5
    "pos (50, 50) rotate 30 rotate_pad False zoom 1.5: 0"
    scene
    show a:
        pos (50, 50) rotate 90 xzoom -2.0
    "pos (50, 50) rotate 90 xzoom -2.0: 0"
    scene
    show a:
        pos (200, 150) anchor (0.5, 1.0) rotate 90 transform_anchor True
    "pos (200, 150) anchor (0.5, 1.0) rotate 90 transform_anchor True: 0"
    scene
    show a:
        pos (200, 150) anchor (0, 0) rotate 180 zoom 1.2 transform_anchor True
    "pos (200, 150) anchor (0, 0) rotate 180 zoom 1.2 transform_anchor True: 0"
    scene
    show a:
        pos (200, 150) anchor (10, 20) xzoom -2.0 transform_anchor True
    "pos (200, 150) anchor (10, 20) xzoom -2.0 transform_anchor True: 0"
    scene
    show a:
        pos (200, 150) anchor (10, 20) xysize (120, 120) transform_anchor True
    "pos (200, 150) anchor (10, 20) xysize (120, 120) transform_anchor True: 0"
    scene
    show a:
        align (0.5, 0.5) size (120, 50)
    "align (0.5, 0.5) size (120, 50): 0"
    scene
    show a:
        align (0.5, 0.5) xsize 120
    "align (0.5, 0.5) xsize 120: 0"
    scene
    show a:
        align (0.5, 0.5) ysize 0.5
    "align (0.5, 0.5) ysize 0.5: 0"
    scene
    show a:
        align (0.5, 0.5) xysize (0.5, 0.5) zoom 1.5
    "align (0.5, 0.5) xysize (0.5, 0.5) zoom 1.5: 0"
    scene
    show a:
        align (0.5, 0.5) xysize (200, 200) fit "contain"
    "align (0.5, 0.5) xysize (200, 200) fit 'contain': 0"
    scene
    show a:
        align (0.5, 0.5) xysize (120, 120) fit "cover"
    "align (0.5, 0.5) xysize (120, 120) fit 'cover': 0"
    scene
    show a:
        align (0.5, 0.5) xsize 120 fit "contain"
    "align (0.5, 0.5) xsize 120 fit 'contain': 0"
    scene
    show a:
        align (0.5, 0.5) fit "contain"
    "align (0.5, 0.5) fit 'contain': 0"
    scene
    show a:
        align (0.5, 0.0) fit "cover"
    "align (0.5, 0.0) fit 'cover': 0"
    scene
    show a:
        align (0.5, 0.5) xysize (200, 200) fit "scale-down"
    "align (0.5, 0.5) xysize (200, 200) fit 'scale-down': 0"
    scene
    show a:
        align (0.5, 0.5) xysize (200, 200) fit "scale-up"
    "align (0.5, 0.5) xysize (200, 200) fit 'scale-up': 0"
    scene
    show a:
        align (0.5, 0.5) maxsize (200, 200)
    "align (0.5, 0.5) maxsize (200, 200): 0"
    scene
    show a:
        align (0.5, 0.5) crop (10, 10, 40, 60)
    "align (0.5, 0.5) crop (10, 10, 40, 60): 0"
    scene
    show a:
        align (0.5, 0.5) crop (10, 10, 100, 160)
    "align (0.5, 0.5) crop (10, 10, 100, 160): 0"
    scene
    show a:
        align (0.5, 0.5) crop (0.0, 0.0, 0.5, 0.5) crop_relative True
    "align (0.5, 0.5) crop (0.0, 0.0, 0.5, 0.5) crop_relative True: 0"
    scene
    show a:
        align (0.5, 0.5) crop (10, 10, 40, 60) size (120, 120)
    "align (0.5, 0.5) crop (10, 10, 40, 60) size (120, 120): 0"
    scene
    show a:
        align (0.5, 0.5) corner1 (10, 10) corner2 (50, 70)
    "align (0.5, 0.5) corner1 (10, 10) corner2 (50, 70): 0"
    scene
    show a:
        align (0.5, 0.5) xtile 3 ytile 2
    "align (0.5, 0.5) xtile 3 ytile 2: 0"
    scene
    show a:
        align (0.5, 0.5) xpan 90
    "align (0.5, 0.5) xpan 90: 0"
    scene
    show a:
        align (0.5, 0.5) ypan -180
    "align (0.5, 0.5) ypan -180: 0"
    scene
    show a:
        alignaround (0.5, 0.5) angle 90 radius 0.4
    "alignaround (0.5, 0.5) angle 90 radius 0.4: 0"
    scene
    show a:
        anchor (0.5, 0.5)
        around (200, 150)
        angle 45
        radius 100
    "anchor (0.5, 0.5); around (200, 150); angle 45; radius 100: 0"
    scene
    show a:
        matrixcolor TintMatrix("#80c0ff")
    "matrixcolor TintMatrix('#80c0ff'): 0"
    scene
    show a:
        matrixcolor SaturationMatrix(0.0)
    "matrixcolor SaturationMatrix(0.0): 0"
    scene
    show a:
        matrixcolor SaturationMatrix(0.5)
    "matrixcolor SaturationMatrix(0.5): 0"
    scene
    show a:
        matrixcolor SepiaMatrix()
    "matrixcolor SepiaMatrix(): 0"
    scene
    show a:
        matrixcolor BrightnessMatrix(0.2)
    "matrixcolor BrightnessMatrix(0.2): 0"
    scene
    show a:
        matrixcolor ContrastMatrix(1.5)
    "matrixcolor ContrastMatrix(1.5): 0"
    scene
    show a:
        matrixcolor InvertMatrix()
    "matrixcolor InvertMatrix(): 0"
    scene
    show a:
        matrixcolor HueMatrix(120)
    "matrixcolor HueMatrix(120): 0"
    scene
    show a:
        matrixcolor OpacityMatrix(0.5)
    "matrixcolor OpacityMatrix(0.5): 0"
    scene
    show a:
        matrixcolor ColorizeMatrix("#004", "#fc8")
    "matrixcolor ColorizeMatrix('#004', '#fc8'): 0"
    scene
    show a:
        matrixcolor TintMatrix("#ff8080") * SaturationMatrix(0.0)
    "matrixcolor TintMatrix('#ff8080') * SaturationMatrix(0.0): 0"
    scene
    show c:
        xpos 80
        linear 1.0 xpos 280
    "xpos 80; linear 1.0 xpos 280: 0.2 0.45 0.83"
    scene
    show c:
        xpos 80
        ease 1.0 xpos 280
    "xpos 80; ease 1.0 xpos 280: 0.2 0.45 0.83"
    scene
    show c:
        xpos 80
        easein 1.0 xpos 280
    "xpos 80; easein 1.0 xpos 280: 0.2 0.45 0.83"
    scene
    show c:
        xpos 80
        easeout 1.0 xpos 280
    "xpos 80; easeout 1.0 xpos 280: 0.2 0.45 0.83"
    scene
    show c:
        xpos 80
        ease_quad 1.0 xpos 280
    "xpos 80; ease_quad 1.0 xpos 280: 0.2 0.45 0.83"
    scene
    show c:
        xpos 80
        easein_quad 1.0 xpos 280
    "xpos 80; easein_quad 1.0 xpos 280: 0.2 0.45 0.83"
    scene
    show c:
        xpos 80
        easeout_quad 1.0 xpos 280
    "xpos 80; easeout_quad 1.0 xpos 280: 0.2 0.45 0.83"
    scene
    show c:
        xpos 80
        ease_cubic 1.0 xpos 280
    "xpos 80; ease_cubic 1.0 xpos 280: 0.2 0.45 0.83"
    scene
    show c:
        xpos 80
        easein_cubic 1.0 xpos 280
    "xpos 80; easein_cubic 1.0 xpos 280: 0.2 0.45 0.83"
    scene
    show c:
        xpos 80
        easeout_cubic 1.0 xpos 280
    "xpos 80; easeout_cubic 1.0 xpos 280: 0.2 0.45 0.83"
    scene
    show c:
        xpos 80
        ease_quart 1.0 xpos 280
    "xpos 80; ease_quart 1.0 xpos 280: 0.2 0.45 0.83"
    scene
    show c:
        xpos 80
        easein_quart 1.0 xpos 280
    "xpos 80; easein_quart 1.0 xpos 280: 0.2 0.45 0.83"
    scene
    show c:
        xpos 80
        easeout_quart 1.0 xpos 280
    "xpos 80; easeout_quart 1.0 xpos 280: 0.2 0.45 0.83"
    scene
    show c:
        xpos 80
        ease_quint 1.0 xpos 280
    "xpos 80; ease_quint 1.0 xpos 280: 0.2 0.45 0.83"
    scene
    show c:
        xpos 80
        easein_quint 1.0 xpos 280
    "xpos 80; easein_quint 1.0 xpos 280: 0.2 0.45 0.83"
    scene
    show c:
        xpos 80
        easeout_quint 1.0 xpos 280
    "xpos 80; easeout_quint 1.0 xpos 280: 0.2 0.45 0.83"
    scene
    show c:
        xpos 80
        ease_expo 1.0 xpos 280
    "xpos 80; ease_expo 1.0 xpos 280: 0.2 0.45 0.83"
    scene
    show c:
        xpos 80
        easein_expo 1.0 xpos 280
    "xpos 80; easein_expo 1.0 xpos 280: 0.2 0.45 0.83"
    scene
    show c:
        xpos 80
        easeout_expo 1.0 xpos 280
    "xpos 80; easeout_expo 1.0 xpos 280: 0.2 0.45 0.83"
    scene
    show c:
        xpos 80
        ease_circ 1.0 xpos 280
    "xpos 80; ease_circ 1.0 xpos 280: 0.2 0.45 0.83"
    scene
    show c:
        xpos 80
        easein_circ 1.0 xpos 280
    "xpos 80; easein_circ 1.0 xpos 280: 0.2 0.45 0.83"
    scene
    show c:
        xpos 80
        easeout_circ 1.0 xpos 280
    "xpos 80; easeout_circ 1.0 xpos 280: 0.2 0.45 0.83"
    scene
    show c:
        xpos 80
        ease_back 1.0 xpos 280
    "xpos 80; ease_back 1.0 xpos 280: 0.2 0.45 0.83"
    scene
    show c:
        xpos 80
        easein_back 1.0 xpos 280
    "xpos 80; easein_back 1.0 xpos 280: 0.2 0.45 0.83"
    scene
    show c:
        xpos 80
        easeout_back 1.0 xpos 280
    "xpos 80; easeout_back 1.0 xpos 280: 0.2 0.45 0.83"
    scene
    show c:
        xpos 80
        ease_elastic 1.0 xpos 280
    "xpos 80; ease_elastic 1.0 xpos 280: 0.2 0.45 0.83"
    scene
    show c:
        xpos 80
        easein_elastic 1.0 xpos 280
    "xpos 80; easein_elastic 1.0 xpos 280: 0.2 0.45 0.83"
    scene
    show c:
        xpos 80
        easeout_elastic 1.0 xpos 280
    "xpos 80; easeout_elastic 1.0 xpos 280: 0.2 0.45 0.83"
    scene
    show c:
        xpos 80
        ease_bounce 1.0 xpos 280
    "xpos 80; ease_bounce 1.0 xpos 280: 0.2 0.45 0.83"
    scene
    show c:
        xpos 80
        easein_bounce 1.0 xpos 280
    "xpos 80; easein_bounce 1.0 xpos 280: 0.2 0.45 0.83"
    scene
    show c:
        xpos 80
        easeout_bounce 1.0 xpos 280
    "xpos 80; easeout_bounce 1.0 xpos 280: 0.2 0.45 0.83"
    scene
    show a:
        linear 1.0 xalign 1.0
    "linear 1.0 xalign 1.0: 0.25 0.5 1.25"
    scene
    show a:
        linear 1.0 right
    "linear 1.0 right: 0.25 0.5 1.25"
    scene
    show a:
        truecenter
        linear 1.0 zoom 2.0 alpha 0.5
    "truecenter; linear 1.0 zoom 2.0 alpha 0.5: 0.25 0.5 1.25"
    scene
    show a:
        truecenter
        linear 1.0 rotate 180
    "truecenter; linear 1.0 rotate 180: 0 0.5 1"
    scene
    show a:
        truecenter
        rotate 0
        linear 1.0 rotate 180
    "truecenter; rotate 0; linear 1.0 rotate 180: 0.5 1"
    scene
    show a:
        xpos 0
        0.5
        xpos 100
        pause 0
        pause 0.5
        xpos 200
    "xpos 0; 0.5; xpos 100; pause 0; pause 0.5; xpos 200: 0.25 0.75 1.25"
    scene
    show a:
        xpos 0
        linear 1.0 xpos 200
        repeat
    "xpos 0; linear 1.0 xpos 200; repeat: 0.5 1.25 7.75"
    scene
    show a:
        linear 0.5 xpos 200
        linear 0.5 xpos 50
        repeat 2
    "linear 0.5 xpos 200; linear 0.5 xpos 50; repeat 2: 0.25 1.25 1.75 5"
    scene
    show a:
        parallel:
            linear 1.0 xpos 200
        parallel:
            linear 2.0 ypos 200
        xpos 20
    "parallel;     linear 1.0 xpos 200; parallel;     linear 2.0 ypos 200; xpos 20: 0.5 1.5 2.5"
    scene
    show a:
        block:
            xpos 0
            linear 0.4 xpos 100
            repeat
        time 1.0
        linear 1.0 ypos 200
    "block;     xpos 0;     linear 0.4 xpos 100;     repeat; time 1.0; linear 1.0 ypos 200: 0.2 0.9 0.9999 1.5"
    scene
    show a:
        block:
            linear 0.5 xoffset 100
            linear 0.5 xoffset 0
            repeat 2
        ypos 100
    "block;     linear 0.5 xoffset 100;     linear 0.5 xoffset 0;     repeat 2; ypos 100: 0.25 1.5 2.25"
    scene
    show a:
        choice 0.0:
            xpos 10
        choice:
            xpos 200
    "choice 0.0;     xpos 10; choice;     xpos 200: 0"
    scene
    show a:
        pos (0, 0)
        linear 1.0 pos (300, 0) knot (150, 300)
    "pos (0, 0); linear 1.0 pos (300, 0) knot (150, 300): 0.25 0.5 1.25"
    scene
    show a:
        pos (0, 0)
        linear 1.0 pos (300, 0) knot (0, 200) knot (300, 200)
    "pos (0, 0); linear 1.0 pos (300, 0) knot (0, 200) knot (300, 200): 0.25 0.5 1.25"
    scene
    show a:
        pos (0, 0)
        linear 1.0 pos (300, 0) knot (0, 50) knot (100, 180) knot (200, 60) knot (300, 200)
    "pos (0, 0); linear 1.0 pos (300, 0) knot (0, 50) knot (100, 180) knot (200, 60) knot (300, 200): 0.2 0.5 0.8"
    scene
    show a:
        align (0.5, 0.0)
        alignaround (0.5, 0.5)
        linear 1.0 yalign 1.0 clockwise
    "align (0.5, 0.0); alignaround (0.5, 0.5); linear 1.0 yalign 1.0 clockwise: 0.25 0.5 1.25"
    scene
    show a:
        align (0.5, 0.0)
        linear 1.0 alignaround (0.5, 0.5) yalign 0.25 counterclockwise circles 1
    "align (0.5, 0.0); linear 1.0 alignaround (0.5, 0.5) yalign 0.25 counterclockwise circles 1: 0.25 0.5 1.25"
    scene
    show a:
        pos (200, 50) anchor (0.5, 0.5)
        around (200, 150)
        linear 1.0 clockwise circles 1
    "pos (200, 50) anchor (0.5, 0.5); around (200, 150); linear 1.0 clockwise circles 1: 0.25 0.5 1.25"
    scene
    show a:
        anchor (0.5, 0.5)
        around (200, 150)
        angle 10
        radius 100
        linear 1.0 angle 190 radius 50
    "anchor (0.5, 0.5); around (200, 150); angle 10; radius 100; linear 1.0 angle 190 radius 50: 0.25 0.5 1.25"
    scene
    show a:
        crop (0, 0, 30, 50) size (120, 200)
        linear 1.0 crop (0, 0, 60, 100)
    "crop (0, 0, 30, 50) size (120, 200); linear 1.0 crop (0, 0, 60, 100): 0.25 0.5 1.25"
    scene
    show a:
        size (60, 100)
        linear 1.0 size (200, 200)
    "size (60, 100); linear 1.0 size (200, 200): 0.25 0.5 1.25"
    scene
    show a:
        linear 1.0 xysize (200, 200)
    "linear 1.0 xysize (200, 200): 0.25 0.5 1.25"
    scene
    show a:
        linear 1.0 crop (10, 10, 30, 50)
    "linear 1.0 crop (10, 10, 30, 50): 0.25 0.5 1.25"
    scene
    show a:
        matrixcolor SaturationMatrix(1.0)
        linear 1.0 matrixcolor SaturationMatrix(0.0)
    "matrixcolor SaturationMatrix(1.0); linear 1.0 matrixcolor SaturationMatrix(0.0): 0.25 0.5 1.25"
    scene
    show a:
        matrixcolor TintMatrix("#fff")
        linear 1.0 matrixcolor TintMatrix("#48f")
    "matrixcolor TintMatrix('#fff'); linear 1.0 matrixcolor TintMatrix('#48f'): 0.25 0.5 1.25"
    scene
    show a:
        matrixcolor HueMatrix(0)
        linear 1.0 matrixcolor HueMatrix(360)
    "matrixcolor HueMatrix(0); linear 1.0 matrixcolor HueMatrix(360): 0.25 0.5 1.25"
    scene
    show a:
        warp squared 1.0 xpos 200
    "warp squared 1.0 xpos 200: 0.25 0.5 1.25"
    scene
    show a:
        function sway
        linear 1.0 ypos 100
    "function sway; linear 1.0 ypos 100: 0.5 1.0 1.5"
    scene
    show a:
        spot
        slide(1.0)
        half
    "spot; slide(1.0); half: 0.25 0.5 1.25"
    scene
    show a:
        truecenter
        0.5
        "b"
    "truecenter; 0.5; 'b': 0.25 0.75"
    scene
    show a:
        truecenter
        "a"
        im.Flip("a.png", vertical=True) with Dissolve(1.0)
    "truecenter; 'a'; another with Dissolve(1.0): 0.5 1.25"
    scene
    show a:
        pause 1.0 xpos 200
    "pause 1.0 xpos 200: 0.25 0.5 1.25"
    scene
    show a:
        xpos 0.25
        linear 1.0 xpos 0.75 xanchor 0.5
    "xpos 0.25; linear 1.0 xpos 0.75 xanchor 0.5: 0.25 0.5 1.25"
    scene
    show a at left
    "from left: 0"
    show a:
        linear 1.0 xalign 1.0
    "glides from where it was: 0 0.5"
    show a:
        linear 1.0 yalign 0.0
    "and from the middle of a move: 0 0.5 1"
    scene
    show a
    "from the default: 0"
    show a at slide(0.0, seconds=2.0)
    "glides with parameters: 0.5 1"
    show a other
    "a new picture keeps the move: 0 0.5 1.5"
    scene
    show a:
        zoom 2.0 alpha 0.5
    "properties: 0"
    show a at right
    "outlast a new position: 0"
    show a at default
    "but not default: 0"
    scene
    show a at truecenter:
        xoffset 30 rotate 90
    "two transforms: 0"
    show a at left
    "give way to one: 0"
    scene
    show a at right, half
    "position, then zoom: 0"
    show a at half, left
    "then the other way round: 0"
    scene
    show a at half, right
    "zoom, then position: 0"
    show a at left
    "then one position: 0"
    scene
    show a at right
    "one position: 0"
    show a at half, slide(0.0)
    "then two transforms: 0 0.5"
    scene
    show a at right:
        pause 0.25
        linear 1.0 xalign 0.0
    "a block after a position: 0 0.75"
    scene
    show a
    "the default: 0"
    show a at half
    "stays under a zoom: 0"
    show a at Transform(xalign=0.1)
    "and under one side: 0"
    scene
    show a at Position(xpos=0.25, xanchor=0.5)
    "Position: 0"
    scene
    show a
    "before Position: 0"
    show a at Position(xpos=0.25)
    "Position over the default: 0"
    scene
    show placed
    "a source with a place: 0"
    show placed at right
    "is overruled: 0"
    scene
    show wanderer
    "a source that moves: 0.5"
    show wanderer
    "shown again: 0 0.25"
    scene
    show frames
    "frames: 0.25 0.75"
    show frames at left
    "frames shown again: 0.1 0.6"
    scene
    show stacked
    "contains: 0.25 0.5"
    scene
    show a at handled
    "on show: 0 0.5 1.5"
    show a other at handled
    "on replace: 0 0.5 1.5"
    hide a
    "on hide: 0 0.5 0.9"
    scene
    show a at handled
    "on show, cut short: 0.5"
    hide a
    "by a hide: 0.5"
    show a at handled
    "and shown while it leaves: 0 0.25"
    scene
    show a at handled
    "on show again: 1.5"
    show a other
    "replaced with no at: 0 0.5"
    scene
    show a at giving_way
    "before on replaced: 0"
    show a other at topright
    "on replaced: 0.5 0.9"
    scene
    show a at truecenter
    show b at truecenter
    "order: 0"
    show a
    "shown again keeps its depth: 0"
    show c at truecenter behind a
    "behind: 0"
    show c zorder 1
    "zorder: 0"
    scene
    show a at truecenter
    show c at truecenter:
        yoffset 30 additive 1.0
    "additive: 0"
    scene
    show a
    show b at topleft
    show layer master:
        zoom 0.5 align (0.5, 0.5)
        linear 1.0 xoffset 100
    "show layer: 0 0.5"
    show layer master:
        linear 1.0 zoom 1.0
    "show layer again: 0 0.5"
    scene a
    "ends with the scene: 0"
    scene
    show a
    camera:
        linear 1.0 zoom 1.5 xpos -100 ypos -150
    "camera: 0.5 1"
    scene b
    "outlasts the scene: 0"
    camera:
        linear 1.0 zoom 1.0 pos (0, 0)
    "camera again: 0.5"
    camera
    "no camera: 0"
    scene
    show a at truecenter
    camera:
        perspective True
        linear 1.0 xpos 60 ypos -30 zpos -300
    "perspective: 0 0.5 1"
    camera
    scene
    show a at truecenter
    camera:
        perspective True
        pos (0, 0) zpos 0 rotate 90
    "perspective, turned: 0"
    camera
    scene
    show a at Move((0, 0), (200, 100), 1.0)
    "Move: 0.5 1.5"
    scene
    show a at Move((0.0, 0.0, 0.0, 0.0), (1.0, 1.0, 1.0, 1.0), 1.0, repeat=True, bounce=True)
    "Move, bouncing: 0.25 0.6 1.1"
    scene
    show a at Pan((0, 0), (10, 20), 1.0)
    "Pan: 0.5 1.5"
    scene
    show doll
    "layered: 0"
    show doll low badge
    "layered, with attributes: 0"
    show doll -low at truecenter
    "layered, less one: 0"
    scene
    show a at left
    show b at top
    "before move: 0"
    show a at right
    with move
    "move: 0.125 0.25 0.6"
    show c at truecenter
    with moveinleft
    "moveinleft: 0.25 0.4 0.6"
    hide b
    with easeoutright
    "easeoutright: 0.125 0.25 0.6"
    show b at left
    with moveintop
    "moveintop: 0.25 0.6"
    hide a
    with moveoutbottom
    "moveoutbottom: 0.25 0.6"
    show a at top
    with zoomin
    "zoomin: 0.25 0.6"
    hide a
    with zoomout
    "zoomout: 0.25 0.6"
    show b at truecenter
    with ease
    "ease: 0.125 0.6"
    scene
    show expression "#804020" as x
    "'#804020': 0"
    scene
    show expression Solid("#804020", xsize=100, ysize=0.5, xalign=0.1) as x
    "Solid('#804020', xsize=100, ysize=0.5, xalign=0.1): 0"
    scene
    show expression Image("a.png", xalign=0.1, yalign=0.1) as x
    "Image('a.png', xalign=0.1, yalign=0.1): 0"
    scene
    show expression Composite((150, 150), (0, 0), "a.png", (50, 80), "b.png") as x
    "Composite((150, 150), (0, 0), 'a.png', (50, 80), 'b.png'): 0"
    scene
    show expression Composite((100, 100), (-10, 0), "a.png", (50, 80), Transform("b.png", xalign=1.0)) as x
    "Composite((100, 100), (-10, 0), 'a.png', (50, 80), Transform('b.png', xalign=1.0)): 0"
    scene
    show expression im.Composite((100, 100), (0, 0), "a.png", (50, 80), "b.png") as x
    "im.Composite((100, 100), (0, 0), 'a.png', (50, 80), 'b.png'): 0"
    scene
    show expression Fixed("a.png", Transform("b.png", align=(1.0, 1.0)), xysize=(200, 200)) as x
    "Fixed('a.png', Transform('b.png', align=(1.0, 1.0)), xysize=(200, 200)): 0"
    scene
    show expression Fixed("a.png", "b.png", fit_first=True) as x
    "Fixed('a.png', 'b.png', fit_first=True): 0"
    scene
    show expression HBox("a.png", Null(width=20), Transform("b.png", yalign=1.0), spacing=5) as x
    "HBox('a.png', Null(width=20), Transform('b.png', yalign=1.0), spacing=5): 0"
    scene
    show expression VBox("a.png", "b.png") as x
    "VBox('a.png', 'b.png'): 0"
    scene
    show expression Frame("a.png", 20, 30, xysize=(200, 200)) as x
    "Frame('a.png', 20, 30, xysize=(200, 200)): 0"
    scene
    show expression Frame("a.png", Borders(10, 10, 5, 5), xysize=(200, 200)) as x
    "Frame('a.png', Borders(10, 10, 5, 5), xysize=(200, 200)): 0"
    scene
    show expression Frame("a.png", 10, 10, tile=True, xysize=(200, 200)) as x
    "Frame('a.png', 10, 10, tile=True, xysize=(200, 200)): 0"
    scene
    show expression Frame("a.png", 20, 30, xysize=(30, 40)) as x
    "Frame('a.png', 20, 30, xysize=(30, 40)): 0"
    scene
    show expression Tile("a.png", xysize=(200, 150)) as x
    "Tile('a.png', xysize=(200, 150)): 0"
    scene
    show expression ConditionSwitch("1 > 2", "a.png", "True", "b.png") as x
    "ConditionSwitch('1 > 2', 'a.png', 'True', 'b.png'): 0"
    scene
    show expression ConditionSwitch("True", "placed") as x
    "ConditionSwitch('True', 'placed'): 0"
    scene
    show expression At("a.png", half, right) as x
    "At('a.png', half, right): 0"
    scene
    show expression Transform("a.png", zoom=2.0) as x
    "Transform('a.png', zoom=2.0): 0"
    scene
    show expression AlphaMask("a.png", "b.png") as x
    "AlphaMask('a.png', 'b.png'): 0"
    scene
    show expression Flatten("a.png") as x
    "Flatten('a.png'): 0"
    scene
    show expression im.Scale("a.png", 120, 50) as x
    "im.Scale('a.png', 120, 50): 0"
    scene
    show expression im.FactorScale("a.png", 2.0, 1.5) as x
    "im.FactorScale('a.png', 2.0, 1.5): 0"
    scene
    show expression im.Flip("a.png", horizontal=True) as x
    "im.Flip('a.png', horizontal=True): 0"
    scene
    show expression im.Flip("a.png", vertical=True) as x
    "im.Flip('a.png', vertical=True): 0"
    scene
    show expression im.Crop("a.png", (10, 10, 40, 60)) as x
    "im.Crop('a.png', (10, 10, 40, 60)): 0"
    scene
    show expression im.Grayscale("a.png") as x
    "im.Grayscale('a.png'): 0"
    scene
    show expression im.Sepia("a.png") as x
    "im.Sepia('a.png'): 0"
    scene
    show expression im.Alpha("a.png", 0.5) as x
    "im.Alpha('a.png', 0.5): 0"
    scene
    show expression im.Recolor("a.png", 128, 255, 200, 255) as x
    "im.Recolor('a.png', 128, 255, 200, 255): 0"
    scene
    show expression im.Tile("a.png", (200, 150)) as x
    "im.Tile('a.png', (200, 150)): 0"
    scene
    show expression im.AlphaMask("a.png", im.Flip("a.png", vertical=True)) as x
    "im.AlphaMask('a.png', im.Flip('a.png', vertical=True)): 0"
    scene
    show expression im.MatrixColor("a.png", im.matrix.brightness(0.2) * im.matrix.tint(1.0, 0.5, 0.5)) as x
    "im.MatrixColor('a.png', im.matrix.brightness(0.2) * im.matrix.tint(1.0, 0.5, 0.5)): 0"
    scene
    show expression im.MatrixColor("a.png", im.matrix.saturation(0.5) * im.matrix.contrast(1.2)) as x
    "im.MatrixColor('a.png', im.matrix.saturation(0.5) * im.matrix.contrast(1.2)): 0"
    scene
    show expression im.MatrixColor("a.png", im.matrix.hue(90)) as x
    "im.MatrixColor('a.png', im.matrix.hue(90)): 0"
    scene
    show expression im.MatrixColor("a.png", im.matrix.invert()) as x
    "im.MatrixColor('a.png', im.matrix.invert()): 0"
    scene
    show expression im.MatrixColor("a.png", im.matrix.colorize("#004", "#fc8")) as x
    "im.MatrixColor('a.png', im.matrix.colorize('#004', '#fc8')): 0"
    scene
    show a at drifting
    "a transform: 0.5"
    show a other at drifting
    "given again: 0 0.25 1"
    scene
    show a:
        xalign 0.0
        linear 1.0 xalign 1.0
    "a block: 0.5"
    show a other
    "goes on under a new picture: 0 0.25"
    scene
    show a
    "the default once more: 0"
    show a:
        xpos 0.25
    "is under a block: 0"
    scene
    show a at relay
    "event: 0.25 0.75 1.25"
    scene
    show a at right
    show a as twin at left
    "as: 0"
    hide a
    "the twin stays: 0"
    scene
    show a at Transform(xoffset=20), Transform(xoffset=30, yoffset=10), truecenter
    "offsets add up: 0"
    show a at left
    "and the outermost lasts: 0"
    scene
    show entering
    "handlers in an image: 0.25 1.5"
    hide entering
    "hear a hide: 0.5"
    scene
    show wanderer at half
    "a zoomed source that moves: 0.5"
    scene
    show wanderer at right
    "a place over a source that moves: 0.5"
    scene
    show a at truecenter:
        contains:
            "b"
            xalign 0.0
            linear 1.0 xalign 1.0
    "contains in a block: 0.5"
    scene
    show face low
    "a proxy of a layered image: 0"
    scene
    show a at truecenter
    show b at truecenter onlayer overlay
    "overlay: 0"
    hide b onlayer overlay
    scene
    show expression Fixed("a.png", Solid("#c0c0c0", ysize=10), fit_first=True) as x
    "fit_first gives the room: 0"
    scene
    show expression At("a.png", half) as x
    "At: 0"
    scene
    show expression Animation("a.png", 0.5, "b.png", 0.25) as x
    "Animation: 0.25 0.6 0.8"
    scene
    show expression ShowingSwitch("a other", "b.png", None, "c") as x at topleft
    "ShowingSwitch: 0"
    show a other
    "follows the stage: 0"

label finish:
    return
