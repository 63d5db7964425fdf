// Reads a query as patterns, one for each word, that match however the course spells it.
"use strict";

const PARTICLES =
  "에서|에게|한테|으로|로서|로써|이란|이라는|라는|이라고|라고|이랑|하고|이나|입니다|인가요|이에요|예요|" +
  "부터|까지|보다|처럼|마다|조차|[은는이가을를의에와과도만로란랑나들]";
const ENDS_IN_PARTICLE = new RegExp(`(?:${PARTICLES})$`);
const ONLY_PARTICLES = new RegExp(`^(?:${PARTICLES}){1,3}$`);
const GAP = "[\\s_.,:/@'’()–-]{0,2}"; // between the parts of grpo_loss, clip-higher or KL 페널티
const PART = /[가-힣]+|(?:(?![가-힣])[\p{L}\p{N}]|(?<=\d)\.(?=\d))+/gu;

// Each line is one word, in the ways that people write it.
const SPELLINGS = [
  "그래디언트 그레이디언트 그라디언트 그레디언트 그래디엔트", "어드밴티지 어드벤티지 어드밴테이지 어드벤테이지",
  "페널티 패널티", "타깃 타겟 타게트", "에포크 에폭 에포치", "레이블 라벨", "기댓값 기대값", "최댓값 최대값",
  "최솟값 최소값", "엡실론 입실론 앱실론", "밴딧 밴디트", "몬테카를로 몬테칼로", "마르코프 마코프 마르코브",
  "벨만 벨먼", "알고리즘 알고리듬", "데이터 데이타", "러닝 런닝", "보상 리워드", "정책 폴리시", "미세조정 파인튜닝",
  "문맥 컨텍스트 콘텍스트", "옵티마이저 옵티마이져", "토크나이저 토크나이져", "스텝 스탭", "마스크 마스킹",
  "파이썬 파이선", "디렉터리 디렉토리", "메시지 메세지", "그리디 탐욕", "할인율 할인률", "학습률 학습율",
  "colour color", "behaviour behavior", "neighbour neighbor", "favour favor", "centre center",
  "centred centered", "labelled labeled", "labeller labeler", "labelling labeling", "modelling modeling",
  "judgement judgment", "grey gray", "catalogue catalog", "licence license", "practise practice",
].map((line) => line.split(" "));

const TEXTS = SECTIONS.map((section) => `${section.title} ${section.text}`);

function occurs(pattern) {
  const expression = new RegExp(pattern, "i");
  return TEXTS.some((text) => expression.test(text));
}

// A part has only letters, digits and decimal points. Compounds are written with and without a
// break: 보상모델 and 보상 모델, pretraining and pre-training.
function letters(part) {
  const between = /^[가-힣]{3,}$/.test(part) ? " ?" : /^[a-z]{6,}$/.test(part) ? "[ -]?" : "";
  const each = [...part].map((letter, place) => {
    const eitherWay = /^[a-z]{3,}[iy]$/.test(part.slice(0, place)) && /^[sz](e|ing|a|$)/.test(part.slice(place));
    return eitherWay ? "[sz]" : letter.replace(".", "\\."); // optimiser and optimizer
  });
  return each.join(between);
}

function spellings(part) {
  let all = [part];
  for (const line of SPELLINGS) {
    const written = line.filter((one) => part.includes(one)).sort((a, b) => b.length - a.length)[0];
    if (written) all = all.flatMap((word) => line.map((one) => word.replace(written, one))).slice(0, 32);
  }
  return `(?:${all.map(letters).join("|")})`;
}

function pattern(parts) {
  // A Latin word matches from its start, or PPO would be found in "suppose".
  return (/^[a-z]/.test(parts[0]) ? "(?<![a-z])" : "") + parts.map(spellings).join(GAP);
}

// Without its particles, or its plural's s.
function stem(word) {
  const bare = word.replace(ENDS_IN_PARTICLE, "").replace(/(?<=[a-z]{2}[^su])s$/, "");
  if (!bare || bare === word) return word;
  const isTerm = SECTIONS.some((section) => section.terms.includes(word));
  // One syllable left over is more often half of a word, as in 평가 and 온도.
  return (bare.length > 1 && !isTerm) || !occurs(pattern([word])) ? stem(bare) : word;
}

// ㅐ and ㅔ sound alike, so a word that is nowhere may be found with either one: 셈플 for 샘플.
function withEitherVowel(word) {
  return word.replace(/[가-힣]/g, (syllable) => {
    const vowel = Math.floor((syllable.charCodeAt(0) - 0xac00) / 28) % 21;
    const step = { 1: 4, 5: -4 }[vowel];
    return step ? `[${syllable}${String.fromCharCode(syllable.charCodeAt(0) + 28 * step)}]` : syllable;
  });
}

function patternsOf(query) {
  const typed = query.normalize("NFKC").toLowerCase().slice(0, 200);
  const plain = typed.replace(/(?<=\w)\([\w\s,=*.]*\)|(?<=\w)['’]s\b/g, ""); // f(a, b) and model's
  const words = plain.split(/\s+/).flatMap((chunk, place) => {
    // As in PPO랑 and PPO 는. On its own, a longer one may well be a word, as 의도 is.
    const isParticle = (part, index) => (index || (place && part.length === 1)) && ONLY_PARTICLES.test(part);
    const parts = (chunk.match(PART) ?? []).filter((part, index) => !isParticle(part, index));
    const whole = pattern([...parts.slice(0, -1), ...parts.slice(-1).map(stem)]);
    return parts.length > 1 && occurs(whole) ? [whole] : parts.map((part) => pattern([stem(part)]));
  });
  return words.map((word) => (occurs(word) ? word : withEitherVowel(word)));
}
