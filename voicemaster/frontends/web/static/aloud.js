// Reads her lines with the phone's own voice, for a host that has no speaker.

import { chosenVoice } from "./voices.js";

const ECHO_MS = 300;

export class Reader {
  /** `onSpeaking` lets the host know, so that its microphone does not obey her own words. */
  constructor(onSpeaking) {
    Object.assign(this, { onSpeaking, on: false, last: {}, queue: new Map() });
  }

  /** Browsers speak only after a touch, so switching on says something at once. */
  switch(on, question) {
    this.on = on;
    this.hush();
    if (on) this.say(question, false);
    else this.onSpeaking(false);
  }

  /** Read what is new. After an absence, the last speech is enough. */
  follow({ run, ticket, speeches }, continuous) {
    const from = this.last.run === run ? this.last.number : 0;
    const fresh = speeches.filter(({ number }) => number > from);
    const answered = this.last.ticket !== ticket;
    this.last = { run, ticket, number: fresh.length ? fresh[fresh.length - 1].number : from };
    if (!this.on) return;
    // An answer cuts her short, as it does on the speaker, but a handoff is still owed.
    if (answered) for (const text of this.hush()) this.say(text, true);
    for (const { lines } of continuous ? fresh : fresh.slice(-1)) {
      for (const { text, essential } of lines) this.say(text, essential);
    }
  }

  /** Returns the essential lines that were not finished. */
  hush() {
    const owed = [...this.queue].filter(([, essential]) => essential).map(([{ text }]) => text);
    if (this.queue.size) speechSynthesis.cancel();
    this.queue.clear();
    return owed;
  }

  say(text, essential) {
    const utterance = new SpeechSynthesisUtterance(text);
    utterance.lang = document.documentElement.lang;
    utterance.voice = chosenVoice() || null;
    utterance.onstart = () => this.onSpeaking(true);
    utterance.onend = utterance.onerror = () => {
      this.queue.delete(utterance);
      setTimeout(() => this.queue.size || this.onSpeaking(false), ECHO_MS);
    };
    this.queue.set(utterance, essential); // a collected utterance would never send `end`
    speechSynthesis.speak(utterance);
  }
}
