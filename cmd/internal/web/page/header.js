// Sets the page's language and colours. It needs no server, so the page is readable while that is awaited.

import { byId } from "./dom.js";
import { language, translatePage } from "./language.js";
import { recall, remember } from "./storage.js";
import { languages } from "./texts.js";

translatePage();
byId("language").addEventListener("click", () => {
  const next = languages.find((code) => code !== language) ?? language;
  if (remember("language", next) && !new URLSearchParams(location.search).has("language")) {
    location.reload();
  } else {
    location.search = `language=${next}`; // the address keeps what the browser will not
  }
});

const { dataset } = document.documentElement;
dataset.theme = recall("theme") ?? "";
byId("theme").addEventListener("click", () => {
  const dark = dataset.theme ? dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  dataset.theme = dark ? "light" : "dark";
  remember("theme", dataset.theme);
});
