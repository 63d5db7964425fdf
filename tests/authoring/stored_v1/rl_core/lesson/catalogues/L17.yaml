# What L17's code shows.
schema_version: 1
texts:
  reward:
    src: h9444bc7624
    ko: 보상
    en: Reward
  figure.rewards:
    src: hebd5747d9f
    ko: 고르게 퍼진 보상의 히스토그램.
    en: A histogram of evenly spread rewards.
  claim.middle:
    src: h24a62daf5f
    ko: 평균은 0.5에 가깝습니다.
    en: The mean is near 0.5.
