"""A simulation's results, as tables and as a plot."""

from pathlib import Path
from typing import Any

from rich.console import Console
from rich.table import Table

from voicemaster.system.errors import BadInput

Summary = dict[str, Any]


def print_tables(summaries: list[Summary]) -> None:
    console = Console(highlight=False, emoji=False)
    for summary in summaries:
        first, second = summary["players"]
        turns = summary["turns"]
        table = Table(show_header=False, box=None)
        for player in (first, second):
            table.add_row(f"{player['name']} wins", _rate(player))
        table.add_row("red wins", _rate(summary["red"]))
        spread = f"80% within {turns['p10']:g} to {turns['p90']:g}, longest {turns['max']}"
        table.add_row("turns", f"median {turns['median']:g}, {spread}")
        table.add_row("reach the ultimatum", f"{summary['ultimatum']:.1%}")
        table.add_row("victories", _shares(summary["victories"]))
        if summary["turns_per_intervention"]:
            table.add_row("she steps in", f"once in {summary['turns_per_intervention']:.1f} turns")
            table.add_row("games with", _shares(summary["games_with"]))
        console.print(
            f"[bold]{_title(summary)}[/], {summary['games']:,} games", table, "", sep="\n"
        )


def check_plot_file(path: Path) -> None:
    """Before the games are played, so that a slip of the keyboard costs no time."""
    if path.suffix.lower() not in (".png", ".svg", ".pdf"):
        raise BadInput(
            path, "is not a kind of picture that we draw", "End it in .png, .svg or .pdf."
        )
    if not path.parent.is_dir():
        raise BadInput(path, "its folder does not exist", "Create it, or choose another.")


def draw(summaries: list[Summary], path: Path) -> None:
    from matplotlib.figure import Figure

    figure = Figure(figsize=(12, 1.6 + 0.42 * len(summaries)), layout="constrained")
    wins, lengths, victories = figure.subplots(1, 3, sharey=True, width_ratios=(4, 3, 3))
    rows = range(len(summaries))
    for row, summary in enumerate(summaries):
        first = summary["players"][0]
        wins.plot([100 * end for end in first["interval"]], [row, row], color="black")
        wins.plot(100 * first["rate"], row, "o", color="#b3261e", markersize=4)
    wins.axvline(50, color="grey", linestyle=":")
    wins.set(xlim=(0, 102), title="First-named wins, % (95% interval)")
    wins.set_yticks(rows, map(_title, summaries))
    wins.invert_yaxis()
    turns = [
        [length for length, games in summary["games_by_length"].items() for _ in range(games)]
        for summary in summaries
    ]
    lengths.boxplot(
        turns, positions=rows, orientation="horizontal", showfliers=False, manage_ticks=False
    )
    lengths.set(title="Turns", xlim=(0, None))
    left = [0.0] * len(summaries)
    for kind, colour in zip(
        summaries[0]["victories"], ("#4b5d3a", "#c9a227", "#27476e"), strict=True
    ):
        shares = [100 * summary["victories"][kind] for summary in summaries]
        victories.barh(rows, shares, left=left, color=colour, label=str(kind), height=0.6)
        left = [start + share for start, share in zip(left, shares, strict=True)]
    victories.set(title="Victories, %", xlim=(0, 100))
    figure.legend(loc="outside lower right", ncols=3, frameon=False)
    try:
        figure.savefig(path, dpi=90)
    except OSError as error:
        raise BadInput(path, f"cannot be written ({error.strerror})", "Choose another.") from None


def _title(summary: Summary) -> str:
    return " v ".join(player["name"] for player in summary["players"])


def _rate(rate: dict[str, Any]) -> str:
    low, high = rate["interval"]
    return f"{rate['rate']:.1%} (95% interval {low:.1%} to {high:.1%})"


def _shares(shares: dict[str, float]) -> str:
    return ", ".join(f"{name} {share:.0%}" for name, share in shares.items())
