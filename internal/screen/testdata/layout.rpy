# Screens for a stage of 400 by 300, drawn in flat colours. layout.txt holds the
# box that each colour covers in screenshots of them in Ren'Py 8.0.3.

define R = "#f00"
define G = "#0f0"
define B = "#00f"
define Y = "#ff0"
define C = "#0ff"
define M = "#f0f"

style frame:
    background None
    padding (0, 0)

style default:
    color "#0000"

screen chip(colour, w=40, h=20):
    add Solid(colour, xsize=w, ysize=h)

screen case_positions():
    add Solid(R, xysize=(40, 20)) pos (10, 20)
    add Solid(G, xysize=(40, 20)) align (1.0, 1.0)
    add Solid(B, xysize=(41, 21)) align (0.5, 0.5)
    add Solid(Y, xysize=(40, 20)) xcenter 100 ycenter 0.9
    add Solid(C, xysize=(40, 20)) pos (0.75, 30) anchor (10, 1.0) offset (3, -4)
    add Solid(M, xysize=(0.25, 0.1), xalign=0.1, yalign=0.3)

screen case_frame_edges():
    frame:
        background R padding (5, 6, 7, 8) margin (10, 20) pos (30, 40)
        use chip(G)
    frame:
        background B xpadding 0.05 top_padding 9 align (1.0, 1.0) right_margin 12
        use chip(Y)

screen case_frame_sizes():
    frame:
        background R xysize (120, 80)
        add Solid(G, xysize=(40, 20)) align (0.5, 1.0)
    frame:
        background B xfill True ypos 100 yminimum 50
        add Solid(Y, xysize=(40, 20)) xalign 1.0
    frame:
        background C xsize 0.5 ysize 0.2 yalign 1.0 padding (10, 10)
        add M

screen case_frame_with_two_children():
    frame:
        background R xmaximum 200 ymaximum 100 padding (10, 10) align (0.5, 0.5)
        add Solid(G, xysize=(40, 20))
        add Solid(B, xysize=(40, 20)) align (1.0, 1.0)

screen case_frame_with_no_child():
    frame background R xysize (50, 60) pos (200, 100)
    frame background G padding (10, 10) pos (10, 10)
    frame background B xminimum 30 yminimum 10 pos (300, 10)

screen case_frame_with_if_and_for():
    frame:
        background R padding (5, 5)
        if True:
            use chip(G)
    frame:
        background B padding (5, 5) ypos 100 ymaximum 60
        for c in [Y]:
            use chip(c)
    frame:
        background C padding (5, 5) ypos 200 ymaximum 60
        key "x" action NullAction()
        use chip(M)

screen case_frame_smaller_than_child():
    frame:
        background R xysize (60, 60) pos (100, 100)
        add Solid(G, xysize=(100, 20)) xalign 0.5

screen case_area():
    frame:
        background R area (20, 30, 100, 50) foreground Solid(G, xysize=(10, 10), align=(1.0, 0.5))

screen case_hbox():
    hbox:
        spacing 10 pos (10, 10)
        use chip(R, 40, 60)
        add Solid(G, xysize=(40, 20)) yalign 0.5
        add Solid(B, xysize=(40, 20)) yalign 1.0 xoffset 3
    hbox:
        spacing 4 first_spacing 30 align (0.5, 1.0)
        use chip(Y)
        use chip(C)
        use chip(M)

screen case_vbox():
    frame:
        background M align (0.5, 0.5)
        has vbox
        spacing 7
        use chip(R, 100)
        add Solid(G, xysize=(40, 20)) xalign 0.5
        null height 13
        add Solid(B, xysize=(40, 20)) xalign 1.0

screen case_box_fill():
    hbox:
        xfill True
        use chip(R)
        add Solid(G, xysize=(40, 20)) xalign 0.5
        add Solid(B, xysize=(40, 20)) xalign 1.0
    hbox:
        xfill True ypos 100 spacing 20
        use chip(Y)
        add Solid(C, xysize=(40, 20)) xalign 0.5
        add Solid(M, xysize=(40, 20)) xalign 1.0

