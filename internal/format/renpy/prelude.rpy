# This script runs before a project's own. It holds the parts of Ren'Py's library
# that can be said in Novella's.

# Settings that projects change in place.
init -2000 python:
    config.overlay_screens, config.character_id_prefixes, config.searchpath = [], [], []
    config.start_callbacks, config.after_load_callbacks, config.interact_callbacks = [], [], []
    config.all_character_callbacks, config.underlay, config.overlay_functions = [], [], []
    config.start_interact_callbacks, config.periodic_callbacks, config.save_json_callbacks = [], [], []
    config.quit_callbacks, config.statement_callbacks, config.python_callbacks = [], [], []
    config.always_shown_screens, config.top_layers, config.context_clear_layers = [], [], []
    config.lint_hooks, config.lint_ignore_redefine, config.window_auto_hide, config.window_auto_show = [], [], [], []
    config.layers = ["master", "transient", "screens", "overlay"]
    config.font_replacement_map, config.tag_layer, config.tag_zorder, config.tag_transform = {}, {}, {}, {}
    config.custom_text_tags, config.self_closing_custom_text_tags, config.hyperlink_handlers = {}, {}, {}
    config.pad_bindings, config.gestures, config.font_name_map = {}, {}, {}
    config.keymap = {name: [] for name in """dismiss rollback rollforward game_menu skip toggle_skip fast_skip
        hide_windows screenshot toggle_fullscreen self_voicing clipboard_voicing debug_voicing help toggle_afm
        accessibility director console developer reload_game quit iconify choose_renderer performance
        button_select button_ignore button_alternate input_enter save_delete""".split()}
    config.screen_width, config.screen_height = config.width, config.height
    config.has_sound = config.has_music = config.has_voice = config.has_autosave = config.has_quicksave = True

init -2000 python:
    def _partial(function, /, *args, **keywords):
        return lambda *more, **others: function(*args, *more, **{**keywords, **others})
    renpy.partial = _partial
    renpy.curry = lambda function: _partial(_partial, function)

    renpy.displayable = renpy.easy.displayable = lambda d, scope=None: d
    renpy.get_physical_size = lambda: (config.screen_width, config.screen_height)
    renpy.get_renderer_info = lambda: {"renderer": "gl2", "resizable": True, "additive": True}

    def _blink(image, on=0.5, off=0.5, rise=0.5, set=0.5, high=1.0, low=0.0, **properties):
        return At(image, _blinking(on, off, rise, set, high, low))
    anim.Blink = _blink
    anim.TransitionAnimation = lambda *parts, **properties: Animation(*[p for i, p in enumerate(parts) if i % 3 < 2])

    # A viewport keeps its own place, so nothing follows an adjustment.
    ui.adjustment = lambda range=1, value=0, **options: _object(
        "Adjustment", range=range, value=value, get_range=lambda: range, get_value=lambda: value, change=lambda value: None)

    renpy.save = lambda name, extra_info="": renpy.run(FileSave(name, confirm=False, slot=True))
    renpy.load = lambda name: renpy.run(FileLoad(name, confirm=False, slot=True))
    renpy.unlink_save = lambda name: renpy.run(FileDelete(name, confirm=False, slot=True))

# Statements that a project registers. The parser turns each use into a call of
# _run_statement, with its lines as pairs of a text and the lines under it.
python early hide:
    statements = {}

    def register_statement(name, parse=None, lint=None, execute=None, predict=None, next=None,
                           execute_init=None, **options):
        statements[name] = (parse, execute, next, execute_init)

    def new_lexer(lines, at):
        text = lines[at][0] if at >= 0 else ""

        def advance():
            nonlocal at, text
            at += 1
            text = lines[at][0] if at < len(lines) else ""
            return at < len(lines)

        def revert(to):
            nonlocal text
            text = to

        def take(found):
            if found is not None:
                revert(text[len(found):].lstrip())
            return found

        def error(message):
            raise Exception(message)

        def keyword(wanted):
            return take(wanted) if _match(r"\w+", text) == wanted else ""

        def string():
            found = match(r"""r?("(\\.|[^"\\])*"|'(\\.|[^'\\])*')""")
            return found and eval(found)

        def require(thing, name=None):
            found = thing() if callable(thing) else match(thing)
            return error("expected %s before %r" % (name or getattr(thing, "__name__", thing), text)) if found is None else found

        def renpy_statement():
            rest()
            return _object("Statement", index=at)

        def match(regexp):
            return take(_match(regexp, text))

        def word():
            return match(r"[\pL_][\pL\pN_]*")

        def rest():
            return take(text)

        return _object(
            "Lexer", advance=advance, revert=revert, error=error, keyword=keyword, string=string, require=require,
            renpy_statement=renpy_statement, match=match, word=word, name=word, rest=rest,
            checkpoint=lambda: text,
            eol=lambda: not text,
            integer=lambda: match(r"[+-]?\d+"),
            float=lambda: match(r"[+-]?(\d+\.?\d*|\.\d+)([eE][+-]?\d+)?"),
            label_name=lambda declare=False: match(r"\.?[\pL_][\pL\pN_.]*"),
            image_name_component=lambda: match(r"[\pL\pN_-]+"),
            simple_expression=lambda: take(_simple_expression(text)),
            expect_eol=lambda: error("the line should end before %r" % text) if text else None,
            expect_block=lambda what: None if lines[at][1] else error(what + " needs a block"),
            expect_noblock=lambda what: error(what + " takes no block") if lines[at][1] else None,
            has_block=lambda: bool(lines[at][1]),
            subblock_lexer=lambda init=False: new_lexer(lines[at][1], -1),
            catch_error=lambda: _object("Context"))

    # It returns the index of the statement of the block that is to run, or None.
    def run_statement(name, line, defining=False):
        parse, execute, following, execute_init = statements[name]
        parsed = parse(new_lexer([line], 0)) if parse else None
        if defining:
            return (execute_init or execute)(parsed)
        if execute:
            execute(parsed)
        target = following and following(parsed)
        if isinstance(target, str):
            renpy.jump(target)
        return target and target.index

    renpy.register_statement, store._run_statement = register_statement, run_statement

init -2000:
    transform _blinking(lit, dark, rise, fall, high, low):
        alpha high
        pause lit
        linear fall alpha low
        pause dark
        linear rise alpha high
        repeat

# A default runs as a game begins, and is then in its saves.
init 2000 python:
    def _begin():
        for callback in config.start_callbacks:
            callback()
        for name in config.overlay_screens:
            if name != "quick_menu" and renpy.has_screen(name):
                renpy.show_screen(name)
        return True

init 2000:
    default _begun = _begin()
