"""A spreadsheet of made-up product reviews with text labels, for `task: rows` on a real model.

    python -m benchmarks.labels DIR

writes DIR/train.csv, dev.csv and test.csv. A language model wrote the phrases below. Each opinion
belongs to one file, so a held-out review says something that no training review does.

    python -m benchmarks.labels --score RUN

scores a run that trained on them on all of test.csv, with its adapter off and on.
"""

import argparse
import csv
import random
from collections import Counter
from contextlib import nullcontext
from pathlib import Path
from statistics import fmean

from rl_core.runs import read_card
from rl_core.runs.restoring import restore

THINGS = "kettle, lamp, backpack, keyboard, blender, jacket, tent, printer, chair, camera, fan, mug"
FRAMES = ("This {} {}.", "The {} {}.", "My new {} {}.", "Honestly, the {} {}.", "Our {} {}.")
OPINIONS = {
    "positive": (
        "works perfectly, is worth every penny, exceeded my expectations, feels sturdy and well "
        "made, is a joy to use, has never let me down, looks beautiful, was a great buy, is the "
        "best I have owned, makes my day easier, is wonderful, deserves five stars, still looks "
        "new after a year, is excellent value, does its job very well, impressed the whole "
        "family, is not bad at all, is exactly what I wanted, is superb, gives me no trouble, is "
        "so good that I bought another, is fantastic, has been a pleasant surprise, is very "
        "reliable, is lovely, beats the expensive brands, is a delight, makes me happy, is top "
        "quality, is one I would recommend to anyone, turned out great, is brilliant"
    ),
    "negative": (
        "broke after two days, is a waste of money, fell far short of my hopes, feels cheap and "
        "flimsy, is a pain to use, keeps letting me down, looks ugly, was a bad buy, is the worst "
        "I have owned, makes everything harder, is terrible, deserves one star, fell apart in a "
        "week, is overpriced junk, barely does its job, annoyed the whole family, is not good at "
        "all, is nothing like the photos, is awful, gives me endless trouble, is so poor that I "
        "sent it back, is useless, has been a big disappointment, is very unreliable, smells "
        "horrible, arrived damaged, is a nightmare, makes me angry, is low quality, is one I "
        "would tell anyone to avoid, turned out faulty, is dreadful"
    ),
}
ROWS = {"train": 400, "dev": 100, "test": 200}
OPINIONS_OF = {"train": slice(16), "dev": slice(16, 22), "test": slice(22, None)}


def reviews(seed: int = 0) -> dict[str, list[tuple[str, str]]]:
    """Each split's reviews, with their labels."""
    chance = random.Random(seed)
    opinions = {label: text.split(", ") for label, text in OPINIONS.items()}
    for phrases in opinions.values():
        chance.shuffle(phrases)

    def every(split: str) -> list[tuple[str, str]]:
        return [
            (frame.format(thing, opinion), label)
            for label, phrases in opinions.items()
            for opinion in phrases[OPINIONS_OF[split]]
            for thing in THINGS.split(", ")
            for frame in FRAMES
        ]

    return {split: chance.sample(every(split), count) for split, count in ROWS.items()}


def write(folder: Path) -> None:
    made = reviews()
    folder.mkdir(parents=True)
    [(commonest, _)] = Counter(label for _, label in made["train"]).most_common(1)
    for split, rows in made.items():
        with (folder / f"{split}.csv").open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows([("prompt", "answer"), *rows])
        share = sum(label == commonest for _, label in rows) / len(rows)
        print(f"{split}.csv: {len(rows)} rows. Always answering {commonest} scores {share:.3f}.")


def score(run: Path) -> None:
    """The share of responses that are a label at all tells the answer's form from its choice."""
    from rl_core.adapters.trl.trainer import TRLTrainer  # it needs the laptop extra

    settings = {"eval_split": "test", "eval_problems": ROWS["test"]}
    trainer, _ = restore(run, read_card(run), settings, {})
    assert isinstance(trainer, TRLTrainer)
    prompts = [example["prompt"] for example in trainer.data.held_out]
    answers = [example["problem"].answer for example in trainer.data.held_out]
    for when, adapter in (("before", trainer.model.disable_adapter), ("after", nullcontext)):
        for how in ("sampled", "greedy"):
            with adapter():
                said = [
                    one.text.strip() for one in trainer.respond(prompts, greedy=how == "greedy")
                ]
            right = fmean(text == answer for text, answer in zip(said, answers, strict=True))
            labels = Counter(text if text in OPINIONS else "other" for text in said)
            print(f"{when}, {how}: {right:.3f} right. Responses: {dict(labels)}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description="Write the reviews into a new folder.")
    parser.add_argument("folder", type=Path)
    parser.add_argument("--score", action="store_true", help="score the run in the folder instead")
    arguments = parser.parse_args()
    (score if arguments.score else write)(arguments.folder)


if __name__ == "__main__":
    main()
