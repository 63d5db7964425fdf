// The reader's choice of path, the folds of deep dives, and what a narrow screen needs.
"use strict";

const deepDives = () => document.querySelectorAll("section.deep-dive:has(> .section-label)");

function fold(section, folded) {
  const words = document.querySelector(".path-switch").dataset;
  const button = section.querySelector(":scope > .section-label button");
  section.classList.toggle("folded", folded);
  button.textContent = folded ? words.unfold : words.fold;
  button.setAttribute("aria-expanded", !folded);
}

function choosePath(path) {
  document.documentElement.dataset.path = path;
  for (const button of document.querySelectorAll("[data-choose]")) {
    button.setAttribute("aria-pressed", button.dataset.choose === path);
  }
  for (const section of deepDives()) fold(section, path === "fast");
  try {
    localStorage.setItem("course-path", path);
  } catch {} // storage is refused in some private windows; the choice then lasts for this page
}

function chosenPath() {
  try {
    return localStorage.getItem("course-path") === "fast" ? "fast" : "full";
  } catch {
    return "full";
  }
}

function linkedSection() {
  return document.getElementById(decodeURIComponent(location.hash.slice(1)));
}

// A link into a deep dive opens it, on either path.
function openLinkedSection() {
  const section = linkedSection();
  const around = section?.closest(".folded");
  if (!around) return;
  fold(around, false);
  section.scrollIntoView();
}

function markDeepDives() {
  for (const section of deepDives()) {
    const entry = document.querySelector(`.toc-tree a[href="#${CSS.escape(section.id)}"]`);
    const label = section.querySelector(":scope > .section-label");
    entry?.setAttribute("data-label", label.querySelector("b").textContent);
    const button = document.createElement("button");
    button.addEventListener("click", () => fold(section, !section.classList.contains("folded")));
    label.append(button);
  }
}

// The theme's drawers close only when another page loads.
function followWithinPage(event) {
  const link = event.target.closest("a");
  if (!link) return;
  for (const drawer of document.querySelectorAll(".sidebar-toggle")) drawer.checked = false;
  if (link.href === location.href) openLinkedSection(); // no hashchange will come
}

// Sphinx highlights the words of a search. Show the first in the section that was found.
function showSearchHit() {
  const hits = [...(linkedSection()?.querySelectorAll(".highlighted") ?? [])];
  const hit = hits.find((one) => !one.closest("details")) ?? hits.find((one) => !one.closest("pre"));
  if (!hit) return;
  hit.closest("details")?.setAttribute("open", "");
  if (hit.getBoundingClientRect().bottom > innerHeight) {
    hit.scrollIntoView({ block: "center" });
  }
}

document.addEventListener("DOMContentLoaded", () => {
  markDeepDives();
  choosePath(chosenPath());
  openLinkedSection();
  for (const button of document.querySelectorAll("[data-choose]")) {
    button.addEventListener("click", () => choosePath(button.dataset.choose));
  }
  for (const drawer of document.querySelectorAll(".toc-drawer, .sidebar-drawer")) {
    drawer.addEventListener("click", followWithinPage);
  }
  document.getElementById("download")?.addEventListener("click", () => {
    document.getElementById("how-to-run").classList.add("wanted");
  });
  const more = document.querySelector(".page-tools").dataset.more;
  document.body.style.setProperty("--more", JSON.stringify(more));
});
addEventListener("hashchange", openLinkedSection);
addEventListener("load", () => setTimeout(showSearchHit, 100));
