title.runs:
  ko: "학습 보고서"
  en: "Training report"
title.comparison:
  ko: "비교 보고서"
  en: "Comparison report"
scope:
  ko: "방법 {methods}가지 · 실행 {runs}회 · 점수는 학습과 따로 마련한 평가에서 쟀습니다"
  en: "Methods: {methods} · Runs: {runs} · Scores come from held-out evaluation"
pages:
  ko: "보고서의 파일"
  en: "The report's files"
scroll:
  ko: "옆으로 밀면 표가 더 있습니다 →"
  en: "Scroll sideways for more →"
language:
  ko: "한국어"
  en: "English"
page.report:
  ko: "보고서"
  en: "Report"
page.explore:
  ko: "살펴보기"
  en: "Explore"
one_seed:
  ko: "시드 하나로는 순위를 매길 수 없습니다."
  en: "One seed ranks nothing."
one_seed.why:
  ko: "방법마다 한 번씩만 학습했고, 들인 계산량도 맞추지 않았습니다. 각 방법이 배우는지는 알 수 있지만, 어느 쪽이 나은지는 알 수 없습니다."
  en: "Each method was trained once, and their budgets were not made equal. This shows whether each one learns, not which is better."
untested:
  ko: "이 보고서는 순위를 매기지 않습니다."
  en: "This report ranks nothing."
untested.why:
  ko: "들인 계산량을 맞추지 않았고, 차이가 우연인지도 검정하지 않았습니다."
  en: "The budgets were not made equal, and no difference was tested against chance."
use_compare:
  ko: "판정이 필요하면 다음 명령을 쓰세요:"
  en: "For a verdict, use:"
too_few:
  ko: "시드가 모자라 판정할 수 없습니다."
  en: "There are too few seeds for any verdict."
too_few.why:
  ko: "방법마다 시드 {seeds}개로 학습했습니다. 차이가 아무리 커도 판정하려면 {needed}개는 있어야 합니다."
  en: "Seeds per method: {seeds}. However large the gap, a verdict needs at least {needed}."
off_budget:
  ko: "예산을 맞추지 못해 판정하지 않았습니다. 한 스텝의 비용이 너무 크니 예산을 늘리세요."
  en: "No verdict: a recipe's steps were too costly to meet the budget. Raise it."
added_seeds:
  ko: "시드 {counts}개로 판정을 본 뒤에 시드를 더했습니다. 이렇게 하면 잘못된 판정이 나오기 쉽습니다."
  en: "Seeds were added after a verdict on {counts} of them, which makes a false verdict more likely."
unfinished:
  ko: "끝까지 학습하지 못한 실행이 {count}회 있습니다. 실행 표의 상태를 확인하세요."
  en: "Runs that did not finish: {count}. See the status in the table of runs."
verdicts:
  ko: "판정"
  en: "Verdicts"
versus:
  ko: "{recipe} 대 {baseline}"
  en: "{recipe} against {baseline}"
verdict.better:
  ko: "더 좋음"
  en: "Better"
verdict.worse:
  ko: "더 나쁨"
  en: "Worse"
verdict.inconclusive:
  ko: "결론 없음"
  en: "Inconclusive"
difference:
  ko: "{metric} 차이"
  en: "Difference in {metric}"
interval:
  ko: "95% 구간"
  en: "95% interval"
range:
  ko: "{low} ~ {high}"
  en: "{low} to {high}"
p_adjusted:
  ko: "보정한 p"
  en: "Corrected p"
verdicts.how:
  ko: "차이는 같은 시드끼리 뺀 값의 사분위 평균(IQM)이고, 구간은 부트스트랩으로 구했습니다. p는 대응 표본 윌콕슨 검정의 값이며, 여러 번 비교한 만큼 홀름 방법으로 보정했습니다. 보정한 p가 유의 수준({alpha})을 넘지 않고 구간에 0이 없어야 판정합니다. 결론이 없다고 해서 두 방법이 같다는 뜻은 아닙니다."
  en: "A difference is the interquartile mean (IQM) of the differences seed by seed, with a bootstrap interval. p is from a paired Wilcoxon test, corrected for several comparisons by Holm's method. A verdict needs a corrected p within {alpha} and an interval that leaves out 0. Inconclusive does not mean equal."
