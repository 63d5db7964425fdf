// A language switch that keeps the reader's place.
// Both languages have the same sections and cells in the same order. So a place is the number of
// one of those, and a share of the way to the next: ?at=12.4. A glossary's row has its own anchor.
"use strict";

const READING_LINE = 100; // pixels from the window's top: just under a heading that was linked to

const topOf = (element) => element.getBoundingClientRect().top;
const isShown = (element) => element.getClientRects().length > 0;
const landmarks = () => [...document.querySelectorAll("article :is(section, .place, .cell, .cell_output)")];

// From the top of the landmark with this number to that of the next one.
function stretch(number) {
  const [own, ...later] = landmarks().slice(number);
  const next = later.find(isShown);
  const end = next ? topOf(next) : document.querySelector("article").getBoundingClientRect().bottom;
  return [topOf(own), Math.max(end - topOf(own), 1)];
}

function termBeingRead() {
  const inView = (row) => topOf(row) >= 0 && topOf(row) < innerHeight;
  const rows = [...document.querySelectorAll("tr.term")];
  const crosses = (row) => topOf(row) <= READING_LINE && row.getBoundingClientRect().bottom > READING_LINE;
  return rows.find((row) => row.matches(":target") && inView(row)) ?? rows.find(crosses);
}

function pointAtThisPlace(link) {
  const query = new URLSearchParams(location.search);
  const number = landmarks().findLastIndex((mark) => isShown(mark) && topOf(mark) <= READING_LINE);
  const term = termBeingRead();
  link.hash = term?.id ?? "";
  if (!term && number >= 0 && scrollY > 0) {
    const [top, height] = stretch(number);
    query.set("at", (number + Math.min((READING_LINE - top) / height, 0.999)).toFixed(3));
    link.hash = landmarks()[number].closest("section")?.id ?? ""; // which unfolds a deep dive
  }
  link.search = query;
}

function goToGivenPlace() {
  const address = new URL(location);
  const place = Number.parseFloat(address.searchParams.get("at"));
  if (!landmarks()[Math.floor(place)]) return;
  const [top, height] = stretch(Math.floor(place));
  address.searchParams.delete("at"); // Back and reload then return to where the reader went on to
  if (!linkedSection()) address.hash = "";
  history.replaceState(null, "", address);
  scrollBy(0, top + (place % 1) * height - READING_LINE);
}

addEventListener("DOMContentLoaded", () => {
  const link = document.getElementById("language-switch");
  for (const event of ["click", "auxclick", "contextmenu"]) {
    link.addEventListener(event, () => pointAtThisPlace(link));
  }
});
addEventListener("load", () => document.fonts.ready.then(goToGivenPlace));
