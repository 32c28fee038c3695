"""The English messages of `ir/` and `lowering/`.

Words that a pack must write as they stand, such as 'is' or for-each, are not to be translated.
"""

MESSAGES: dict[str, str | tuple[str, str]] = {
    # The refusals that are built in
    "game-over": "The game is over.",
    "not-your-turn": "The game waits for another player.",
    "choice-pending": "The game waits for an answer, and this is another move.",
    "no-choice": "This answers something that was not asked.",
    "wrong-phase": "This action belongs to another phase of the turn.",
    "bad-choice": "This is not among the choices on offer.",
    "cannot-afford": "There is no way to pay.",
    "wrong-payment": "There is a way to pay, but not this one.",
    # Names that no pack defines
    "defined-names": "The choices are: {names}.",
    "undefined-ability": "There is no ability {name:quote}.",
    "undefined-action-or-question": "There is no action or question {name:quote}.",
    "undefined-card-field": "There is no card field {name:quote}.",
    "undefined-card-type": "There is no card type {name:quote}.",
    "undefined-cell": "There is no cell of {grid:quote} called {name:quote}.",
    "undefined-choice": "There is no choice {name:quote}.",
    "undefined-counter-or-total": "There is no counter or 'sum' quantity {name:quote}.",
    "undefined-deck": "There is no deck {name:quote}.",
    "undefined-ending": "There is no ending {name:quote}.",
    "undefined-thing-to-keep": "There is no counter or place {name:quote}.",
    "undefined-event": "There is no action, question, procedure or phase {name:quote}.",
    "undefined-field-of-type": "There is no field of a {type} called {name:quote}.",
    "undefined-field-to-choose": "There is no kind field {name:quote}.",
    "undefined-field-to-split-by": "There is no kind field of cards called {name:quote}.",
    "undefined-field-to-sum": "There is no number field of cards called {name:quote}.",
    "undefined-field-value": "There is no {field} {name:quote}.",
    "undefined-function": "There is no function {name:quote}.",
    "undefined-game-counter": "There is no counter of the game called {name:quote}.",
    "undefined-move": "There is no move {name:quote}.",
    "undefined-move-or-group": "There is no action, question or group {name:quote}.",
    "undefined-name": "There is no name {name:quote}.",
    "undefined-of-player": (
        "There is no token, quantity, counter or place of a player called {name:quote}."
    ),
    "undefined-parameter": "There is no parameter of {callee:quote} called {name:quote}.",
    "undefined-phase": "There is no phase {name:quote}.",
    "undefined-pile": "There is no pile {name:quote}.",
    "undefined-place-for-cards": "There is no place for cards called {name:quote}.",
    "undefined-procedure": "There is no procedure {name:quote}.",
    "undefined-question": "There is no question {name:quote}.",
    "undefined-refusal": "There is no refusal {name:quote}.",
    "undefined-rule-to-replace": "There is no action, question or procedure {name:quote}.",
    "undefined-setting-or-quantity": "There is no setting or quantity {name:quote}.",
    "undefined-shape": "There is no shape {name:quote}.",
    "undefined-token": "There is no token {name:quote}.",
    "undefined-token-or-trait": "There is no token or trait {name:quote}.",
    "undefined-trait": "There is no trait {name:quote}.",
    "undefined-turn-counter": "There is no counter of the turn called {name:quote}.",
    "undefined-victory": "There is no victory {name:quote}.",
    "undefined-word": "There is no word {name:quote}.",
    # Names that are used wrongly
    "it-outside-loop": (
        "{name:quote} is only known inside where, each, for-each, for-random, all, any, count and "
        "sum."
    ),
    "this-outside-ability": "{name:quote} is only known inside an ability.",
    "player-for-me": "A pack calls the player 'me'.",
    "word-of-choice": "{name:quote} is one of the words of a choice: write '{choice} is {name}'.",
    "game-counter-alone": "{name:quote} is a counter of the game: write game.{name}.",
    "turn-counter-alone": "{name:quote} is a counter of the turn: write turn.{name}.",
    "quantity-needs-arguments": "{name:quote} must be asked about something: write {name}(…).",
    "can-with-parameters": (
        "can({name}) has no answer: that question depends on what it is asked with."
    ),
    "marker-as-token": (
        "{name:quote} is a marker, so it cannot be counted among tokens. To charge 2, require "
        "'me.{name} >= 2', and give the step 'move: {name}' a 'repeat: 2'."
    ),
    "marker-not-charged": (
        "The marker {name:quote} would never be charged: no move has a 'pay' choice that starts "
        "from the card's {field:quote}."
    ),
    "space-around-minus": "To subtract, put spaces around the minus.",
    # Names that are taken
    "name-is-keyword": "{id:quote} cannot name {sort}: it is already a word of expressions.",
    "name-used-twice": "{id:quote} cannot name {sort}: it is already {other} ({place}).",
    "sort-card": "a card",
    "sort-counter": "a counter",
    "sort-marker": "a marker",
    "sort-place": "a place",
    "sort-quantity": "a quantity",
    "sort-seat": "a seat",
    "sort-setting": "a setting",
    "sort-token": "a token",
    "sort-trait": "a trait",
    "rule-id-taken": "{id:quote} is already among the {section} ({place}).",
    "group-id-taken": "A group cannot be called {id:quote}: that id is taken.",
    "trigger-id-taken": "There is already a trigger {id:quote} ({place}).",
    "refusal-built-in": "The refusal {id:quote} is built in. Choose another id.",
    "field-name-taken": "A field cannot be called {id:quote}: every card already has that.",
    "choice-name-taken": "{id:quote} already means something here. Give the choice another id.",
    "result-name-taken": "{name:quote} already means something. Choose another name after 'as'.",
    # The grammar of expressions. Their text is never cut short, since the fault may be anywhere.
    "expression-character": "{character:quote} has no meaning in '{text}'.",
    "expression-stops-short": (
        "'{text}' stops short. Inside {{…}}, quote an expression that has a comma."
    ),
    "expression-word-order": "In '{text}', {word:quote} cannot follow '{before}'.",
    "expression-first-word": "In '{text}', {word:quote} cannot come first.",
    "compare-with-equals": "To compare, write ==.",
    "write-and": "Write 'and'.",
    "write-or": "Write 'or'.",
    "write-not": "Write 'not', or !=.",
    # Types
    "wrong-type": "'{text}' is {found}, where {wanted:or} is needed.",
    "mixed-types": "'{text}' mixes {first} with {second}.",
    "no-attribute": "'{text}' is {found}, which has no {name:quote}.",
    "no-numbered-members": ("'{text}' is {found}, whose members cannot be picked by number."),
    "use-first": (
        "Write first({text}) for its first member, pick some with 'where', or let the player "
        "choose with 'one-of: {text}'."
    ),
    "cannot-test": (
        "'{text}' is {found}, which cannot be tested with 'is {name}'. To compare, write ==."
    ),
    "type-card": "a card",
    "type-cards": "a list of cards",
    "type-cell": "a cell",
    "type-cells": "a list of cells",
    "type-deck": "a deck",
    "type-decks": "a list of decks",
    "type-drawable-list": "a list of numbers, kinds, cards or cells",
    "type-empty-list": "an empty list",
    "type-grid": "the name of a grid",
    "type-kind": "a kind of token",
    "type-kinds": "a list of kinds",
    "type-list": "a list",
    "type-list-member": "one member of a list",
    "type-movable": "a card, a cell or tokens",
    "type-someone": "a player or nobody",
    "type-nothing": "nothing",
    "type-number": "a number",
    "type-numbers": "a list of numbers",
    "type-pile": "a pile of tokens",
    "type-place-for-cards": "a place for cards",
    "type-player": "a player",
    "type-player-or-pile": "a player or a pile",
    "type-players": "a list of players",
    "type-row": "a row of cards",
    "type-tokens": "some tokens",
    "type-tokens-list": "a list of sets of tokens",
    "type-truth": "true or false",
    "type-truths": "a list of truths",
    "type-word": "a word",
    "type-words": "a list of words",
    # Functions
    "argument-count": (
        "{name}(…) takes {count} value, but is given {given}.",
        "{name}(…) takes {count} values, but is given {given}.",
    ),
    "tops-outside-choice": (
        "tops(…) can only be a whole list of a choice. For the card itself, write top(…)."
    ),
    "use-for-random": "For chance, give a step 'for-random: [1, 2, 3]', and call the result 'it'.",
    "use-highest": (
        "To pick a member by a number, write 'highest(LIST, NUMBER)' or 'lowest(LIST, NUMBER)'."
    ),
    "use-range": "A range of numbers is written '0..3'.",
    "may-be-nobody": (
        "Compare it, as in '{text} == me', or reach the player with 'for-each: {text}'."
    ),
    "use-quantity": "To make one, add a quantity with 'takes'.",
    # Limits
    "amount-past-limit": "{amount:,} passes {limit}.",
    "digits-past-limit": "{digits} passes {limit}.",
    "expression-past-limit": "This expression passes {limit}.",
    "work-past-limit": "This passes {limit}.",
    "circular-quantity": "{name:quote} is defined by itself: {circle}.",
    "circular-rule": "{name:quote} depends on itself: {circle}.",
    "quantities-too-deep": (
        "Quantities that rest on each other, down to {name:quote}, pass {limit}."
    ),
    "rules-too-deep": "Rules that rest on each other, down to {name:quote}, pass {limit}.",
    # Seats
    "players-allowed": "Players: {numbers:or}",
    "players-not-allowed": "The number of players must be {allowed:or} in these rules, not {number}.",
    "opponent-unclear": (
        "With {count} player there is no 'opponent'.",
        "With {count} players, 'opponent' does not say who. Write next-player or previous-player, "
        "go through 'others' with for-each, or choose with 'one-of: others'.",
    ),
    "seat-too-many": (
        "There is no room for the seat {id:quote}: 'players' allows {count} player at most.",
        "There is no room for the seat {id:quote}: 'players' allows {count} players at most.",
    ),
    "seat-may-be-empty": "Rules cannot name the seat {name:quote}, which a game of {count} lacks.",
    "amount-lacks-players": "Say how many there are when the number of players is {numbers:or}.",
    "players-is-a-number": "For the players themselves, write 'everyone' or 'others'.",
    # Tokens, places and shapes
    "token-without-pile": "{id:quote} has nowhere to lie. Add a place with 'kind: pile'.",
    "key-of-other-place": "{id:quote} is a {kind}, and a {kind} has no {key:quote}.",
    "place-without-owner": "{id:quote} has no owner. Only a row with 'per-player: true' has one.",
    "counter-without-owner": "{id:quote} has no owner. Only a counter with 'of: player' has one.",
    "counter-starts-outside": (
        "{id:quote} starts at {number}, outside its 'between'. Give it a 'starts'."
    ),
    "grid-without-size": "The grid {id:quote} needs a number of 'columns' and of 'rows'.",
    "fill-order-repeats": "The filling order names {cell:quote} twice.",
    "fill-order-incomplete": "The filling order of {id:quote} leaves out {cells}.",
    "deck-without-holds": "The deck {id:quote} needs 'holds', to say which cards belong to it.",
    "shape-cell": "{text:quote} is not a cell. Write a column and a row, such as a1.",
    "cell-without-grid": "{id:quote} takes a cell, but no place is a grid.",
    # Cards
    "two-default-types": "{id:quote} cannot be the default card type: {other:quote} already is.",
    "field-defined-twice": (
        "Another card type defines {id:quote} differently. Make them agree, or rename it."
    ),
    "field-missing": "The {type} {id:quote} needs a {name:quote}.",
    "player-printed": (
        "{field:quote} names a player, so no card is printed with it. A step can 'set' it."
    ),
    "field-not-number": "{field:quote} must be a whole number, but is {found}.",
    "field-not-tokens": (
        "{field:quote} lists tokens with their counts, such as {example}, but is {text:quote}."
    ),
    "field-left-empty": "empty",
    "field-as-written": "{text:quote}",
    "count-not-number": "The count of {kind} must be a whole number, but is {found}.",
    "count-below-zero": "The count of {kind} cannot be below 0, but is {number}.",
    "card-in-no-deck": "No deck holds {id:quote}, so it could never come into play ({decks:;}).",
    "card-without-decks": (
        "No deck holds {id:quote}, so it could never come into play (there is no deck)."
    ),
    "deck-holds-values": "{deck} holds {values}",
    # Quantities, victories and reactions
    "key-does-not-go-with": "{key:quote} does not go with '{other}'.",
    "quantity-needs-is-or-sum": "The quantity {id:quote} needs either 'is' or 'sum'.",
    "modifier-says-nothing": "Say how {name:quote} is modified: {words}.",
    "only-set": "{name:quote} is {found}, so it can only be 'set'.",
    "victory-keys": "The victory {id:quote} takes either 'if', or both 'score' and 'target'.",
    "no-action-offered": "No phase offers an action. Is a line such as 'extends: [base]' missing?",
    "malformed-event": (
        "An event is a name, {{declares: MOVE}}, {{leaves: PLACE}}, {{enters: PLACE}} or "
        "{{passes: NAME, marks: NUMBERS}}."
    ),
    "by-outside-ability": (
        "'by' is for the rules of an ability. Here, 'me' is whoever caused the event."
    ),
    # Moves and their choices
    "uses-outside-ability": (
        "'uses' is for the actions of an ability. Here, require 'made({id}) < …'."
    ),
    "same-sentence": (
        "{id:quote} has the sentence of {other:quote}, and both are on offer together."
    ),
    "sentence-starts-with-choice": (
        "The sentence of {id:quote} must start with a word of its own, such as 'choose'."
    ),
    "sentence-lacks-choice": (
        "The sentence of {id:quote} must name every choice. Add {{{choice}}} to its 'says'."
    ),
    "sentence-repeats-choice": (
        "{{{choice}}} stands twice in the sentence, which only a 'some-of' choice may."
    ),
    "sentence-word": (
        "{word:quote} cannot stand in a sentence. Write plain words, and choices in braces."
    ),
    "choice-needs-form": "The choice {id:quote} needs exactly one of: {forms}.",
    "blind-pick-tested": (
        "{choice:quote} is picked blind, so only the steps of {id:quote} may look at it."
    ),
    "order-of-unseen": "Cards that are not seen cannot be put in order.",
    "also-of-other-type": "This is {found}, but the choice is from {wanted}.",
    "options-not-nameable": (
        "'{text}' is {found}, but a move can only name a kind, card, cell, deck, number or player."
    ),
    "use-word-of": "For a choice among plain words, write 'word-of: [yes, no]'.",
    # Steps
    "no-verb": "The step {id:quote} does nothing. Give it one of: {verbs}.",
    "two-verbs": (
        "The step {id:quote} has both {first:quote} and {second:quote}. Make them two steps."
    ),
    "two-loops": (
        "The step {id:quote} has both {first:quote} and {second:quote}. "
        "Put one inside the other with 'do'."
    ),
    "else-without-if": "The step {id:quote} has an 'else' but no 'if'.",
    "verb-needs-key": "'{verb}' needs a {key:quote}.",
    "move-between-cells": "A token goes from cell to cell by 'swap', as in swap: '[here, there]'.",
    "draw-from-list": (
        "'draw' takes tokens from a pile. For a card or a cell at random, use 'for-random'."
    ),
    "row-not-dealt": "'{name}' cannot be dealt to: only a row with 'shows' can.",
    "not-changeable": (
        "'{name}' cannot be changed by {verb:quote}: only a counter or a card's field can."
    ),
    "questions-differ": (
        "{id:quote} and {other:quote} are asked side by side, so they need the same 'takes'."
    ),
    "score-without-move": (
        "{key:quote} ranks the ways to make one move. Name that move with 'play'."
    ),
    "argument-missing": "{callee:quote} takes {name:quote}. Add 'with: {{{name}: …}}'.",
    # Warnings
    "unused-ability": "No card has the ability {id:quote}, so it is never used.",
    "unused-question": "No step asks {id:quote}, so it is never used.",
    "unused-procedure": "No step calls {id:quote}, so it is never used.",
    "unused-counter": "No step changes {id:quote}, so it is never used.",
    "unused-victory": "Nobody can win by {id:quote}, so it is never used.",
    "idle-cancel": "This cancels nothing, since no trigger has 'event: {{declares: {id}}}'.",
    "secret-in-legal-moves": (
        "The legal moves of {id:quote} rest on {name:quote}, which the player may not see, and so"
        " give it away. Test it in a step instead, or pick cards with 'blind'."
    ),
    "secret-left-in-hand": (
        "{id:quote} still needs its secret {choice:quote} after a question or in a later phase, "
        "so a bot could learn it. Put it in a secret counter or pile first, and use that."
    ),
    "undealt-deck": "Nothing deals or takes from {id:quote}, so its cards never come into play.",
    "unpayable-card": (
        "{id:quote} can never be paid for: the box cannot supply its {field} of {tokens}."
    ),
    "count-of-kind": "{number} {kind}",
    "none-in-box": "The box has no {id:quote}: its count is 0.",
    "assumed-needs-number": "Only a field of type number can be 'assumed', and {id:quote} is not one.",
    "wording-of-nothing": "These words are left out, since the rules have no {name:quote} among their {section}.",
    "move-name-gaps": "This name for {id:quote} is left out. It must begin with a verb, "
    "and have the gaps of the move's own sentence: {gaps}.",
    "wording-brackets": "The brackets of {text:quote} do not match. Write (one|another) for a choice, "
    "[words] for what may be left out, and {{name}} for a gap.",
    "wording-may-be-empty": "All of {text:quote} may be left out, so it could be said with no words at all.",
    "wording-gap": "This wording is left out, since nothing here can fill the gap {name:quote}.",
    "slow-expression": "This can take {work:,} operations each time, so games may be slow.",
    "loops-multiply": (
        "Loops within loops multiply. Work out the inner one once, with 'let', or go through a "
        "shorter list."
    ),
    # Warnings of cards that stay idle
    "undealt-row": (
        "No step deals {id:quote}, so a new game has no card there. Give 'setup' a step "
        "'deal: {id}'."
    ),
    "unfilled-row": "No step moves a card to {id:quote}, so it is always empty.",
    "deck-without-cards": (
        "No card belongs to {id:quote}, so it is always empty. A card belongs to the first deck "
        "whose 'holds' it fits."
    ),
    "unshuffled-deck": (
        "No step shuffles {id:quote}, so its cards come in the same order in every game. Give "
        "'setup' a step 'shuffle: {id}', before it is dealt."
    ),
    "inactive-ability": (
        "The ability {id:quote} never works: its cards only come to {rows:quote and}, and an "
        "ability works only in an active row."
    ),
    "make-row-active": (
        "Give the row 'active: true'. If it is shared, its cards then work for every player."
    ),
    "never-gained": (
        "The 'gained' steps of {id:quote} never run: its cards become active only by 'deal' or "
        "'quietly', which set nothing off. Bring them with a plain 'move'."
    ),
    "event-never-happens": (
        "The trigger {id:quote} never fires: no 'move' sets off that event of {place:quote}, and "
        "'deal' and 'quietly' set nothing off."
    ),
    # Warnings of what no rule reads
    "unread-field": "No rule reads the card field {id:quote}, so it changes nothing.",
    "unread-setting": "No rule reads the setting {id:quote}, so it changes nothing.",
    "unread-shape": "No rule tests for the shape {id:quote}, so it changes nothing.",
    "unread-refusal": "No choice or exchange names the refusal {id:quote}, so it is never given.",
    "idle-ability": (
        "The ability {id:quote} has no rule, and no rule asks 'has {id}', so it changes nothing."
    ),
    # Warnings of keys that have no effect
    "key-has-no-effect": "{key:quote} has no effect in {id:quote}: {reason}.",
    "do-only-runs-steps": "'do' only runs the steps inside it, so move the key to one of those",
    "number-has-no-trait": "the field is a number, and only kinds of token have traits",
    "row-shows-nothing": "the row has no 'shows' to say what to fill it with",
    "place-hides-nothing": "everyone sees into this place, so there is nothing to remember",
    "quantity-cannot-be-said": (
        "scenarios can only name a number with no 'takes', or a total split by kind"
    ),
    "field-is-never-set": "no step sets that field, so 'gained' must ask for a kind and 'set' it",
    "phase-offers-nothing": "no action names this phase, so the game never waits in it",
    "exchange-without-price": (
        "The exchange {id:quote} is of no use in {move:quote}, which has no 'pay' choice."
    ),
    "exchange-for-markers": "The exchange {id:quote} is of no use: it covers tokens, not markers.",
    "payment-not-taken": (
        "The player keeps what they pay for {id:quote}: no step moves it. Add a step "
        "'move: {choice}', with 'from: me' and a 'to'."
    ),
    "trigger-without-steps": "The trigger {id:quote} has no steps under 'do', so it does nothing.",
    "replacement-shadowed": (
        "The replacement {id:quote} never applies: {other:quote} comes first and has no 'if'. "
        "Give this one 'before: {other}'."
    ),
    "go-on-without-action": (
        "'go-on' has no effect in {id:quote}, since no action is under way. To say whether a "
        "phase waits, give it 'while'."
    ),
    "swap-of-one": "The step {id:quote} swaps nothing. It needs two cells, as in swap: '[a1, b2]'.",
    "turn-counter-in-setup": (
        "What {id:quote} does to a counter of the turn is undone as the first turn begins. Give "
        "the counter 'starts', or make it 'of: game'."
    ),
    # Warnings of tests that always come out the same
    "never-true": "'{text}' is never true.",
    "always-true": "'{text}' is always true.",
    "size-counts-cells": (
        "The size of a grid counts its cells. For its tokens, write size(tokens-on(…))."
    ),
    "markers-are-not-counted": (
        "Markers are not among tokens. Count one by its name after a player or a pile, and a dot."
    ),
    "number-is-always": "The number is always {number:,}.",
    "number-lies-between": "The number lies between {least:,} and {most:,}.",
    "number-is-at-least": "The number is at least {least:,}.",
}