screen case_box_sized():
    vbox:
        xysize (200, 200) pos (20, 20) spacing 10
        use chip(R)
        add Solid(G, xysize=(40, 20)) xalign 0.5
        add Solid(B, xysize=(40, 20)) align (1.0, 1.0)
    hbox:
        xsize 0.5 ypos 250
        use chip(Y)
        use chip(C)

screen case_box_leftover():
    vbox:
        xsize 100 spacing 10
        use chip(R)
        add G
    hbox:
        xpos 150 xmaximum 200 ymaximum 50
        use chip(B)
        frame background Y xfill True ysize 10

screen case_box_reverse():
    hbox:
        box_reverse True spacing 5
        use chip(R, 10)
        use chip(G, 20)
        use chip(B, 30)
    hbox:
        ypos 50 spacing -20 order_reverse True
        use chip(Y)
        use chip(C)

screen case_box_wrap():
    frame:
        background M
        hbox:
            box_wrap True xmaximum 140 spacing 10 box_wrap_spacing 4
            use chip(R)
            use chip(G, 40, 30)
            use chip(B)
            use chip(Y)
            use chip(C)

screen case_vbox_wrap():
    vbox:
        box_wrap True ysize 70 spacing 5
        for c in [R, G, B, Y, C]:
            use chip(c)

screen case_box_with_controls():
    vbox:
        spacing 10
        use chip(R)
        key "x" action NullAction()
        timer 100 action NullAction()
        use chip(G)
        add None
        use chip(B)
        showif False:
            use chip(Y)
        use chip(C)

screen case_fixed():
    fixed:
        xysize (200, 100) align (0.5, 0.5)
        add R
        add Solid(G, xysize=(40, 20)) align (1.0, 0.5)
    frame:
        background B
        fixed:
            xfit True yfit True
            add Solid(Y, xysize=(40, 20)) pos (20, 10)

screen case_fit_first():
    fixed:
        fit_first True xalign 1.0
        use chip(R, 100, 60)
        add Solid(G, xysize=(10, 10)) align (0.5, 1.0)
    fixed:
        fit_first "height" ypos 200
        use chip(B, 100, 60)
        add Solid(Y, xysize=(10, 10)) align (1.0, 1.0)

screen case_grid():
    grid 3 2:
        spacing 6 align (0.5, 0.5)
        use chip(R, 60, 10)
        use chip(G, 10, 40)
        add Solid(B, xysize=(10, 10)) align (0.5, 0.5)
        use chip(Y)
        null
        add Solid(C, xysize=(10, 10)) align (1.0, 1.0)

screen case_grid_filled():
    grid 3 2:
        xfill True yfill True transpose True xspacing 11 yspacing 3 margin (10, 20)
        for c in [R, G, B, Y, C, M]:
            add c

screen case_side():
    side "c tl br t l":
        spacing 5 pos (20, 20)
        use chip(R, 100, 80)
        use chip(G, 10, 10)
        use chip(B, 15, 25)
        add Solid(Y, ysize=12)
        add Solid(C, xsize=14)

screen case_side_sized():
    side "l c r":
        xysize (300, 100)
        use chip(R)
        add G
        use chip(B, 20, 30)
    side "c r":
        xysize (300, 100) ypos 150
        use chip(Y)
        use chip(C)

screen case_viewport():
    viewport:
        xysize (100, 50) pos (20, 20) yinitial 25
        vbox:
            use chip(R, 150, 30)
            use chip(G, 50, 30)
            use chip(B, 50, 30)
    viewport:
        area (200, 100, 100, 50) yinitial 1.0 xinitial 0.5 child_size (200, 200)
        fixed:
            add Y
            add Solid(C, xysize=(20, 20)) align (0.5, 1.0)

style vscrollbar:
    xsize 10
    base_bar C
    thumb M

screen case_scrollbars():
    viewport:
        xysize (200, 100) pos (20, 20) scrollbars "vertical" yinitial 100 side_spacing 4
        vbox:
            add Solid(R, ysize=150)
            add Solid(G, ysize=250)

screen case_vpgrid():
    vpgrid:
        cols 2 spacing 10 ysize 70 pos (20, 20) yinitial 10
        for c in [R, G, B, Y, C, M]:
            use chip(c, 50, 30)

