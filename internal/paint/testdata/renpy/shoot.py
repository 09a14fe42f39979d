"""shoot.py TOOLS OUT: plays script.rpy in Ren'Py and saves OUT/0.png, OUT/1.png, ...

TOOLS is the folder of peerlib.py. Ren'Py's clock is replaced, so that each
screenshot is taken at just the time that its line asks for.
"""
import shutil, sys
from pathlib import Path

sys.dont_write_bytecode = True
sys.path.insert(0, sys.argv[1])
from peerlib import Game, workspace

HOOK = '''
init 999 python hide:
    import os, itertools
    config.screen_width, config.screen_height = 400, 300
    core = renpy.display.core
    clock, numbers, steps = [1000.0], itertools.count(), []
    core.get_time = lambda: clock[0]
    config.performance_test = False
    config.empty_window = None

    def step():
        interface = renpy.game.interface
        interface.force_redraw = True
        if not steps or interface.frame_time < steps[0][0]:
            return
        if steps.pop(0)[1]:
            interface.save_screenshot("%s/%d.png" % (os.environ["SHOTS"], next(numbers)))
        if not steps:
            renpy.end_interaction(True)
        clock[0] = steps[0][0]
    config.periodic_callbacks.append(step)

    def line(what, **kwargs):
        # Each line has a first frame, and time never stands quite still.
        clock[0] += 1e-5
        times = [float(t) for t in what.split(":")[1].split()]
        steps[:] = [(clock[0], False)] * 2 + [(clock[0] + t + 1e-5, True) for t in times]
        ui.interact()
    store.narrator = line

    # A transition plays during the line after it.
    core.Interface.do_with = lambda self, trans, *a, **k: renpy.transition(trans) if trans else None
    config.label_callback = lambda name, abnormal: name == "finish" and os._exit(0)
    config.exception_handler = lambda short, full, path: (print(full, flush=True), os._exit(1))
'''

with workspace() as tmp:
    game = Game(tmp, hook=HOOK, story=False, rpyc=False)
    for stock in game.dir.glob("*.rpy"):
        if "peer" not in stock.name:
            stock.unlink()
    shutil.copytree(Path(__file__).parent, game.dir, dirs_exist_ok=True)
    with game.running(SHOTS=sys.argv[2], RENPY_SKIP_MAIN_MENU="1", RENPY_SKIP_SPLASHSCREEN="1"):
        if game.process.wait(timeout=540):
            sys.exit(game.output())