budget:
  ko: "실행마다 준 예산은 {unit} {amount}입니다."
  en: "Each run's budget: {amount} {unit}."
iqm:
  ko: "IQM"
  en: "IQM"
iqm.legend:
  ko: "IQM과 95% 구간"
  en: "IQM, 95% interval"
curves.title:
  ko: "{task}: 학습 곡선"
  en: "{task}: during training"
curves.alt:
  ko: "{task} 과제를 학습하는 동안 잰 {metric}입니다. 선 하나가 실행 하나이고, 표식은 평가한 지점입니다."
  en: "Held-out {metric} on {task} during training. Each line is one run, and each mark one evaluation."
curves.steps:
  ko: "한 스텝에 드는 계산량은 방법마다 다릅니다."
  en: "The cost of a step differs between methods."
results.title:
  ko: "{task}: 학습 전과 후"
  en: "{task}: before and after"
results.alt:
  ko: "실행마다 학습 전의 {metric} 값을 빈 표식으로, 학습 후의 값을 채운 표식으로 그렸습니다. 수치는 아래 표에 있습니다."
  en: "Each run's {metric} before training (hollow) and after it (filled). The table below has the figures."
axis.held_out:
  ko: "{metric} (평가)"
  en: "Held-out {metric}"
size.problems:
  ko: "평가용 문제 {count}개로 쟀습니다."
  en: "Measured on {count} held-out problems."
size.pairs:
  ko: "평가용 선호 쌍 {count}개로 쟀습니다."
  en: "Measured on {count} held-out pairs."
size.episodes:
  ko: "리턴은 평가용 에피소드 {count}개의 평균입니다."
  en: "The return is the mean of {count} evaluation episodes."
runs:
  ko: "실행"
  en: "Runs"
run:
  ko: "실행"
  en: "Run"
run.name:
  ko: "{method}, 시드 {seed}"
  en: "{method}, seed {seed}"
method:
  ko: "방법"
  en: "Method"
methods:
  ko: "방법"
  en: "Methods"
methods.about:
  ko: "각 방법이 하는 일"
  en: "What each method is"
seed:
  ko: "시드"
  en: "Seed"
seeds:
  ko: "시드"
  en: "Seeds"
task:
  ko: "과제"
  en: "Task"
metric:
  ko: "지표"
  en: "Metric"
status:
  ko: "상태"
  en: "Status"
status.completed:
  ko: "완료"
  en: "completed"
status.stopped:
  ko: "멈춤"
  en: "stopped"
status.failed:
  ko: "실패"
  en: "failed"
before:
  ko: "학습 전"
  en: "Before"
after:
  ko: "학습 후"
  en: "After"
seconds:
  ko: "시간(초)"
  en: "Time (s)"
memory:
  ko: "최대 메모리(MB)"
  en: "Peak memory (MB)"
costs:
  ko: "들인 자원"
  en: "What each run cost"
costs.how:
  ko: "–는 세지 않았다는 뜻입니다. 토큰, 환경 스텝, 순전파 횟수에는 평가에 쓴 양을 넣지 않았습니다."
  en: "– means not counted. Tokens, environment steps and forward passes leave out evaluation."
settings:
  ko: "설정"
  en: "Settings"
answers:
  ko: "학습 전과 후의 응답"
  en: "Answers before and after"
answers.how:
  ko: "평가용 문제를 골라내지 않고 앞에서부터 차례로 실었습니다. 응답은 문제마다 하나씩 온도 1로 뽑았습니다."
  en: "These are the first held-out problems, in order and not chosen. Each has one answer, sampled at temperature 1."
answers.more:
  ko: "더 많은 응답 보기"
  en: "Read more answers"
answers.none:
  ko: "고른 실행에는 읽을 응답이 없습니다."
  en: "The chosen runs have no answers to read."
answers.count:
  ko: "{run}: 문제 {total}개 중 {shown}개 표시 · 정답은 학습 전 {before}개, 학습 후 {after}개"
  en: "{run}: showing {shown} of {total} problems · Right before: {before} · Right after: {after}"
right:
  ko: "정답"
  en: "right"
