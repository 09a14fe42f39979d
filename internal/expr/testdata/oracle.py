"""Runs a JSON list of blocks, and prints the repr of each one's last line."""
import json
import sys
import warnings

warnings.simplefilter("ignore")


def run(source):
    block, _, last = source.rpartition("\n")
    variables = {}
    try:
        exec(block, variables)
        return repr(eval(last, variables))
    except SyntaxError:
        return "SyntaxError:"
    except Exception as error:
        return type(error).__name__ + ":"


json.dump([run(source) for source in json.load(sys.stdin.buffer)], sys.stdout)
