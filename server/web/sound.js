// The page's few sounds, and the button that turns them off.

import { find } from "./dom.js";
import { browser } from "./memory.js";

/** The notes of each sound, in hertz. */
const TUNES = { turn: [660], win: [523, 659, 784, 1047] };
/** In seconds. */
const NOTE = { apart: 0.09, lasts: 0.3 };

const toggle = find("#sound");
let isOn = browser.recall("ttt.sound") ?? true;
/** @type {AudioContext | undefined} */
let audio;

/** @param {keyof typeof TUNES} tune */
export function sound(tune) {
  if (!audio || !isOn) return;
  for (const [index, frequency] of TUNES[tune].entries()) {
    const start = audio.currentTime + index * NOTE.apart;
    const [tone, volume] = [new OscillatorNode(audio, { frequency }), new GainNode(audio)];
    volume.gain.setValueAtTime(0.15, start).exponentialRampToValueAtTime(0.001, start + NOTE.lasts);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + NOTE.lasts);
  }
}

toggle.setAttribute("aria-pressed", String(isOn));
toggle.onclick = () => {
  isOn = !isOn;
  toggle.setAttribute("aria-pressed", String(isOn));
  browser.remember("ttt.sound", isOn);
};
// A browser lets a page make sound only after a touch or a key.
for (const gesture of ["click", "keydown"]) {
  addEventListener(gesture, () => {
    audio ??= new AudioContext();
    audio.resume();
  });
}
