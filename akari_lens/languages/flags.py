"""Advice as it is worded for those who can type a flag. The page gets the plain sentence, which is the key."""

from solver.language import N_

WITH_FLAGS = {
    "Time ran out.": N_("Time ran out; allow more with --timeout."),
    "a size and corners are for pictures; leave them out": N_("--size and --corners are for pictures; leave them out"),
    "only a picture has tiles; set single cells": N_("--tile is for pictures; use --set"),
    "a fault in akari-lens stopped the work ({cause}); please report it": N_(
        "a fault in akari-lens stopped the work ({cause}); please report it, with what -v prints"
    ),
    "the options steps, all, next_lamp and crux contradict each other; give one": N_(
        "--steps, --all, --next-lamp and --crux contradict each other; give one"
    ),
    "an animation shows one board": N_("an animation shows one board; pick it with --board"),
    "{count} pages have boards, and a {format} holds one; pick a board": N_(
        "{count} pages have boards, and a {format} holds one; leave out -o, or pick a --board"
    ),
    "the PDF is too damaged to draw on; print it to a new PDF": N_(
        "the PDF is too damaged to draw on; print it to a new PDF, or pick a --board and give -o answer.png"
    ),
    "there is not enough memory for it; save a smaller copy": N_(
        "there is not enough memory for it; save a smaller copy, or use --jobs 1"
    ),
    "the cells could not be counted; give the rows and columns too": N_(
        "the cells could not be counted; give the rows and columns too (--size on the command line)"
    ),
    "the grid looks {rows}x{columns}, unlike the one given; check its size and corners": N_(
        "the grid looks {rows}x{columns}, unlike the one given; check --size or --corners, or leave it out"
    ),
    "there is no board {number}; choose a number up to {count}": N_(
        "there is no board {number}; give --board a number up to {count}"
    ),
    "a correction is for one board, and there are {count}; choose one": N_(
        "--set or --tile mends one board, and there are {count}; say which with --board"
    ),
    "row {row} column {column} is off this {height}x{width} board": N_(
        "{row},{column} is off this {height}x{width} board; give --set or --tile ROW,COL from 1"
    ),
    "show the whole grid, flat and well lit, or say where its corners are": N_(
        "show the whole grid, flat and well lit, or say where its corners are (--corners on the command line)"
    ),
    "the legend learnt nothing, since the board has several solutions; accept it if it is read rightly": N_(
        "the legend learnt nothing, since the board has several solutions; add --accept if it is read rightly"
    ),
    "the grid looks like another kind of puzzle; if it is an Akari, give its corners and size": N_(
        "the grid looks like another kind of puzzle; if it is an Akari, give --corners and --size"
    ),
    "name another file for the legend": N_("name another file with --legend"),
    "choose another place": N_("choose another place with -o, or use --no-image"),
    "{path} is already there; give an empty folder": N_("{path} is already there; give --debug an empty folder"),
    "give another folder": N_("give --debug another folder"),
    "Tesseract is not installed; install it ({how}) or use the built-in reader": N_(
        "Tesseract is not installed; install it ({how}) or use --ocr builtin"
    ),
    "Tesseract hung, crashed or lacks its English data; reinstall it ({how})": N_(
        "Tesseract hung, crashed or lacks its English data; reinstall it ({how}) or use --ocr builtin"
    ),
    "Time ran out, so a shorter mend may exist.": N_(
        "Time ran out, so a shorter mend may exist. Allow more with --timeout."
    ),
    "Time ran out before a mend was found.": N_("Time ran out before a mend was found. Allow more with --timeout."),
}
