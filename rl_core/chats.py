"""A prompt as a list of messages, and what a run puts before every prompt."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

__all__: list[str] = []

Chat = list[dict[str, str]]
Messages = Sequence[Mapping[str, str]]  # each with a `role` and its `content`


def as_text(prompt: str | Messages) -> str:
    """A chat is its messages, one a line."""
    return prompt if isinstance(prompt, str) else "\n".join(m["content"] for m in prompt)


def as_chat(prompt: str | Messages) -> Chat:
    given = [{"role": "user", "content": prompt}] if isinstance(prompt, str) else prompt
    return [{"role": turn["role"], "content": turn["content"]} for turn in given]


def under(system: str | None, chat: Chat) -> Chat:
    """With this system prompt, if there is one, in place of its own."""
    if system is None:
        return chat
    return [{"role": "system", "content": system}, *(t for t in chat if t["role"] != "system")]


def system_of(chat: Chat) -> str | None:
    return chat[0]["content"] if chat[0]["role"] == "system" else None


def shared_system(chats: Iterable[Chat]) -> str | None:
    """The system prompt that they all have, if they do."""
    systems = set(map(system_of, chats))
    return systems.pop() if len(systems) == 1 else None


class Opening(NamedTuple):
    """`system` is for a prompt that has none of its own. `replacing` is for every prompt."""

    system: str | None = None
    shots: Messages = ()
    replacing: str | None = None

    def before(self, prompt: str | Messages) -> Chat:
        chat = as_chat(prompt)
        own = system_of(chat) is not None
        chat[own:own] = as_chat(self.shots)
        return under(self.replacing or (None if own else self.system), chat)
