"""The learner's language, and what `lessons` and `progress` say in it."""

import locale
import os
import re
import subprocess
import sys
from contextlib import suppress

_WORDS = {  # Korean, then English
    "folder": ("내 노트북이 있는 폴더: {folder}", "Your copies of the lessons are in {folder}"),
    "not_a_folder": (
        "{folder}에는 노트북을 복사할 수 없습니다. 다른 폴더를 고르세요.",
        "{folder} cannot hold your copies of the lessons. Choose another folder.",
    ),
    "cannot_write": (
        "{folder}에 쓸 수 없어서({why}) 노트북을 최신판으로 바꾸지 못했습니다. 폴더의 쓰기 권한과 "
        "남은 공간을 확인하거나, 폴더를 다른 곳에 복사한 뒤 `rl-core lessons 복사본`을 실행하세요.",
        "Cannot write to {folder} ({why}), so its lessons are not up to date. Make it writable, "
        "with room to spare, or copy it elsewhere and run `rl-core lessons COPY`.",
    ),
    "read_only": (
        "이 폴더는 읽기 전용이라 고친 내용을 저장할 수 없습니다.",
        "The folder is read-only, so your edits cannot be saved there.",
    ),
    "upgraded": (
        "이제부터 쓸 파일: {new} (그대로 둔 이전 파일: {old})",
        "From now on, work in {new}. Kept your {old}, unchanged.",
    ),
    "answers": ("옮긴 답: {names}", "Answers brought over: {names}"),
    "added": ("함께 옮긴, 직접 추가한 셀: {count}개", "Cells that you added: {count}"),
    "edits": ("고친 내용을 반영한 셀: {count}개", "Other cells with your edits: {count}"),
    "answer_gone": (
        "새 판에서 빠진 문제(답은 ※ 표시 아래에 남겼습니다): {names}",
        "No longer an exercise, with your answer kept under a ※: {names}",
    ),
    "answer_changed": (
        "새 판에서 바뀐 문제(이전 답은 바로 위의 ※ 표시 아래에 남겼습니다): {names}",
        "Changed, with your answer kept just above, under a ※: {names}",
    ),
    "answer_second": (
        "두 파일의 답이 다른 문제(이전 파일의 답은 ※ 표시 아래에 남겼습니다): {names}",
        "Answered in two files, with the older file's answer kept under a ※: {names}",
    ),
    "edit_aside": (
        "고친 내용을 합치지 못한 셀(※ 표시 아래에 남겼습니다): {names}",
        "Edits that could not be merged, each kept under a ※: {names}",
    ),
    "unreadable": (
        "노트북으로 읽을 수 없어서 건너뛴 파일: {names}",
        "Passed over, since it cannot be read as a notebook: {names}",
    ),
    "note.answer_gone": (
        "※ `{name}` 문제는 새 판에서 빠졌습니다. 아래 셀은 전에 쓴 답입니다.",
        "※ `{name}` is no longer an exercise. The next cell is your answer to it.",
    ),
    "note.answer_changed": (
        "※ 이 문제는 새 판에서 바뀌었습니다. 아래 셀은 전에 쓴 `{name}` 함수이고, "
        "그다음 셀이 새 문제입니다.",
        "※ This exercise has changed. The next cell is your earlier `{name}`, and the one after "
        "it is the new exercise.",
    ),
    "note.answer_second": (
        "※ 아래 셀은 이전 파일에 따로 써 둔 `{name}` 함수입니다. 검사에는 그다음 셀을 씁니다.",
        "※ The next cell is another `{name}`, from an older file. The check uses the one after it.",
    ),
    "note.edit_aside": (
        "※ 아래는 이전 파일에 있던 `{name}` 셀입니다. 새 판과 합칠 수 없어서 글로만 남겼습니다.",
        "※ Below is the cell `{name}` as you had it. It could not be merged with the new edition, "
        "so it is kept as text.",
    ),
    "running": (
        "이 주소에서 JupyterLab이 실행 중입니다. 여기서 Ctrl-C를 누르면 열어 둔 노트북을 저장하고 "
        "끝냅니다.",
        "JupyterLab is running at that address. Ctrl-C here saves your notebooks and stops it.",
    ),
    "saved": ("저장했습니다: {path}", "Saved {path}"),
    "not_saved": (
        "저장하지 못한 탭이 있습니다. 탭을 닫지 말고, 다시 시작한 뒤 그 탭에서 저장하세요.",
        "A browser tab could not save. Leave it open, start again, and save from that tab.",
    ),
    "no_lessons": (
        "{folder}에 강의 노트북이 없습니다. `python start.py`로 시작하거나, 노트북을 복사해 둔 "
        "폴더를 지정하세요: `rl-core progress 폴더`",
        "{folder} has no lessons. Begin with `python start.py`, or name the folder of your "
        "copies: `rl-core progress DIR`",
    ),
    "quickstart": ("빠른 시작", "Quickstart"),
    "columns": ("강의|필수|심화|남은 문제", "Lesson|Core|Deep dive|Still to pass"),
    "total": (
        "강의 {lessons}개 중 {done}개를 마쳤고, 문제 {exercises}개 중 {passed}개를 통과했습니다.",
        "{done} of {lessons} lessons done, and {passed} of {exercises} exercises passed.",
    ),
    "next": ("다음 차례: {lesson} ({path})", "Next: {lesson} ({path})"),
    "finished": ("필수 문제를 모두 통과했습니다.", "You have passed every core exercise."),
}


def say(language: str, key: str, /, **values: object) -> str:
    return _WORDS[key][language != "ko"].format(**values)


def system_language() -> str:
    """`ko` on a Korean system, else `en`."""
    names = [os.environ.get(key, "") for key in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")]
    if sys.platform == "darwin":  # macOS terminals often say en_US whatever the system's language
        reply = subprocess.run(["defaults", "read", "-g", "AppleLanguages"], capture_output=True)
        names[:0] = re.findall(r"[a-z]+", reply.stdout.decode(errors="replace"))[:1]
    with suppress(ValueError):
        names.append(locale.getlocale()[0] or "")  # Windows says Korean_Korea
    chosen = next(filter(None, names), "")
    return "ko" if re.match(r"ko(rean)?(?![a-z])", chosen.lower()) else "en"
