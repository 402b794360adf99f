// A browser shows a link to a file on disk instead of saving it, and lets a page read no such file but a script.
// So from disk, a download is loaded as the script that downloads.py wrote beside it, which calls saveFile.

/** @param {string} name @param {string} base64 */
function saveFile(name, base64) {
  const bytes = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
  const href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
  made("a", { href, download: name }).click();
}

document.addEventListener("click", (event) => {
  const link = event.target;
  const isDownload = link instanceof HTMLAnchorElement && link.matches(":is(.notebook, .downloads) a[download]");
  if (isDownload && location.protocol === "file:") {
    event.preventDefault();
    document.head.append(made("script", { src: `${link.href}.js` }));
  }
});
