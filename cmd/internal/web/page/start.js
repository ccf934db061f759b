// Says so if a script or the style sheet fails to load. It imports nothing, and "morris site" writes it into index.html.

addEventListener("error", ({ target }) => {
  if (!(target instanceof HTMLScriptElement || (target instanceof HTMLLinkElement && target.rel === "stylesheet"))) {
    return;
  }
  // The browser may have kept an index.html whose files have since been replaced, and a reload asks for it anew.
  const [visit] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  if (visit?.type === "navigate") {
    location.reload();
  }
  document.documentElement.classList.add("broken");
}, true);

addEventListener("click", ({ target }) => target instanceof Element && target.id === "reload" && location.reload());