wrong:
  ko: "오답"
  en: "wrong"
empty:
  ko: "(빈 응답)"
  en: "(empty)"
show:
  ko: "보기"
  en: "Show"
show.all:
  ko: "모든 문제"
  en: "All problems"
show.gained:
  ko: "새로 맞힌 문제"
  en: "Wrong, then right"
show.lost:
  ko: "맞히다가 틀린 문제"
  en: "Right, then wrong"
show.never:
  ko: "여전히 틀린 문제"
  en: "Still wrong"
show.always:
  ko: "계속 맞힌 문제"
  en: "Still right"
search:
  ko: "찾을 내용"
  en: "Containing"
curves:
  ko: "곡선"
  en: "Curves"
held_out:
  ko: "평가"
  en: "Held out"
training:
  ko: "학습 중"
  en: "In training"
horizontal:
  ko: "가로축"
  en: "Horizontal axis"
first:
  ko: "처음"
  en: "First"
last:
  ko: "마지막"
  en: "Last"
lowest:
  ko: "최저"
  en: "Lowest"
highest:
  ko: "최고"
  en: "Highest"
chart.alt:
  ko: "{unit}에 따른 {metric} 그래프입니다. 수치는 아래 표에 있습니다."
  en: "{metric} against {unit}. The table below has the figures."
chart.count:
  ko: "실행 {total}회 중 {shown}회 표시"
  en: "Showing {shown} of {total} runs"
chart.none:
  ko: "그릴 실행이 없습니다."
  en: "Nothing to draw."
chart.no_methods:
  ko: "방법을 하나 이상 고르세요."
  en: "Tick at least one method."
chart.no_seeds:
  ko: "시드를 하나 이상 고르세요."
  en: "Tick at least one seed."
chart.no_pairing:
  ko: "고른 방법에는 고른 시드의 실행이 없습니다. 다른 시드를 고르세요."
  en: "The ticked methods have no run with the ticked seeds. Tick another seed."
chart.no_metric:
  ko: "{methods}에는 ‘{metric}’ 값이 없습니다. 지표를 바꿔 보세요."
  en: "There is no “{metric}” for {methods}. Choose another metric."
chart.no_unit:
  ko: "{methods}에서는 가로축의 ‘{unit}’ 값을 세지 않았습니다. 가로축을 바꿔 보세요."
  en: "“{unit}” was not counted for {methods}. Choose another horizontal axis."
chart.training:
  ko: "긴 실행은 이웃한 스텝끼리 평균을 냈습니다."
  en: "In a long run, neighbouring steps are averaged."
no_script:
  ko: "이 페이지에는 자바스크립트가 필요합니다. 보고서 페이지는 자바스크립트 없이 읽을 수 있습니다."
  en: "This page needs JavaScript. The report page does not."
about.countdown:
  ko: "주어진 수를 한 번씩만 쓰고 사칙연산으로 목표 수를 만드는 과제입니다."
  en: "Reach a target with + − × ÷, using each given number exactly once."
about.calculator:
  ko: "암산으로는 틀리는 계산을 계산기 도구를 불러서 푸는 과제입니다."
  en: "Answer arithmetic questions by calling a calculator instead of guessing."
task.countdown:
  ko: "카운트다운"
  en: "Countdown"
task.calculator:
  ko: "계산기"
  en: "Calculator"
task.lookup:
  ko: "찾아보기"
  en: "Lookup"
task.both-tools:
  ko: "계산기와 찾아보기"
  en: "Calculator and lookup"
task.addition:
  ko: "덧셈"
  en: "Addition"
task.pretraining:
  ko: "사전 학습"
  en: "Pre-training"
name.step:
  ko: "학습 스텝"
  en: "training steps"
name.responses:
  ko: "응답"
  en: "responses"
name.examples:
  ko: "예시"
  en: "examples"
name.updates:
  ko: "업데이트"
  en: "updates"
name.environment_steps:
  ko: "환경 스텝"
  en: "environment steps"
name.generated_tokens:
  ko: "생성한 토큰"
  en: "generated tokens"
name.processed_tokens:
  ko: "처리한 토큰"
  en: "processed tokens"
name.forward_passes:
  ko: "순전파"
  en: "forward passes"
