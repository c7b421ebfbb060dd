// The switch for reading aloud, which outlasts a reload, and the choice of voice.

import { byId, fill, remember, remembered } from "./dom.js";
import { chosenVoice, voices } from "./voices.js";

export function offerReading(reader, question) {
  if (!("speechSynthesis" in window)) return;
  const [box, choice, goOn] = ["aloud", "voice", "read-on"].map(byId);
  const apply = () => {
    goOn.hidden = true;
    remember("aloud", box.checked ? "on" : "");
    reader.switch(box.checked, question());
    list();
  };
  const list = () => {
    const { voiceURI: chosen } = chosenVoice() || {};
    const option = ({ name, lang, voiceURI }) =>
      new Option(`${name} (${lang})`, voiceURI, false, voiceURI === chosen);
    fill(choice, [chosen, voices().length], () => voices().map(option));
    choice.parentElement.hidden = !box.checked || choice.length < 2;
  };

  byId("reading").hidden = false;
  box.checked = Boolean(remembered("aloud"));
  box.addEventListener("change", apply);
  choice.addEventListener("change", () => {
    remember("voice", choice.value);
    apply();
  });
  speechSynthesis.onvoiceschanged = list;
  list();
  // A browser stays mute until it is touched. Any touch will do.
  goOn.hidden = !box.checked;
  if (box.checked) document.addEventListener("click", apply, { once: true });
}
