schema_version: 1
texts:
  hello:  # a comment that `accept` must keep
    ko: 안녕하세요
    en: Hello
  small:
    ko: 합은 5보다 작습니다.
    en: The total is under 5.
  picture:
    ko: 빈 그림
    en: An empty picture
  tally.result:
    ko: 합은 {total:.2f}입니다.
    en: The total is {total:.2f}.
