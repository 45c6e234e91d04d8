// Keeps a click made before the page's script has arrived, for main.ts to replay.
document.documentElement.className = "js";
window.earlyClicks = [];
addEventListener("click", (event) => window.earlyClicks?.push(event.target));
addEventListener("submit", (event) => window.earlyClicks && event.preventDefault());
