// A tap on a figure opens it over the page, whole. From there, a tap on any part zooms in on that part.
// The open figure is a step in the browser's history, so that Back closes it.
// A browser too old for dialogs follows the figure's link to its SVG instead.

const READABLE_WIDTH = 800; // pixels, at which the smallest lettering (7 pt in 450) is 12 pixels high
const ZOOM_STEP = 1.5;
const MOST_ZOOM = 8;

/** A figure in a box that scrolls. At a zoom of 1, it is as large as fits in the box. */
class ZoomBox {
  /** @param {HTMLImageElement} original */
  constructor(original) {
    this.image = made("img", { src: original.src, alt: original.alt });
    this.shape = Number(original.getAttribute("width")) / Number(original.getAttribute("height"));
    this.image.style.aspectRatio = String(this.shape);
    this.box = made("div", { className: "picture", tabIndex: 0 });
    this.box.append(this.image);
    this.zoom = 1;
  }

  get wholeWidth() {
    return Math.floor(Math.min(this.box.offsetWidth, (this.box.offsetHeight - 1) * this.shape));
  }

  get middle() {
    return { x: this.box.offsetWidth / 2, y: this.box.offsetHeight / 2 };
  }

  /** Change the zoom, and keep the part of the figure that is at a point of the screen there. @param {number} zoom */
  zoomTo(zoom, point = this.middle) {
    const before = this.image.getBoundingClientRect();
    this.zoom = Math.min(Math.max(zoom, 1), MOST_ZOOM);
    this.image.style.width = `${this.wholeWidth * this.zoom}px`;
    this.box.classList.toggle("zoomed", this.zoom > 1);

    const after = this.image.getBoundingClientRect();
    const growth = after.width / before.width;
    this.box.scrollLeft += after.left + (point.x - before.left) * growth - point.x;
    this.box.scrollTop += after.top + (point.y - before.top) * growth - point.y;
  }

  /** Zoom in on a point, far enough to read, or else back out to the whole. @param {{x: number, y: number}} point */
  toggle(point) {
    const readable = Math.max(2, READABLE_WIDTH / this.wholeWidth);
    this.zoomTo(this.zoom > 1 ? 1 : readable, point);
  }
}

/** Open a figure over the page. @param {Element} figure */
function enlarge(figure) {
  const shown = [...figure.querySelectorAll("img")].find((image) => image.offsetParent);
  if (!shown) return;
  const picture = new ZoomBox(shown);
  const viewer = made("dialog", { className: "viewer" });
  viewer.setAttribute("aria-label", "The figure, enlarged");

  const zoomOut = made("button", { className: "zoom", textContent: "Zoom out" });
  const zoomIn = made("button", { className: "zoom", textContent: "Zoom in" });
  const close = made("button", { textContent: "Close" });
  const buttons = made("div", { className: "buttons" });
  buttons.append(zoomOut, zoomIn, close);
  viewer.append(picture.box, buttons);

  zoomOut.addEventListener("click", () => picture.zoomTo(picture.zoom / ZOOM_STEP));
  zoomIn.addEventListener("click", () => picture.zoomTo(picture.zoom * ZOOM_STEP));
  close.addEventListener("click", () => viewer.close());
  picture.box.addEventListener("click", (event) => picture.toggle(event));
  viewer.addEventListener("keydown", ({ key, ctrlKey, metaKey }) => {
    if (ctrlKey || metaKey) return; // the browser's own zoom
    if (key === "+" || key === "=") zoomIn.click();
    if (key === "-") zoomOut.click();
  });
  const refit = () => picture.zoomTo(picture.zoom);
  window.addEventListener("resize", refit);
  viewer.addEventListener("close", () => {
    window.removeEventListener("resize", refit);
    viewer.remove();
    if (history.state?.enlarged) history.back();
  });

  document.body.appendChild(viewer).showModal();
  refit();
}

/** Open or close the viewer, as the present step of the history has it. */
function followHistory() {
  const viewer = document.querySelector("dialog.viewer");
  const figure = document.getElementById(history.state?.enlarged ?? "");
  if (figure && !viewer) enlarge(figure);
  if (!figure && viewer instanceof HTMLDialogElement) viewer.close();
}

/** @type {MouseEvent | undefined} */
let lastTap;

/** Take a double tap as one, or its second half would undo the first. @param {MouseEvent} event */
function dropSecondTap(event) {
  const isOnFigure = event.target instanceof Element && event.target.closest("a.enlarge, .viewer");
  const isByKeyboard = event.detail === 0;
  if (isByKeyboard) return;

  const isSoon = lastTap && event.timeStamp - lastTap.timeStamp < 500;
  const isNear = lastTap && Math.hypot(event.x - lastTap.x, event.y - lastTap.y) < 40;
  if (isSoon && isNear) {
    event.preventDefault();
    event.stopPropagation();
    return;
  }
  const mayBeRepeated = event.target instanceof Element && event.target.matches(".viewer .zoom");
  lastTap = isOnFigure && !mayBeRepeated ? event : undefined;
}

if ("HTMLDialogElement" in window) {
  document.addEventListener("click", dropSecondTap, { capture: true });
  document.addEventListener("click", (event) => {
    const link = event.target instanceof Element && event.target.closest("a.enlarge");
    const isForNewTab = event.ctrlKey || event.metaKey || event.shiftKey;
    if (!link || isForNewTab) return;
    event.preventDefault();
    history.pushState({ enlarged: link.parentElement?.id }, "");
    followHistory();
  });
  window.addEventListener("popstate", followHistory);
  document.addEventListener("DOMContentLoaded", followHistory);
}
