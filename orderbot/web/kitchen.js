// What the kitchen's screen must do without the server: notice that it has gone quiet, and remember what has rung.
// Each poll that reaches the database redraws `.pulse`, with a new beat and a word for each thing that should ring.
const SILENT_MS = 10_000;
const PROBE_MS = 5_000;
const PROBES_BEFORE_RELOAD = 3;

const audio = new AudioContext();
const heard = new Set();
const lost = notice("lost", "No connection. New orders are NOT showing here. Trying again…");
const muted = notice("muted", "The sound is off. Tap anywhere to turn it on.");
let beat, volume;
let beatAt = Date.now();
let answeredProbes = 0;

function notice(kind, textContent) {
  const element = Object.assign(document.createElement("div"), { className: `notice ${kind}`, role: "alert" });
  return document.body.appendChild(Object.assign(element, { textContent, hidden: true }));
}

function ring() {
  volume?.disconnect(); // chimes that waited for the sound to be allowed would all play at once
  volume = new GainNode(audio, { gain: 0.4 });
  volume.connect(audio.destination);
  audio.resume();
  [880, 1175, 1568].forEach((frequency, step) => {
    const tone = new OscillatorNode(audio, { frequency });
    const start = audio.currentTime + step * 0.22;
    tone.connect(volume);
    tone.start(start);
    tone.stop(start + 0.2);
  });
}

function check() {
  const pulse = document.querySelector(".pulse")?.dataset;
  const isKitchen = location.pathname.endsWith("/kitchen");
  if (!isKitchen || (pulse && pulse.beat !== beat)) [beat, beatAt, answeredProbes] = [pulse?.beat, Date.now(), 0];
  const fresh = pulse?.alarms.split(" ").filter((alarm) => alarm && !heard.has(alarm)) ?? [];
  fresh.forEach((alarm) => heard.add(alarm));
  if (fresh.length) ring();
  lost.hidden = Date.now() - beatAt < SILENT_MS;
  muted.hidden = !isKitchen || audio.state === "running";
}

// A socket that died without closing would keep the page waiting for many minutes after the server is back.
async function probe() {
  if (lost.hidden) return;
  const answer = await fetch("/healthz", { signal: AbortSignal.timeout(PROBE_MS) }).catch(() => null);
  answeredProbes = answer?.ok ? answeredProbes + 1 : 0;
  if (answeredProbes >= PROBES_BEFORE_RELOAD) location.reload();
}

new MutationObserver(check).observe(document.body, { childList: true, subtree: true }); // a hidden tab's timers are slow
setInterval(check, 500);
setInterval(probe, PROBE_MS);
addEventListener("click", ({ target }) => (target.closest(".st-key-test-sound button") ? ring() : audio.resume()));
