// Keeps a page's live part fresh, and carries out an operator's acts.
import { api, find, poll, tell } from "./shell.js";

const live = find("[data-live]");
const steady = (part) => part.innerHTML.replace(/data-left="\d+">[^<]*/g, "");
let drawn = live && steady(live), drawnAt = performance.now(), asked = 0, busy = false;

function countDown() {
  for (const clock of document.querySelectorAll("[data-left]")) {
    const left = Math.max(0, Math.round(clock.dataset.left - (performance.now() - drawnAt) / 1000));
    clock.textContent = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
  }
}

/** Focus stays on what had it. If that has gone it goes nowhere, so a key can never decide the wrong fire. */
async function refresh(mine = false) {
  if (!live || (busy && !mine)) return;
  const turn = ++asked;
  const response = await fetch(location.href, { signal: AbortSignal.timeout(15000) }).catch(() => null);
  const text = response?.ok ? await response.text() : "";
  const fresh = new DOMParser().parseFromString(text, "text/html").getElementById(live.id);
  if (!fresh || turn !== asked || (busy && !mine) || steady(fresh) === drawn) return;
  const focused = live.contains(document.activeElement) && document.activeElement;
  const incident = focused && focused.closest("[data-incident]")?.dataset.incident;
  [drawn, drawnAt] = [steady(fresh), performance.now()];
  live.replaceChildren(...fresh.childNodes);
  countDown();
  if (!mine && incident && !find(`[data-incident="${incident}"]`)) {
    tell(`${incident} is no longer here: it was decided by someone else, merged, or made way.`, { bad: true });
  } else if (focused) {
    document.getElementById(focused.id)?.focus();
  }
}

function answerTo(dialog) {
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((done) => dialog.addEventListener("close", () => done(dialog.returnValue), { once: true }));
}

async function reasonToReject(incident) {
  const dialog = find("#rejecting"), form = find("form", dialog);
  form.reset();
  find("h2 span", dialog).textContent = incident;
  return (await answerTo(dialog)) && [form.kind.value, form.note.value.trim()].filter(Boolean).join(": ");
}

const decisions = [];
async function decide({ incident, alerts }, verdict) {
  const reason = verdict === "reject" ? await reasonToReject(incident) : "";
  if (verdict === "reject" && !reason) return false;
  const send = (more) => api(`incidents/${incident}/decisions`, { verdict, reason, alerts: +alerts, ...more });
  const made = await send().catch(async (error) => {
    if (!error.overrules) throw error;
    find("#overruling p").textContent = error.message;
    return (await answerTo(find("#overruling"))) && send({ overrules: error.overrules });
  });
  if (!made) return false;
  decisions.push({ incident, decision: made.decision });
  tell(`${incident} is ${verdict}ed.`, { button: { text: "Undo", press: () => act("undo", {}) } });
  return true;
}

const ACTS = {
  confirm: (about) => decide(about, "confirm"),
  reject: (about) => decide(about, "reject"),
  imagery: ({ incident }) => api(`incidents/${incident}/imagery`, {}).then(() => tell("More imagery is asked for.")),
  "remove-place": ({ place }) => api(`places/${place}/removal`, {}).then(() => tell("The place is removed.")),
  mark: (place) => api("places", place).then(() => {
    find("#marking").reset();
    tell(`${place.name} is marked as a hot place.`);
  }),
  async undo(about) {
    const { incident, decision } = about.decision ? about : (decisions.pop() ?? {});
    if (!decision) return tell("You have decided nothing on this page. An incident's own page can undo more.");
    await api(`decisions/${decision}/undo`, {});
    tell(`The decision on ${incident} is undone.`);
    return incident;
  },
};

/** One at a time. Afterwards `acted` is announced on the document, with the act's result. */
export async function act(name, about) {
  if (busy) return;
  busy = true;
  const result = await ACTS[name](about).catch((error) => tell(error.message, { bad: true }));
  await refresh(true).finally(() => (busy = false));
  document.dispatchEvent(new CustomEvent("acted", { detail: { name, result } }));
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-act]");
  if (button?.dataset.act in ACTS) {
    act(button.dataset.act, { ...button.closest("[data-incident]")?.dataset, ...button.dataset });
  }
});

find("#rejecting")?.addEventListener("keydown", (event) => {
  const form = find("#rejecting form"), choice = event.target !== form.note && form.kind[event.key - 1];
  if (choice) {
    choice.checked = true;
    choice.focus();
  } else if (event.key === "Enter" && event.target.type === "radio") {
    event.preventDefault();
    form.requestSubmit(find(".primary", form));
  }
});

find("#marking")?.addEventListener("submit", (event) => {
  event.preventDefault();
  act("mark", { ...Object.fromEntries(new FormData(event.target)), simulated: event.target.simulated.checked });
});

countDown();
setInterval(countDown, 1000);
poll(refresh);
