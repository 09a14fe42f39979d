#### only the screens in use are checked
screen navigation():
    textbutton "End" action NoSuchAction()
screen main_menu():
    use navigation
    add "title.png"
screen hud():
    textbutton "Map" action Show("map")
screen map():
    text "[place]" #! error undefined-name
label start:
    show screen hud
    return
label quit:
    return
-- title.png
-- gui/frame.png

#### what Novella lacks
init python:
    def big(tag, argument, contents):
        return contents
    config.custom_text_tags["big"] = big #! warning unsupported
    if renpy.variant("small"):
        only_phones = undefined_there
define character.e = Character("E")
default e = 1
label start:
    e "{big}Yes{/big} {huge}no" #! warning bad-text-tag «huge»
    $ renpy.no_such_function() #! warning unsupported
    $ MultiPersistent("series") #! warning unsupported «MultiPersistent»
    "[only_phones]"

#### Python that needs CPython may set whatever it names
label start:
    python:
        class Dog: #! error python-unsupported
            pass
        rex = Dog()
        renpy.jump("kennel")
    "[rex.name] [fido]" #! error undefined-name «fido»
    $ open("diary.txt")
    return
label kennel:
    return

#### Python that only draws
init python:
    renpy.register_shader("game.wave") #! warning unsupported «shaders»
    config.custom_text_tags["wave"] = len #! warning unsupported «text tag»
label start:
    return

#### options that only Ren'Py has, and a block that captures
define e = Character("E", ctc="arrow", what_style="loud", what_colr="#fff") #! warning unknown-option «what_colr»
default height = 3
label start:
    show black:
        ypos height
    e "Hello." (multiple=2)
