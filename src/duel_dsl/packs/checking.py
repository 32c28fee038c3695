"""From gathered packs to a ruleset, or to every fault that the stages find between them."""

from __future__ import annotations

import re
from collections.abc import Sequence

from duel_dsl.errors import Fault, PackError
from duel_dsl.packs.faults import Faults, where
from duel_dsl.packs.layers import Layered, layer
from duel_dsl.packs.lower import lower
from duel_dsl.packs.pack import Pack
from duel_dsl.packs.ruleset import Ruleset
from duel_dsl.packs.schema import describe
from duel_dsl.wording import quote

QUOTED_NAME = re.compile(r"'([^'\s]+)'")
SUGGESTION = re.compile(r" Did you mean '[^']*'\?")


def checked(packs: Sequence[Pack], faults: Faults) -> Ruleset:
    layered = layer(packs, faults)
    if faults.incomplete:
        raise faults.error()
    try:
        ruleset = lower(layered.root)
    except PackError as error:
        for fault in error.faults:
            if fault.origin not in faults.damaged and faults.lost.isdisjoint(_names_in(fault)):
                faults.add(fault.origin, _with_removal(fault, layered))
        raise faults.error() from None
    if faults.found:
        raise faults.error()
    return ruleset


def _names_in(fault: Fault) -> list[str]:
    return QUOTED_NAME.findall(SUGGESTION.sub("", fault.message))


def _with_removal(fault: Fault, layered: Layered) -> str:
    names = _names_in(fault)
    for removal in layered.removals:
        if removal.path[-1] in names and not layered.root.at(removal.path):
            cause = f"{quote(removal.pack.name)} removes {describe(removal.path)} at {where(removal.node.origin)}"
            return f"{SUGGESTION.sub('', fault.message)} {cause}: keep it, or change this too."
    return fault.message
