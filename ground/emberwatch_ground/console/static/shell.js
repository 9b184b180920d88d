// What every page has: the API, notices, alarms and copying. Text only ever enters a page as text.
export const POLL_MS = 2000;
export const find = (selector, within = document) => within.querySelector(selector);

export function element(tag, className = "", text = "") {
  return Object.assign(document.createElement(tag), { className, textContent: text });
}

/** A GET, or with a body a POST. A refusal is thrown as an Error that has the answer's fields. */
export async function api(path, body) {
  const headers = { "Content-Type": "application/json", "X-CSRF-Token": find("[name=csrf-token]").content };
  const post = body && { method: "POST", headers, body: JSON.stringify(body) };
  let response, answer;
  try {
    response = await fetch(`/api/${path}`, { ...post, signal: AbortSignal.timeout(15000) });
    answer = await response.json();
  } catch {
    throw new Error("The station does not answer.");
  }
  if (response.status === 401) throw new Error("You are signed out. Load the page again to sign in.");
  if (!response.ok) throw Object.assign(new Error(answer.detail), answer);
  return answer;
}

let fading;
/** Bad news stays until the next notice, or a click. */
export function tell(text, { bad = false, button } = {}) {
  const line = element("p", bad ? "alarm" : "", text);
  if (button) line.append(Object.assign(element("button", "", button.text), { onclick: button.press }));
  line.addEventListener("click", () => line.remove());
  find("#notice").replaceChildren(line);
  clearTimeout(fading);
  if (!bad) fading = setTimeout(() => line.remove(), 15000);
}

/** Runs now, and again each time that the last run is POLL_MS old. */
export async function poll(work) {
  try {
    await work();
  } finally {
    setTimeout(poll, POLL_MS, work);
  }
}

let shown = "";
const title = document.title;
poll(async () => {
  const stale = (error) => ({ alarms: [`${error.message} This page is out of date.`] });
  const { alarms, held } = await api("status").catch(stale);
  Object.assign(find("#held"), { hidden: !held, textContent: held });
  document.title = (alarms.length ? "⚠ " : "") + (held ? `(${held}) ` : "") + title;
  if (shown !== (shown = alarms.join())) {
    find("#alarms").replaceChildren(...alarms.map((alarm) => element("p", "alarm", alarm)));
  }
});

document.addEventListener("click", async ({ target }) => {
  if (target.matches("[data-act=sign-out]")) {
    await api("logout", {}).then(() => location.assign("/login"), (error) => tell(error.message, { bad: true }));
  } else if (target.matches("[data-copy]")) {
    const text = target.dataset.copy || location.href;
    // Browsers offer the clipboard only on loopback or over TLS.
    if (!navigator.clipboard) prompt("Copy this", text);
    else navigator.clipboard.writeText(text).then(() => tell(`Copied ${text}`), () => prompt("Copy this", text));
  }
});
