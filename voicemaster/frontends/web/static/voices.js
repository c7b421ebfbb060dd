// Which of the phone's voices is hers.

import { remembered } from "./dom.js";

// Apple's toy and robot voices, which come first in its list.
const TOYS = /com\.apple\.(speech\.synthesis\.voice|eloquence)\./;
const WOMEN = /female|Samantha|Ava|Karen|Moira|Serena|Zira|Hazel|Am[eé]lie|Audrey|Aur[eé]lie|Marie|Hortense/i;

/** Those that speak the page's language, best first. */
export function voices() {
  const all = speechSynthesis.getVoices();
  // Safari marks every voice as the default.
  const marked = all.filter((voice) => voice.default);
  const merits = (voice) => [
    voice.localService, // the others are a web service
    marked.length === 1 && voice.default,
    !TOYS.test(voice.voiceURI),
    WOMEN.test(voice.name),
    navigator.languages.includes(voice.lang.replace("_", "-")),
  ];
  const score = (voice) => merits(voice).reduce((sum, merit) => 2 * sum + Boolean(merit), 0);
  return all
    .filter((voice) => voice.lang.startsWith(document.documentElement.lang))
    .sort((one, other) => score(other) - score(one));
}

/** Safari may ignore an utterance's language, so a voice is always named. */
export function chosenVoice() {
  const best = voices();
  return best.find((voice) => voice.voiceURI === remembered("voice")) || best[0];
}
