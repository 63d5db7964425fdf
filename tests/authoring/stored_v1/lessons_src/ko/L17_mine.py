# %% [markdown] id="title"
# # L17 · 제목
#
# 이 강의가 답할 질문으로 시작하세요.

# %% id="parameters" tags=["parameters"]
LANG = "ko"
SEED = 0

# %% id="imports"
import torch

from rl_core.lesson import Lesson

lesson = Lesson("L17", LANG, SEED)

# %% [markdown] id="finding" tags=["core"] minutes=5
# ## 절의 제목에는 알아낸 것을 적습니다
#
# 실행하기 전에 결과를 예상해 보게 하세요.

# %% id="experiment"
rewards = torch.rand(1000)

lesson.record(mean=rewards.mean())
lesson.claim("claim.middle", 0.4 < rewards.mean() < 0.6)

# %% [markdown] id="reading"
# 그림에서 무엇을 봐야 하는지 적으세요. 평균은 {{mean:.2f}}입니다.
