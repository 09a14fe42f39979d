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
    config.lint_hooks, config.lint_ignore_redefine, config.lint_stats_callbacks = [], [], []
    config.mode_callbacks, config.history_callbacks, config.change_language_callbacks = [], [], []
    config.clear_layers, config.menu_clear_layers, config.window_overlay_functions = [], [], []
    config.per_frame_screens, config.preload_fonts, config.at_exit_callbacks = [], [], []
    config.window_auto_show = ["say", "menu-with-caption"]
    config.window_auto_hide = ["scene", "call screen", "menu", "say-centered"]
    config.transient_layers, config.overlay_layers, config.search_prefixes = ["transient"], ["overlay"], ["", "images/"]
    config.main_menu_stop_channels, config.emphasize_audio_channels = ["sound", "voice", "movie"], ["voice"]
    config.layers = ["master", "transient", "screens", "overlay"]
    config.font_replacement_map, config.tag_layer, config.tag_zorder, config.tag_transform = {}, {}, {}, {}
    config.custom_text_tags, config.self_closing_custom_text_tags, config.hyperlink_handlers = {}, {}, {}
    config.gestures, config.font_name_map, config.layer_clipping, config.replay_scope = {}, {}, {}, {}
    config.screen_width, config.screen_height = config.width, config.height
    config.has_sound = config.has_music = config.has_voice = config.has_autosave = config.has_quicksave = True

# The bindings have no effect, but a project that removes one must find it there.
init -2000 python hide:
    def bindings(text):
        return {words[0]: words[1:] for words in map(str.split, text.split(";"))}

    config.keymap = bindings("""
        dismiss mouseup_1 K_RETURN K_SPACE K_KP_ENTER K_SELECT; dismiss_unfocused; dismiss_hard_pause;
        rollback K_PAGEUP repeat_K_PAGEUP K_AC_BACK mousedown_4; rollforward mousedown_5 K_PAGEDOWN repeat_K_PAGEDOWN;
        game_menu K_ESCAPE K_MENU K_PAUSE mouseup_3; hide_windows mouseup_2 h noshift_K_h; help K_F1 meta_shift_/;
        skip K_LCTRL K_RCTRL; toggle_skip K_TAB; fast_skip > shift_K_PERIOD; stop_skipping; toggle_afm; quit; iconify;
        screenshot s alt_K_s alt_shift_K_s noshift_K_s; toggle_music m; save_delete K_DELETE;
        toggle_fullscreen f alt_K_RETURN alt_K_KP_ENTER K_F11 noshift_K_f; accessibility K_a;
        self_voicing v V alt_K_v K_v; clipboard_voicing C alt_shift_K_c shift_K_c; debug_voicing alt_shift_K_v meta_shift_K_v;
        director noshift_K_d; console shift_K_o alt_shift_K_o; developer shift_K_d alt_shift_K_d;
        reload_game R alt_shift_K_r shift_K_r; launch_editor E shift_K_e; inspector I shift_K_i;
        choose_renderer G alt_shift_K_g shift_K_g; progress_screen alt_shift_K_p meta_shift_K_p K_F2;
        performance K_F3; image_load_log K_F4; memory_profile K_F7; profile_once K_F8;
        button_select mouseup_1 K_RETURN K_KP_ENTER K_SELECT; button_ignore mousedown_1;
        button_alternate mouseup_3; button_alternate_ignore mousedown_3;
        bar_activate mousedown_1 K_RETURN K_KP_ENTER K_SELECT; bar_deactivate mouseup_1 K_RETURN K_KP_ENTER K_SELECT;
        drag_activate mousedown_1; drag_deactivate mouseup_1; viewport_drag_start mousedown_1; viewport_drag_end mouseup_1;
        viewport_wheelup mousedown_4; viewport_wheeldown mousedown_5; input_enter K_RETURN K_KP_ENTER;
        viewport_pageup K_PAGEUP repeat_K_PAGEUP; viewport_pagedown K_PAGEDOWN repeat_K_PAGEDOWN;
        input_backspace K_BACKSPACE repeat_K_BACKSPACE; input_delete K_DELETE repeat_K_DELETE""")
    for way in ("left", "right", "up", "down"):
        for name in ("focus_%s", "bar_%s", "input_%s", "viewport_%sarrow"):
            config.keymap[name % way] = ["K_" + way.upper(), "repeat_K_" + way.upper()]
    config.pad_bindings = bindings("""
        pad_a_press dismiss button_select bar_activate bar_deactivate; pad_b_press button_alternate; pad_y_press hide_windows;
        pad_righttrigger_pos dismiss button_select bar_activate bar_deactivate; pad_rightshoulder_press rollforward;
        pad_leftshoulder_press rollback; pad_lefttrigger_pos rollback; pad_back_press rollback;
        pad_guide_press game_menu; pad_start_press game_menu""")

init -2000 python:
    def _partial(function, /, *args, **keywords):
        return lambda *more, **others: function(*args, *more, **{**keywords, **others})
    renpy.partial = _partial
    renpy.curry = lambda function: _partial(_partial, function)

    renpy.displayable = renpy.easy.displayable = lambda d, scope=None: d
    renpy.get_physical_size = lambda: (config.screen_width, config.screen_height)
    renpy.get_renderer_info = lambda: {"renderer": "gl2", "resizable": True, "additive": True}

    renpy.Keymap = lambda **bindings: Null()
    renpy.pure = lambda function: function
    ImageReference = lambda name: name if isinstance(name, str) else " ".join(name)

    def _set_return_stack(stack):
        if stack:
            raise ValueError("Novella can only empty the return stack, with renpy.set_return_stack([])")
        while renpy.call_stack_depth():
            renpy.pop_call()
    renpy.set_return_stack = _set_return_stack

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
