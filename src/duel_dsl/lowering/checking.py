"""Takes gathered packs to a ruleset, or to every fault that layering and lowering find in them."""

from __future__ import annotations

from collections.abc import Sequence

from duel_dsl.diagnostics import Diagnostic, Location, Message
from duel_dsl.errors import PackError
from duel_dsl.ir.ruleset import Ruleset
from duel_dsl.lowering.lints import LEFT_OVER
from duel_dsl.lowering.passes import lower
from duel_dsl.lowering.wordings import lower_wordings
from duel_dsl.packs.fault_log import FaultLog
from duel_dsl.packs.layers.merge import Layered, layer
from duel_dsl.packs.pack import Pack
from duel_dsl.packs.schema.descriptions import describe


def checked(packs: Sequence[Pack], faults: FaultLog) -> Ruleset:
    """The rules that these packs come to. Raises PackError, with the faults already logged too."""
    layered = layer(packs, faults)
    if faults.incomplete:
        raise faults.error()
    try:
        ruleset = lower(layered.root)
    except PackError as error:
        for fault in error.diagnostics:
            if not _is_consequence(fault, faults):
                faults.add(_blaming_removal(fault, layered))
        raise faults.error() from None
    ruleset.packs = tuple(pack.name for pack in packs)
    ruleset.warnings += layered.warnings
    for diagnostic in lower_wordings(layered.wordings, ruleset):
        if diagnostic.severity == "warning":
            ruleset.warnings += (diagnostic,)
        else:
            faults.add(diagnostic)
    if faults.found:
        raise faults.error()
    ruleset.warnings = (*_worth_giving(ruleset.warnings, packs), *_stray_file_warnings(packs))
    return ruleset


def _worth_giving(warnings: Sequence[Diagnostic], packs: Sequence[Pack]) -> list[Diagnostic]:
    extended = {parent for pack in packs for parent in pack.parents}
    below = {str(file.path) for pack in extended for file in pack.files}
    return [
        each for each in warnings if not (each.code in LEFT_OVER and each.location.file in below)
    ]


def _stray_file_warnings(packs: Sequence[Pack]) -> tuple[Diagnostic, ...]:
    """One for each stray file, though packs that share a folder share those too."""
    paths = {file.path for pack in packs for file in pack.files if file.is_stray}
    warning = Diagnostic("stray-file").as_warning()
    return tuple(warning.at(Location(str(path), 1)) for path in sorted(paths))


def _is_consequence(fault: Diagnostic, earlier: FaultLog) -> bool:
    """Whether it comes only from what an earlier fault kept out of the rules."""
    names_a_dropped_thing = not earlier.dropped_names.isdisjoint(_names_in(fault))
    return names_a_dropped_thing or fault.location in earlier.partial_entries


def _blaming_removal(fault: Diagnostic, layered: Layered) -> Diagnostic:
    """If the fault names what a pack has removed, say so, and do not take the name for a typo."""
    names = _names_in(fault)
    for removal in layered.removals:
        if removal.path[-1] in names and not layered.root.at(removal.path):
            cause = Message(
                "removal-is-the-cause",
                pack=removal.pack.name,
                entry=describe(removal.path),
                other=removal.node.location,
            )
            return fault.replace(fixes=()).advising(cause)
    return fault


def _names_in(message: Message) -> set[str]:
    """The words that a message speaks of. A list is left out, since it offers other choices."""
    names = set()
    for argument in message.arguments.values():
        if isinstance(argument, Message):
            names |= _names_in(argument)
        elif isinstance(argument, str):
            names.add(argument)
    return names
