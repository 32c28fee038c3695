"""Finds what is well formed, but does not do what it seems to say. Each finding is a warning.

They are kept apart from faults since a pack that once loaded must go on loading.
"""

from __future__ import annotations

from duel_dsl.diagnostics import Diagnostic
from duel_dsl.lowering.context import Context
from duel_dsl.lowering.lints import fixed_tests, idle_cards, ignored_keys, leaks, unread
from duel_dsl.lowering.lints.reach import Reachability

LEFT_OVER = frozenset({*unread.CODES, *fixed_tests.CODES})
"""A pack that takes a rule out leaves such things behind in those that it extends. No harm comes of
that, so they are reported only in the packs at the top."""


def find_lints(context: Context) -> list[Diagnostic]:
    reach = Reachability(context)
    found = [
        *context.warnings,
        *ignored_keys.find(context, reach),
        *idle_cards.find(context, reach),
        *unread.find(context),
        *leaks.find(context.rules),
        *fixed_tests.find(context, reach),
    ]
    return [each.as_warning() for each in dict.fromkeys(found)]