screen case_vpgrid_rows():
    vpgrid:
        rows 2 spacing 10 xsize 150 align (0.5, 0.5)
        for c in [R, G, B, Y, C, M]:
            use chip(c, 50, 30)

screen case_bars():
    bar value 25 range 100 xysize (200, 20) left_bar R right_bar G thumb None
    vbar value 25 range 100 xysize (20, 200) ypos 50 top_bar B bottom_bar Y thumb None
    bar value StaticValue(3, 4) xysize (200, 20) pos (100, 100) left_bar C right_bar M thumb None bar_invert True

screen case_bar_thumbs():
    bar value 50 range 100 xysize (200, 20) left_bar R right_bar G thumb Solid(B, xsize=10) left_gutter 20 right_gutter 40
    bar value 100 range 100 xysize (200, 20) ypos 50 left_bar Y right_bar C thumb Solid(M, xsize=20) thumb_offset 10

screen case_text():
    frame:
        background R
        text "Hello, harbour"
    frame:
        background G ypos 40
        text "A line that is long enough to be wrapped" size 18 xmaximum 150
    frame:
        background B ypos 130
        text "Min" min_width 100
    frame:
        background Y ypos 170
        text "Sized" xsize 200 ysize 50
    frame:
        background C ypos 230
        text "Two\nlines" size 14 line_spacing 6
    frame:
        background M align (1.0, 1.0) padding (2, 2)
        text ""

screen case_buttons():
    vbox:
        xalign 0.5
        textbutton "Go" background R padding (10, 4) action NullAction() text_size 30
        textbutton "Off" background G insensitive_background B xalign 1.0 text_size 14
        textbutton "On" background G selected_background Y action NullAction() selected True text_size 14
        label "Title" background C xminimum 200 text_size 20
        imagebutton idle Solid(M, xysize=(30, 30)) action NullAction() xalign 0.5

screen case_size_group():
    vbox:
        textbutton "A" background R size_group "g" action NullAction() text_size 20
        textbutton "A longer one" background G size_group "g" action NullAction() text_size 20
        textbutton "Apart" background B action NullAction() text_size 20

transform twice:
    zoom 2.0

transform cornered:
    align (1.0, 1.0)

screen case_transforms():
    hbox:
        add Solid(R, xysize=(40, 20)) at twice
        frame:
            background G xysize (20, 20) at twice
        add Solid(B, xysize=(40, 20)) xzoom 0.5
    frame:
        background Y xysize (30, 30) at cornered
    frame:
        background C xysize (30, 30) pos (100, 100) at twice
    frame:
        background M xysize (30, 30) xpos 100 yoffset -5 at Transform(yalign=1.0, xoffset=7)

screen case_transform_statement():
    transform:
        zoom 0.5 pos (100, 100)
        use chip(R, 80, 80)
    add Solid(G, xysize=(100, 100)) crop (0, 0, 30, 20) xalign 1.0
    add Solid(B, xysize=(100, 50)) size (20, 20) yalign 1.0

style card_frame:
    background R
    padding (10, 10)

style card_vbox:
    spacing 12

style wide_frame is card_frame:
    xminimum 200
    background B

screen case_style_prefix():
    style_prefix "card"
    frame:
        vbox:
            use chip(G)
            use chip(Y)
    frame style "wide_frame" ypos 100:
        use chip(C)
    frame style_prefix None ypos 200:
        use chip(M)

screen panel(colour):
    frame:
        background colour padding (8, 8) align (0.5, 0.5)
        vbox:
            use chip(G)
            transclude

screen case_transclude():
    use panel(R):
        use chip(B, 80)
        use chip(Y, 10)

screen case_imagemap():
    imagemap:
        ground Solid(R, xysize=(200, 100))
        idle Solid(G, xysize=(200, 100))
        hover Solid(G, xysize=(200, 100))
        selected_idle Solid(B, xysize=(200, 100))
        align (0.5, 0.5) cache False
        hotspot (10, 10, 30, 40) action NullAction()
        hotspot (100, 50, 30, 40) action NullAction() selected True

