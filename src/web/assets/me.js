// Counts the bars down, and fetches the page again when something is due. The page works without this.
const opened = Date.now();
const clocks = [...document.querySelectorAll(".countdown[data-left]")];
let isEdited = false;
addEventListener("input", () => (isEdited = true));

function clockFace(seconds) {
  const pad = (number) => String(number).padStart(2, "0");
  return `${Math.floor(seconds / 3600)}:${pad(Math.floor(seconds / 60) % 60)}:${pad(seconds % 60)}`;
}

const ticking = setInterval(() => {
  for (const clock of clocks) {
    const left = Number(clock.dataset.left) - Math.floor((Date.now() - opened) / 1000);
    const bar = clock.querySelector("progress");
    bar.value = bar.max - left;
    if (left < 86400) clock.querySelector("time").textContent = clockFace(Math.max(left, 0));
    // An answer gets a few seconds to be read, and typing is never thrown away.
    if (left < 0 && Date.now() - opened > 5000 && !isEdited && !document.hidden) {
      clearInterval(ticking);
      const fresh = new URL(location);
      fresh.searchParams.delete("after");
      fresh.hash = "";
      location.replace(fresh);
    }
  }
}, 1000);
