// An animation is a folder of frames: 0.png, 1.png and so on. It plays while it is in sight, until the reader pauses
// it. For a reader who asks for reduced motion, it waits to be started.

const FRAME_FILE = /\d+\.png$/; // the end of an address such as figures/faces_going_down/12.png

/** @param {HTMLElement} figure @param {HTMLButtonElement} button */
function animate(figure, button) {
  /** @type {number[]} */
  const durations = JSON.parse(figure.dataset.durations ?? "[]");
  let isWanted = !matchMedia("(prefers-reduced-motion: reduce)").matches;
  let isInSight = false;
  let frame = 0;
  let timer = 0;

  function showFrame() {
    for (const image of figure.querySelectorAll("img")) image.src = image.src.replace(FRAME_FILE, `${frame}.png`);
    timer = setTimeout(showNextWhenLoaded, durations[frame]);
  }

  /** On a slow line a frame is worth waiting for, or else none would ever arrive. */
  function showNextWhenLoaded() {
    const isLoading = [...figure.querySelectorAll("img")].some((image) => image.offsetParent && !image.complete);
    if (isLoading) {
      timer = setTimeout(showNextWhenLoaded, 50);
      return;
    }
    frame = (frame + 1) % durations.length;
    showFrame();
  }

  function update() {
    clearTimeout(timer);
    button.textContent = isWanted ? "Pause" : "Play";
    if (isWanted && isInSight) showFrame();
  }

  button.hidden = false;
  button.addEventListener("click", () => {
    isWanted = !isWanted;
    update();
  });
  new IntersectionObserver((changes) => {
    isInSight = changes[changes.length - 1].isIntersecting;
    update();
  }).observe(figure);
}

document.addEventListener("DOMContentLoaded", () => {
  for (const figure of document.querySelectorAll("figure.animation")) {
    const button = figure.querySelector("button");
    if (figure instanceof HTMLElement && button) animate(figure, button);
  }
});
