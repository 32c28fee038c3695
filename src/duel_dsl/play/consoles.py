"""The two ways in which lines reach the table: through a pipe, or from a terminal."""

from __future__ import annotations

import sys
from collections import deque
from collections.abc import Callable, Iterator

from prompt_toolkit import PromptSession
from prompt_toolkit.completion import CompleteEvent, Completer, Completion, PathCompleter
from prompt_toolkit.document import Document
from prompt_toolkit.history import InMemoryHistory

from duel_dsl import limits
from duel_dsl.diagnostics import Diagnostic
from duel_dsl.files import UnreadableFile, decode, tidy
from duel_dsl.text import printable


class Pipe:
    """Each line is echoed after its prompt, so that the output reads as a session would."""

    by_hand = False

    def __init__(self) -> None:
        self._lines: deque[str] = deque()

    def read(self, prompt: str) -> str:
        if not self._lines:
            self._lines += self._next_lines()
        line = self._lines.popleft()
        print(printable(prompt + line.expandtabs()).rstrip(), flush=True)
        return line

    def ask(self, question: str) -> str:
        return ""

    def wipe(self) -> None:
        """Piped lines are a script, which holds the secret already."""

    def _next_lines(self) -> list[str]:
        content = sys.stdin.buffer.readline(limits.SCENARIO_FILE_SIZE.most) if sys.stdin else b""
        if not content:
            raise EOFError
        if b"\0" in content:
            # UTF-16 cannot be cut into lines before it is decoded.
            content += sys.stdin.buffer.read(limits.SCENARIO_FILE_SIZE.most)
        try:
            return decode(content).removesuffix("\n").split("\n")
        except UnreadableFile:
            raise UnreadableFile(Diagnostic("input-not-text")) from None


class Terminal:
    by_hand = True

    def __init__(self, complete: Callable[[str], list[str]]) -> None:
        self._completer = _Completer(complete)
        self._session = self._new_session([])
        self._pasted: deque[str] = deque()

    def _new_session(self, history: list[str]) -> PromptSession[str]:
        return PromptSession(
            history=InMemoryHistory(history), completer=self._completer, complete_while_typing=False
        )

    def wipe(self) -> None:
        self._session = self._new_session(self._session.history.get_strings()[:-1])
        screen = self._session.output
        screen.cursor_up(1)
        screen.erase_down()
        screen.flush()

    def read(self, prompt: str) -> str:
        if not self._pasted:
            self._pasted += tidy(self._session.prompt(printable(prompt))).split("\n")
        return self._pasted.popleft()

    def ask(self, question: str) -> str:
        """Answers stay out of the history, and are not completed."""
        *above, prompt = map(printable, question.split("\n"))
        for line in above:
            print(line, flush=True)
        try:
            return tidy(PromptSession[str]().prompt(prompt))
        except EOFError:
            # Backing out of a question must not lose the game.
            raise KeyboardInterrupt from None


class _Completer(Completer):
    def __init__(self, complete: Callable[[str], list[str]]) -> None:
        self._complete = complete
        self._paths = PathCompleter(expanduser=True)

    def get_completions(
        self, document: Document, complete_event: CompleteEvent
    ) -> Iterator[Completion]:
        typed = document.current_line_before_cursor
        command, space, path = typed.lstrip().partition(" ")
        if space and command.lower() == "save":
            yield from self._paths.get_completions(Document(path), complete_event)
            return
        words = self._complete(typed)
        begun = document.get_word_before_cursor(WORD=True)
        for word in words:
            yield Completion(f"{word} ", -len(begun), display=printable(word))
