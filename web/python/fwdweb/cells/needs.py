"""Choose the earlier cells that a cell needs, so that a fault elsewhere on the page spares it."""

from typing import TypedDict

from .names import ANYTHING, names_in


class Cell(TypedDict):
    number: int
    source: str
    kind: str  # plain, exercise, predict, timing or raises


def needed(cells: list[Cell], *, setters_only: bool = False) -> list[Cell]:
    """Those of `cells` that the last one needs, in page order, without the last itself.

    A cell is needed if it sets a name that a needed cell reads. A plain cell is also needed if it
    reads a variable of a needed cell, because it may change it: `rng.normal()` moves `rng` on.
    An exercise is needed only for a name that no plain cell sets, so it may stay unfinished.
    """
    *earlier, last = cells
    names = {c["number"]: names_in(c["source"]) for c in earlier if c["kind"] != "raises"}
    plain = {cell["number"] for cell in earlier if cell["kind"] in ("plain", "predict")}
    variables = {name for cell in names.values() for name in cell.variables}
    given = {name for number in plain for name in names[number].sets}
    sets = {number: cell.sets for number, cell in names.items()}
    for exercise in (cell["number"] for cell in earlier if cell["kind"] == "exercise"):
        sets[exercise] = sets[exercise] - given
    wanted = set(names_in(last["source"]).reads)
    reachable = set(wanted)
    chosen: set[int] = set()
    while more := [
        number
        for number, cell in names.items()
        if number not in chosen
        and (
            ANYTHING in wanted
            or sets[number] & (wanted | {ANYTHING})
            or (not setters_only and number in plain and cell.reads & variables & reachable)
        )
    ]:
        for number in more:
            chosen.add(number)
            wanted |= names[number].reads
            reachable |= names[number].reads | names[number].variables
    return [cell for cell in earlier if cell["number"] in chosen]
