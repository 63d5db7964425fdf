"""A real model's tokenizer, and the chat template that stands around what the model writes."""

import json
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import torch
from jinja2 import TemplateError
from torch import Tensor

from rl_core.chats import Chat, Messages, Opening, system_of, under
from rl_core.errors import InputError
from rl_core.lm.tokenizer import CLOSE, OPEN, BaseTokenizer, Schemas

# For a base model, which has no template: each turn is a paragraph, and a response ends the text.
_PLAIN_TEMPLATE = (
    "{% for turn in messages %}{{ turn.content }}"
    "{{ eos_token if turn.role == 'assistant' else '\\n' }}{% endfor %}"
)
_QUESTION, _CALL, _REPLY = "(the question)", "(the call)", "(the reply)"  # found again in a text


def load_tokenizer(folder: Path) -> Any:
    from transformers import AutoTokenizer

    try:
        tokenizer = AutoTokenizer.from_pretrained(
            folder, padding_side="left", local_files_only=True, trust_remote_code=False
        )
    except (OSError, ValueError) as error:
        reason = str(error).strip().partition("\n")[0].rstrip(".")
        raise InputError(
            f"model: the tokenizer in {folder} does not load ({reason}). "
            "Fetch it again, or choose another."
        ) from None
    tokenizer.chat_template = tokenizer.chat_template or _PLAIN_TEMPLATE
    tokenizer.pad_token = tokenizer.pad_token or tokenizer.eos_token
    return tokenizer


def rendered(tokenizer: Any, chats: Any, **options: Any) -> Any:
    try:
        return tokenizer.apply_chat_template(chats, tokenize=False, **options)
    except TemplateError as error:
        raise InputError(
            f"model: its chat template refuses these prompts ({error}). Choose another model, or "
            "data without such turns."
        ) from None


def end_tokens(model: Any, tokenizer: Any) -> list[int]:
    """A chat model may end its turn with another token than the one that ends a text."""
    declared = model.generation_config.eos_token_id
    ends = [tokenizer.eos_token_id, *(declared if isinstance(declared, list) else [declared])]
    return [token for token in dict.fromkeys(ends) if token is not None]


def told_of(tools: Schemas, system: str | None) -> str | None:
    """The system prompt, with how to call these tools, in the form that `parse_call` reads."""
    if not tools:
        return system
    lines = [
        f"In each turn, write one JSON object and nothing else. A reply comes in {OPEN}{CLOSE}."
    ]
    for tool in tools:
        parts = tool["properties"].items()
        call = {name: part.get("const") or f"<{part['description']}>" for name, part in parts}
        lines.append(f"{json.dumps(call, ensure_ascii=False)} {tool['description']}")
    return "\n".join([system, "", *lines] if system else lines)


class ChatTokenizer(BaseTokenizer):
    """Poses each prompt after `opening`, in the template of `inner`, a transformers tokenizer."""

    def __init__(self, inner: Any, ends: list[int], opening: Opening, thinking: bool) -> None:
        self.inner, self.opening, self._ends, self._thinking = inner, opening, ends, thinking
        self.pad_id, self.end_id = inner.pad_token_id, ends[0]
        self.cue = self._rendered([{"role": "user", "content": _QUESTION}]).partition(_QUESTION)[2]

    def encode(self, text: str, **options: bool) -> list[int]:
        return list(self.inner.encode(text, add_special_tokens=False, verbose=False, **options))

    def decode(self, ids: Iterable[int]) -> str:
        written = [token for token in ids if token not in self._ends]
        return str(self.inner.decode(written, skip_special_tokens=True))

    def encode_prompt(self, prompt: str | Messages, tools: Schemas = ()) -> list[int]:
        chat = self.opening.before(prompt)
        return self.encode(self._rendered(under(told_of(tools, system_of(chat)), chat)))

    def encode_reply(self, observation: str, last_written: int) -> list[int]:
        """The reply is a user's turn, which every template has. Its text cannot end that turn."""
        turns = zip(("user", "assistant", "user"), (_QUESTION, _CALL, _REPLY), strict=True)
        text = self._rendered([{"role": role, "content": content} for role, content in turns])
        before, after = map(self.encode, text.partition(_CALL)[2].split(_REPLY))
        if last_written in self._ends:  # the model has ended its turn itself
            ended = (place + 1 for place, token in enumerate(before) if token in self._ends)
            before = before[next(ended, 0) :]
        return before + self.encode(OPEN + observation + CLOSE, split_special_tokens=True) + after

    def ends(self, tokens: Tensor) -> Tensor:
        return torch.isin(tokens, tokens.new_tensor(self._ends))

    def _rendered(self, chat: Chat) -> str:
        options = {"add_generation_prompt": True, "enable_thinking": self._thinking}
        return str(rendered(self.inner, chat, **options))
