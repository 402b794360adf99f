// A tap on a figure opens it large enough to read, over the page, at its top left, where the labels are.
// A browser too old for dialogs follows the figure's link to its SVG instead.

/** @param {Element} link */
function enlargeFigure(link) {
  const picture = Object.assign(document.createElement("div"), { className: "picture", tabIndex: 0 });
  picture.append(...[...link.children].map((image) => image.cloneNode()));
  const close = Object.assign(document.createElement("button"), { textContent: "Close" });
  const viewer = Object.assign(document.createElement("dialog"), { className: "viewer", ariaLabel: "The figure" });
  viewer.append(picture, close);
  viewer.addEventListener("click", () => viewer.close());
  viewer.addEventListener("close", () => viewer.remove());
  document.body.appendChild(viewer).showModal();
  const ways = [];
  if (picture.scrollWidth > picture.clientWidth) ways.push("sideways →");
  if (picture.scrollHeight > picture.clientHeight) ways.push("down ↓");
  const hint = `${matchMedia("(pointer: coarse)").matches ? "Swipe" : "Scroll"} for the rest: ${ways.join(" and ")}`;
  if (ways.length > 0) close.before(Object.assign(document.createElement("p"), { textContent: hint }));
}

document.addEventListener("click", (event) => {
  const link = event.target instanceof Element && event.target.closest("a.enlarge");
  if (link && "HTMLDialogElement" in window && !(event.ctrlKey || event.metaKey || event.shiftKey)) {
    event.preventDefault();
    enlargeFigure(link);
  }
});
