// Small helps for reading a page.

/// <reference path="libraries.d.ts" />

/**
 * Return a new element. The site's other scripts use this too.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {object} properties
 * @returns {HTMLElementTagNameMap[Tag]}
 */
function made(tag, properties) {
  return Object.assign(document.createElement(tag), properties);
}

/** Open the folds around the place that an address names, and return the place. @param {string} hash */
function unfoldPlace(hash) {
  const place = document.getElementById(hash.slice(1));
  for (let fold = place?.closest("details"); fold; fold = fold.parentElement?.closest("details")) fold.open = true;
  return place;
}

/** Tell site.css whether a box is too wide for the page, and whether more lies to its right. @param {Element} box */
function markOverflow(box) {
  const hidden = box.scrollWidth - box.clientWidth;
  box.classList.toggle("too-wide", hidden > 2);
  box.classList.toggle("more-to-the-right", hidden - box.scrollLeft > 2);
}

function watchWideBoxes() {
  const sizes = new ResizeObserver((changes) => {
    requestAnimationFrame(() => {
      for (const { target } of changes) markOverflow(target);
    });
  });
  for (const box of document.querySelectorAll("article :is(.table-wrapper, div.math, .output.text_html, pre)")) {
    markOverflow(box);
    sizes.observe(box);
    box.addEventListener("scroll", () => markOverflow(box));
  }
}

/** On a phone the invitation below the front page's game is out of sight, so the closing words repeat it. */
function inviteWhenOver() {
  const game = document.querySelector('.halving-game[data-game="face"]');
  const link = game?.parentElement?.querySelector(".invitation a");
  if (!game || !link) return;
  const invite = () => {
    if (game.hasAttribute("data-over")) game.querySelector("[role=status]")?.append(" ", link.cloneNode(true));
  };
  new MutationObserver(invite).observe(game, { attributeFilter: ["data-over"] });
}

// The browser does the scrolling, once it has noted the reader's place for Back.
document.addEventListener("click", ({ target }) => {
  if (target instanceof HTMLAnchorElement && target.matches(".in-notebook")) unfoldPlace(target.hash);
});

document.addEventListener("DOMContentLoaded", inviteWhenOver);

// Formulas change the page's height as they are set. Back and Reload keep the reader's own place.
window.addEventListener("load", async () => {
  if (typeof MathJax !== "undefined") await MathJax.startup?.promise;
  watchWideBoxes();
  const [arrival] = performance.getEntriesByType("navigation");
  if (arrival?.toJSON().type === "navigate") unfoldPlace(location.hash)?.scrollIntoView();
});
