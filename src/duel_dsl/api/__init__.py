"""The Python API: a small, stable face on the packages behind it."""

from duel_dsl.api.playing import AmbiguousMove as AmbiguousMove
from duel_dsl.api.playing import Game as Game
from duel_dsl.api.playing import MalformedMove as MalformedMove
from duel_dsl.api.playing import Move as Move
from duel_dsl.api.playing import Rules as Rules
from duel_dsl.api.playing import View as View
from duel_dsl.api.playing import load_rules as load_rules
from duel_dsl.api.running import Outcome as Outcome
from duel_dsl.api.running import check as check
from duel_dsl.api.running import simulate as simulate
from duel_dsl.engine.values import IllegalMove as IllegalMove
from duel_dsl.engine.values import Result as Result
from duel_dsl.errors import DuelError as DuelError
from duel_dsl.errors import PackError as PackError