screen case_drags():
    draggroup:
        drag:
            pos (30, 40)
            use chip(R)
        drag:
            align (1.0, 0.5) child Solid(G, xysize=(30, 30))
    drag:
        yalign 1.0
        frame background B xysize (50, 50)

screen case_nearrect():
    nearrect:
        rect (100, 100, 60, 20)
        add Solid(R, xysize=(40, 20)) xalign 0.5
    nearrect:
        rect (380, 280, 20, 20)
        use chip(G)
    nearrect:
        rect (10, 100, 20, 20) prefer_top True
        use chip(B)

screen case_clipping():
    fixed:
        xysize (50, 50) pos (20, 20) clipping True
        use chip(R, 100, 30)

screen case_sized_pictures():
    add Fixed(Solid(R, xysize=(20, 20))) xysize (40, 30)
    add G xysize (50, 60) pos (100, 10)
    add Frame(Solid(B), 4, 4) xsize 80 ysize 20 align (1.0, 1.0)
    frame:
        background Y padding (5, 5) at Transform(xysize=(100, 50), ypos=100)
        add C

screen case_side_of_text():
    side "l c b":
        spacing 3
        use chip(R, 20, 10)
        frame background G:
            text "Words that need more than one line" size 16 xmaximum 170
        frame background B xfill True ysize 10

screen case_scrollbars_both():
    viewport:
        xysize (200, 100) scrollbars "both" xinitial 1.0 child_size (400, 200)
        scrollbar_ysize 8 scrollbar_base_bar R scrollbar_thumb G
        add Y

screen case_vpgrid_scrollbars():
    frame:
        background R padding (4, 4) align (0.5, 0.5)
        vpgrid:
            cols 2 ysize 50 scrollbars "vertical" spacing 2
            for c in [G, B, Y, Y, Y, Y]:
                use chip(c, 50, 24)

screen case_vpgrid_filled():
    vpgrid:
        cols 3 xfill True ysize 100 spacing 5
        for c in [R, G, B, Y]:
            frame background c xfill True ysize 30

screen case_viewport_in_a_box():
    vbox:
        xsize 100 spacing 5
        use chip(R)
        viewport:
            add G
    viewport:
        xpos 200 xfill False yfill False ymaximum 50
        frame background B:
            use chip(Y, 30, 90)

screen case_box_in_a_sized_frame():
    frame:
        background R xysize (200, 150) padding (10, 10)
        vbox:
            align (0.5, 0.5) spacing 4
            use chip(G)
            frame background B xfill True ysize 10
    frame:
        background Y xpos 220 xminimum 100 yminimum 100
        hbox:
            yalign 1.0
            add Solid(C, xysize=(10, 10)) ypos 5
            add Solid(M, xysize=(10, 30)) xpos 5

screen case_button_captions():
    textbutton "Go" background R xysize (120, 60) text_align 0.5 text_size 20 action NullAction()
    button:
        background G xysize (120, 60) ypos 100 action NullAction()
        frame background B align (0.5, 0.5):
            text "Go" size 20
    button:
        background Y xpos 200 xmaximum 100 ymaximum 50 action NullAction()
        use chip(C)
        add Solid(M, xysize=(10, 10)) xalign 1.0

screen case_hotbar():
    imagemap:
        ground Solid(R, xysize=(200, 100))
        idle Solid(G, xysize=(200, 100))
        hover Solid(G, xysize=(200, 100))
        selected_idle Solid(B, xysize=(200, 100))
        selected_hover Solid(B, xysize=(200, 100))
        cache False
        hotbar (10, 10, 100, 20) value StaticValue(1, 4)
        hotspot (150, 50, 20, 20) action None

screen case_placed_transforms():
    frame:
        background R xysize (40, 40) align (0.5, 0.5) at twice
    frame:
        background G xysize (40, 40) xalign 1.0 at Transform(ypos=20)
    vbox:
        at Transform(xalign=0.0, yalign=1.0), twice
        use chip(B)
        use chip(Y, 10)
    transform:
        xpos 100
        add Solid(C, xysize=(20, 20)) pos (10, 10)
