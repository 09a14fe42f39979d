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

    renpy.displayable = lambda d, scope=None: d
    renpy.get_physical_size = lambda: (config.screen_width, config.screen_height)

    def _blink(image, on=0.5, off=0.5, rise=0.5, set=0.5, high=1.0, low=0.0, **properties):
        return At(image, _blinking(on, off, rise, set, high, low))
    anim.Blink = _blink
    anim.TransitionAnimation = lambda *parts, **properties: Animation(*[p for i, p in enumerate(parts) if i % 3 < 2])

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
