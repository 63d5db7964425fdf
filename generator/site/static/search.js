// Searches SECTIONS for the words that words.js reads in a query, and lists what it finds.
"use strict";

// 0 unless the section has every word. A heading or a definition counts for most.
function score(section, words) {
  let total = 0;
  for (const word of words) {
    const count = (text) => (text.match(new RegExp(word, "gi")) ?? []).length;
    const [inTitle, inText] = [count(section.title), count(section.text)];
    if (!inTitle && !inText) return 0;
    total += (inTitle ? 4 : 0) + (count(section.page) ? 1 : 0) + Math.log1p(inText);
  }
  const phrase = words.join(GAP);
  if (section.terms.some((term) => new RegExp(`^${phrase}$`, "i").test(term))) total += 6;
  return new RegExp(phrase, "i").test(`${section.title} ${section.text}`) ? total + 1 : total;
}

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children); // strings become text, never markup
  return made;
}

function excerpt(text, words) {
  const any = new RegExp(`(${words.join("|")})`, "i");
  const phrase = text.search(new RegExp(words.join(GAP), "i"));
  const found = Math.max(phrase < 0 ? text.search(any) : phrase, 0);
  const start = found < 50 ? 0 : text.lastIndexOf(" ", found - 40) + 1;
  const shown = (start ? "… " : "") + text.slice(start, found + 130);
  const parts = shown.split(any).map((part, i) => (i % 2 ? element("mark", {}, part) : part));
  return element("p", {}, ...parts, found + 130 < text.length ? " …" : "");
}

function hit(section, words) {
  // Sphinx highlights only exact words, so it is given them as this section spells them.
  const spelt = new Set(`${section.title} ${section.text}`.toLowerCase().match(new RegExp(words.join("|"), "g")));
  const href = section.address.replace("#", `?highlight=${encodeURIComponent([...spelt].join(" "))}#`);
  const page = element("span", { className: "aside" }, section.page);
  return element("li", {}, page, element("a", { href }, section.title), excerpt(section.text, words));
}

function search(query) {
  const words = patternsOf(query);
  const scored = words.length ? SECTIONS.map((section) => [score(section, words), section]) : [];
  const found = scored.filter(([points]) => points).sort(([a], [b]) => b - a);
  const status = document.getElementById("search-status");
  const message = found.length ? status.dataset.found : status.dataset.none;
  status.textContent = query.trim() ? message.replace("#", found.length) : "";
  const hits = found.map(([, section]) => hit(section, words));
  document.getElementById("search-hits").replaceChildren(...hits);
}

const box = document.querySelector("form.search input");
box.value = new URLSearchParams(location.search).get("q") ?? "";
box.addEventListener("input", () => {
  history.replaceState(null, "", `?q=${encodeURIComponent(box.value)}`);
  search(box.value);
});
search(box.value);
