"""The pictures in static/lessons/pictures, each with what it shows. They hold no words.

Teachers' files name them, so none may be renamed or removed.
"""

from django.utils.translation import gettext_lazy as _

PICTURES = {
    "matchbox": _(
        "A matchbox. Its lid shows a position with three moves, and it holds three beads."
    ),
    "hexapawn": _(
        "A pawn steps forward, a pawn captures diagonally, and a pawn reaches the far row."
    ),
    "bead-out": _("One of three beads is thrown out of its box."),
    "empty-box": _("Bead 2 of one box leads to an empty box."),
    "many-beads": _("A box with six beads for move 1, three for move 2 and one for move 3"),
    "boxes": _("Twelve matchboxes, each with a position of tic-tac-toe"),
    "loop": _("A circle of three arrows: from a die, to winning or losing, to beads, and back"),
    "rewards": _("The pill gives +10, the ghost −10, and a step −1."),
    "two-ways": _("A corridor. The ghost is two steps from Pac-Man, and the pill four."),
    "values": _("Four squares before the pill, with the values 6, 7, 8 and 9"),
    "small-maze": _("A maze of three rows and four columns, with a wall, a ghost and a pill"),
    "cliff": _("Way A runs beside a row of ghosts. Way B is longer, and keeps its distance."),
    "pole": _("A pole hinged to a cart on a track"),
    "branches": _("One position branches into 7, and those into 49."),
    "tree": _("A tree. Move A leads to 3 or 8, B to 5 or 6, and C to 9 or 1."),
    "wide-tree": _("A tree. Move A leads to 4, 7 or 6, B to 2, 9 or 8, and C to 5, 3 or 10."),
    "chance-tree": _(
        "Move A gives 10 in nine cases of ten, or else 0. Move B gives 6, or else 26."
    ),
    "futures": _("Pac-Man survives 9 of 10 tries to the left, and 4 of 10 to the right."),
    "dice": _("All 36 rolls of two dice"),
    "backgammon-way": _("The checkers run round the board to their home, and then off it."),
    "network": _("A backgammon board goes into a network, and a chance of winning comes out."),
    "guesses": _("A guess of 50 per cent is pulled towards the next guess, 70 per cent."),
    "merge": _("The row 4, empty, 2, 2 slides left and becomes 4, 4."),
}
