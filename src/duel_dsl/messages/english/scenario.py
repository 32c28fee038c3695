"""The English messages of `scenario/`."""

MESSAGES: dict[str, str | tuple[str, str]] = {
    "read-only": "{path} is read-only.",
    "cannot-write": "{path} cannot be written: {reason}.",
    "letter-not-in-encoding": "{path} is saved as {encoding}, which has no {letter:quote}.",
    "move-and-effects": "{move} → {effects:;}",
    "victory-met": "{rule} is met",
    "victory-not-met": "{rule} is not met",
    "rule-applied": "{rule} applied",
    "rule-not-applied": "{rule} did not apply",
    "layout-changes-meaning": "Laying this file out would change how it is read.",
    "cannot-set-up": "This position cannot be set up. {cause}",
    "ambiguous-move": (
        "This move is ambiguous: it could be any of {count}. Write one in full: {moves}."
    ),
    "tokens-missing": "missing: {tokens}",
    "could-instead": "{name} could instead: {moves}",
    "rules-without-pack": "'rules:' needs the name of a pack after it.",
    "known-fault-passes": (
        "expected it to fail, as @{tag} says, found that it passes: remove the tag"
    ),
    "rule-for-rules": (
        "'rule:' only gives a title to the scenarios under it. To play by a pack, write 'rules:'."
    ),
    "only-given": "This sets the game up, so it belongs after 'given'. It cannot be checked.",
    "no-when-yet": "This speaks of what a move did, and no 'when' comes before it.",
    "a-custom-card": "a made-up card",
    "too-many-custom-cards": "This scenario passes {limit}.",
    "comment-out-prose": "If it is only a remark, put # before it.",
    "scenario-not-folder": "{path} is a folder. Name one scenario, as FILE:LINE.",
    "file-without-scenario": "{path} has no scenario.",
    "which-scenario": "This file has {count} scenarios. Name one by its line:",
    "scenario-listed": "  {path}:{line}  {title}",
    "more-scenarios": "  and {count} more",
    "not-conserved": "This move made or lost a token or a card, which no rule may do.",
    "standing-asked": "{name} has to answer first: {answers:or}",
    "standing-fresh": "{name} starts a turn",
    "standing-midway": "{name} is partway through a turn",
    "standing-drawn": "the game is drawn",
    "standing-won-by": "{name} has won by {victories:and}",
    "standing-shared": "{names:and} share the win",
    "standing-won": "{name} has won",
    "watched-value": "{words} is {value}",
    "listed": "{items}",
    "rule-and-detail": "{text} {detail}",
    "rule-says": "{rule}: {text}",
    "with-values": "{text} ({values})",
    "some-moves-of-many": "{moves:;}; and {count:,} more",
    "some-moves": "{moves:;}",
    "some-of-many": "{items} and {count:,} more",
    "nothing": "nothing",
    "card-out-of-play": "{card} is out of play",
    "card-in-deck": "{card} is in {deck}",
    "other-player-moves": (
        "This step names no player, so it falls to {name}, not to "
        "{named}. If that is meant, write '{sentence}'."
    ),
    "pile-holds-more": (
        "The {pile} also holds every token that is nowhere else, and a move "
        "drew {kinds:and} from it. For these tokens alone, write "
        "'{sentence}'."
    ),
    "partial-list": (
        "The tokens listed are read as the whole list, and it is refused as too "
        "short: '{move}' is legal. To test that it is too short, write "
        "'{sentence}'."
    ),
    "refused-for-lack": (
        "This holds only because the position lacks what the move needs. If "
        "that is the point, write '{sentence}'. If not, give the position "
        "what is missing."
    ),
    "loss-and-gain": (
        "This only says that the count ends as it began, and on the way it "
        "changed. Check each move on its own, beginning with '{sentence}'."
    ),
    "stand-ins-overlooked": (
        (
            "This overlooks {count} stand-in card, which supplies a total in the givens. Name "
            "the real cards there, or check '{sentence}'."
        ),
        (
            "This overlooks {count} stand-in cards, which supply totals in the givens. Name the "
            "real cards there, or check '{sentence}'."
        ),
    ),
    "question-waits": (
        "This holds because {standing}. For a new turn, write '{fresh}'. For "
        "the question, write '{asked}'."
    ),
    "comma-in-number": (
        "A comma separates numbers, so {written:quote} is read as a list. "
        "For one number, write {number}."
    ),
    "totals-disagree": (
        "The givens disagree: with the cards and totals that the others give, this is {found}."
    ),
    "too-many-tokens": "The box has only {tokens}, and the givens need {needed}.",
    "wrong-pile": "The {pile} never holds a {kind}.",
    "card-in-two-places": "{card} cannot be in two places: see also {other}.",
    "no-deck": "no deck",
    "wrong-place-for-card": "{card} belongs to {deck}, and is never in {place}.",
    "row-is-full": (
        "The {row} has room for only {count} card of {deck}.",
        "The {row} has room for only {count} cards of {deck}.",
    ),
    "too-many-stand-ins": "Making this up passes {limit}.",
    "no-active-row": "No card can supply this: the rules have no row with 'active: true'.",
    "card-needs-type": "Say which type of card this is: {types}.",
    "no-card-types": "the rules have none",
    "card-is-exact": "A card's numbers are exact: 'at least' and 'at most' belong after 'then'.",
    "card-has-no-kind": "A {type} card cannot be {kind}.",
    "card-has-no-price": "A {type} card costs nothing.",
    "no-deck-for-numbers": "No deck holds a {type} card of {numbers:and}.",
    "field-and-value": "{field} {value}",
    "no-deck-for-type": "No deck holds a {type} card.",
    "no-deck-for-value": "No deck holds cards of {field} {value}, only of {field} {values}.",
    "as-out-of-play": "'as' says what was chosen for a card that a player has in play.",
    "nothing-to-choose": "Nothing is chosen for {card}, so it takes no 'as'.",
    "choice-is-number": "The {field} of a card is a number.",
    "card-lacks-field": "A {type} card has no {field:quote}.",
    "wrong-kind-for-field": "The {field} of a card cannot name {kind:quote}, only {kinds}.",
    "on-line": "line {line}",
    "sentence-disagrees": "This disagrees with the rest of its sentence.",
    "givens-disagree": "This given disagrees with {other}: '{text}'.",
    "only-checked": "This can be checked after 'then', but not given.",
    "counter-outside": "The counter {id:quote} is always from {least} to {most}.",
    "given-is-exact": "A given is exact: 'at least' and 'at most' belong after 'then'.",
    "given-needs-cells": (
        "This count can be checked after 'then', but a given must say "
        "where they lie, as in '{grid} has KIND at CELL'."
    ),
    "given-needs-names": (
        "This count can be checked after 'then', but a given must say which they are."
    ),
    "given-needs-kind": "A given must say their {field}, as in {example:quote}.",
    "marker-on-grid": "A {marker} is not a token, and cannot lie on the {grid}.",
    "given-needs-choice": "Say which {field} was chosen, as in '{card} as {example}'.",
    "wrong-count": "expected {wanted} {things}, found {found}",
    "other-tokens": "expected no other token, found {tokens}",
    "found-change": "{change:+} ({old} → {new})",
    "wrong-change": "expected {wanted}, found {found}",
    "found-no-change": "no change ({old})",
    "wanted-gain": "a gain of {wanted} {things}",
    "wanted-loss": "a loss of {wanted} {things}",
    "wanted-change": "{change:+} {things}",
    "wanted-no-change": "no change in {things}",
    "not-empty": "expected nothing there, found {found}",
    "wrong-cell": "expected {wanted} at {cell}, found {found}",
    "and-more": "and {count:,} more",
    "wrong-cells": "{cells:;}",
    "wrong-cards": "expected {wanted}, found {found}",
    "card-is-there": "expected {card} to be elsewhere, found it there",
    "other-cards": "expected no other card, found {found}",
    "some-cards": "expected no card, found {found}",
    "nothing-chosen-yet": "expected {card} as {wanted}, found nothing chosen yet",
    "wrong-choice": "expected {card} as {wanted}, found it as {found}",
    "card-is-hidden": "expected {card} to be seen by {name}, found it hidden",
    "card-is-seen": "expected {card} to be hidden from {name}, found it seen",
    "found-instead": "found that {found}",
    "wrong-starter": "expected {name} to have started, found that {starter} did",
    "not-starting-a-turn": "expected {name} to start a turn, found that {standing}",
    "not-to-play": "expected {name} to play, found that {standing}",
    "no-win-only-by": "expected {name} to win only by {victory}, found that {standing}",
    "no-win-by": "expected {name} to win by {victory}, found that {standing}",
    "no-win": "expected {name} to win, found that {standing}",
    "game-has-ended": "expected the game to go on, found that {standing}",
    "no-draw": "expected a draw, found that {standing}",
    "trigger-did-not-apply": "expected {trigger} to apply, found that it did not",
    "trigger-applied": "expected {trigger} not to apply, found that it did",
    "other-changes": "expected no other change, found that {changes}",
    "field-changed": "the {field} of {card} has changed",
    "deck-reordered": "{deck} is in another order",
    "out-of-order": "{name} is to play, out of the usual order",
    "not-allowed": "expected it to be allowed, found it {found}",
    "is-allowed": "expected a refusal, found that it is allowed: {moves}",
    "wanted-ways": ("{wanted} way", "{wanted} ways"),
    "the-ways": "the ways: {moves}",
    "wrong-number-of-ways": "expected {wanted}, found {found}",
    "no-way": "expected {wanted}, found it {found}",
    "not-forced": "expected it to be forced, found it {found}",
    "other-moves": "expected no other move to be legal, found: {moves}",
    "was-legal": "expected a refusal, found that '{move}' was legal",
    "move-refused": "expected a legal move, found it {found}",
    "add-because": "if that is meant, add 'because {rule}'",
    "refused-by-accident": "expected a refusal on its merits, found it refused because {rule}",
    "wrong-reason": "expected a refusal because {rule}, found it {found}",
    "refused-because": "refused because {rules:and}",
    "refused-variously": "refused for reasons that differ from one way to another: {rules}",
    "looks-like-a-scenario": "{path} was not run: the name of a scenario file ends in .duel.",
    "nothing-found": "No scenario was found here.",
    "no-such-path": "There is no such file or folder.",
    "no-scenario": "This file has no scenario. One starts 'scenario: TITLE'.",
    "no-scenario-on-line": "There is no scenario on this line.",
    "nearest-scenario": "The nearest starts on line {line}.",
    "tags-too-deep": "This tag expression passes {limit}.",
    "bad-tag-expression": (
        "{expression:quote} is not a tag expression. Join tags with and, "
        "or, not and brackets, as in 'ruling and not slow'."
    ),
    "table-without-rows": "This table has no rows under its header, so nothing would run.",
    "row-without-bar": "Each row of a table begins with |.",
    "column-without-name": "Every column needs a name.",
    "column-twice": "Two columns have the same name.",
    "unknown-column": "The examples have no column {name:quote}.",
    "unused-column": (
        "The column {name:quote} is unused. Write <{name}> in a step, or call "
        "the column {note:quote}."
    ),
    "wrong-number-of-cells": (
        "The header has {count} column, and this row has {found}.",
        "The header has {count} columns, and this row has {found}.",
    ),
    "hash-starts-comment": (
        "The # on this line starts a comment. A cell can hold one if the row ends with |."
    ),
    "empty-table-cell": "The cell in the column {name:quote} is empty.",
    "filled-line-too-long": "Filled in, this line passes {limit}.",
    "positions-in-circle": "These positions name each other in a circle: {circle}.",
    "position-too-large": "This position passes {limit}.",
    "position-in-two-files": "Both {one} and {other} have a position called {name:quote}.",
    "name-positions-file": (
        "If another file has it, name that file on a line 'positions: FILE' at the top."
    ),
    "unknown-position": "There is no position called {name:quote}.",
    "positions-not-duel": "Positions come from files whose names end in .duel.",
    "fault-in-positions-file": "{place}: {fault}",
    "describe-game-over": "Givens describe the start of a turn, and this game is over.",
    "describe-midway": (
        "Givens describe the start of a turn, and this game is partway through a turn."
    ),
    "indescribable": (
        "The rules have left something in this position that givens have no sentence for."
    ),
    "card-needs-field": "A {type} card needs its {field}.",
    "card-needs-number": "A {type} card needs its {field}, as in 'card {name} is {field} 1'.",
    "new-game-and-more": (
        "Only 'seed' and 'setting' go with 'new game', which sets "
        "everything else up. This cannot go with {other}."
    ),
    "given-sets-nothing-up": (
        "This count can be checked after 'then', but a given must say "
        "which they are, and where they lie. With the other givens: "
        "{found}."
    ),
    "not-the-reason": (
        "no rule that the move breaks looks at that: it is refused because {rules:and}"
    ),
    "not-in-the-move": "{name} is no part of that move",
    "one-step-for-each": "Write each of these moves as a step of its own.",
    "words-do-not-fit": "These words do not go together here.",
    "no-subject": "Say whom this is about, as in {name:quote}.",
    "unclear-player": "This could mean {names:or}. Write the name.",
    "either-or": "A step says one thing, so it cannot offer a choice with 'or'.",
    "count-of-what": "Say what is counted.",
    "unclear-card": "This fits {count} cards: {cards}. Name one, or say more of it.",
    "no-card-fits": "no card here fits that description",
    "card-is-not-so": "{card} is not as this describes it",
    "what-is-it": "No card has been spoken of that this could mean.",
    "nothing-fits": "nothing here fits what this move names",
    "card-cannot-help": "{card} is no card of this player's that helps to pay",
    "exchange-does-not-fit": "this does not add up to the price, {price}",
    "not-that-shape": "these cells do not lie as this says",
    "not-those-tokens": "those are not the tokens there: {found}",
    "not-both": "expected 2 such tokens there, found {found}",
    "not-on-top": "that is not the top card of {deck}",
    "card-is-elsewhere": "{card} is not where this says",
    "wrong-player": "this is not so of {name}",
    "two-readings": "This could mean {readings:or}. Write the one that you mean.",
    "where-is-it": "Say who has this, or where it is.",
    "wrong-number-of-cards": "expected {wanted} such cards there, found {found}",
    "wrong-total": "expected {wanted} in all, found {found}",
    "card-did-not-move-so": "this is not what happened to {card}",
    "no-move-was-made": "the move was refused, so the turn is as it was",
    "someone-else-played": "it was {name} who played, and now {standing}",
    "turn-stands-otherwise": "found that {standing}",
    "one-move-at-a-time": "Ask about one move at a time.",
    "another-move": "the last move was '{move}'",
    "deck-from-the-top": "A given says which cards are on top of a deck, or all that it has.",
    "too-few-cards": "There are not so many such cards to put there.",
    "cannot-be-full": (
        "The other givens leave too few tokens, or an empty cell, so it cannot be full."
    ),
    "opposite-holds": "expected that {wanted}, found that {found}",
    "try-succeeded": "expected the try to fail, found that {move:quote} was allowed",
    "differs-by-scenario": "This step does not mean the same in every scenario or example, "
    "so no one plain sentence can stand for it.",
    "no-plain-sentence": "No plain sentence can stand for this step until it holds: {cause}",
    "rewriting-changes-outcome": "In plain sentences this scenario would have another outcome, so nothing was written.",
    "read-as": "read as: {sentence}",
    "read-as-confirming": "only confirms what the other steps say",
    "also-allowed": "expected no other way, found that {move:quote} is allowed too",
    "total-or-each": "Is that number for each card, or for all of them? Add 'each', or give the total in a step of its own.",
    "shared-noun": "{kind:quote capital} could mean tokens, or share the noun of its neighbour. Give it a noun of its own.",
    "not-that-way": "expected {noun} to have gone the other way",
    "won-otherwise": "that is not what the game was won by",
}
