// Reads her lines with the phone's own voice, for a host that has no speaker.

const ECHO_MS = 300;

export class Reader {
  static available = "speechSynthesis" in window;

  /** `onSpeaking` lets the host know, so that its microphone does not obey her own words. */
  constructor(onSpeaking) {
    Object.assign(this, { onSpeaking, on: false, last: null, queue: new Set() });
  }

  /** Browsers speak only after a touch, so switching on says something at once. */
  switch(on, question) {
    this.on = on;
    if (on) return this.say(question);
    this.queue.clear();
    speechSynthesis.cancel();
    this.onSpeaking(false);
  }

  /** Read what is new. After a long absence, the last speech is enough. */
  follow({ run, speeches }, continuous) {
    const from = this.last?.run === run ? this.last.number : 0;
    const fresh = speeches.filter(({ number }) => number > from);
    this.last = { run, number: fresh.length ? fresh[fresh.length - 1].number : from };
    if (!this.on) return;
    for (const { lines } of continuous ? fresh : fresh.slice(-1)) {
      for (const line of lines) this.say(line);
    }
  }

  say(text) {
    const utterance = new SpeechSynthesisUtterance(text);
    const language = (utterance.lang = document.documentElement.lang);
    // Some voices are a web service: prefer one that works offline.
    const local = (voice) => voice.localService && voice.lang.startsWith(language);
    const voices = speechSynthesis.getVoices().filter(local);
    utterance.voice = voices.find((voice) => voice.default) ?? voices[0] ?? null;
    utterance.onstart = () => this.onSpeaking(true);
    utterance.onend = utterance.onerror = () => {
      this.queue.delete(utterance);
      setTimeout(() => this.queue.size || this.onSpeaking(false), ECHO_MS);
    };
    this.queue.add(utterance); // also keeps it from the garbage collector, which would drop `end`
    speechSynthesis.speak(utterance);
  }
}
