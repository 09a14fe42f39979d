#!/usr/bin/env python3
"""Prints hinted.txt, measured with the system's FreeType: hinted.py DejaVuSans.ttf"""
import sys
from ctypes import CDLL, byref, c_long, c_void_p
from ctypes.util import find_library

NO_HINTING, FORCE_AUTOHINT = 2, 32
CHARACTERS = [chr(c) for c in range(0x21, 0x7F)] + list("‘’“”–—…")

freetype, library, face = CDLL(find_library("freetype")), c_void_p(), c_void_p()
if freetype.FT_Init_FreeType(byref(library)) or freetype.FT_New_Face(library, sys.argv[1].encode(), c_long(0), byref(face)):
    sys.exit("cannot open " + sys.argv[1])


def width(character, flags):
    advance = c_long()
    freetype.FT_Get_Advance(face, freetype.FT_Get_Char_Index(face, c_long(ord(character))), flags, byref(advance))
    return (advance.value + 0x8000) >> 16


print("# Made by hinted.py. A size, then the characters that hinting widens and narrows by a pixel.")
for size in range(14, 51):
    freetype.FT_Set_Pixel_Sizes(face, 0, size)
    change = {c: width(c, FORCE_AUTOHINT) - width(c, NO_HINTING) for c in CHARACTERS}
    print(size, *("".join(c * max(sign * change[c], 0) for c in CHARACTERS) for sign in (1, -1)), sep="\t")
