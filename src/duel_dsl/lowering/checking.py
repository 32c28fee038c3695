"""From gathered packs to a ruleset, or to every fault that the stages find between them."""

from __future__ import annotations

import re
from collections.abc import Sequence

from duel_dsl.diagnostics import Diagnostic
from duel_dsl.errors import PackError
from duel_dsl.ir.ruleset import Ruleset
from duel_dsl.lowering.passes import lower
from duel_dsl.messages import render
from duel_dsl.packs.fault_log import FaultLog, where
from duel_dsl.packs.layers.merge import Layered, layer
from duel_dsl.packs.pack import Pack
from duel_dsl.packs.schema.shapes import describe
from duel_dsl.text import quote

QUOTED_NAME = re.compile(r"'([^'\s]+)'")
SUGGESTION = re.compile(r" Did you mean '[^']*'\?")


def checked(packs: Sequence[Pack], faults: FaultLog) -> Ruleset:
    layered = layer(packs, faults)
    if faults.incomplete:
        raise faults.error()
    try:
        ruleset = lower(layered.root)
    except PackError as error:
        for fault in error.diagnostics:
            if fault.location not in faults.damaged and faults.lost.isdisjoint(_names_in(fault)):
                faults.add(fault.location, _with_removal(fault, layered))
        raise faults.error() from None
    if faults.found:
        raise faults.error()
    return ruleset


def _names_in(fault: Diagnostic) -> list[str]:
    return QUOTED_NAME.findall(SUGGESTION.sub("", render(fault)))


def _with_removal(fault: Diagnostic, layered: Layered) -> str:
    names = _names_in(fault)
    for removal in layered.removals:
        if removal.path[-1] in names and not layered.root.at(removal.path):
            cause = f"{quote(removal.pack.name)} removes {describe(removal.path)} at {where(removal.node.location)}"
            return f"{SUGGESTION.sub('', render(fault))} {cause}: keep it, or change this too."
    return render(fault)
