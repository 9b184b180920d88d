const form = document.getElementById("search");
const tables = ["items", "tests"].map((id) => [...document.querySelectorAll(`#${id} > tbody > tr`)]);
const ids = new Set(tables[0].map((row) => row.id.toLowerCase()));

// An ID matches whole, so that FSW-1 does not find FSW-10, and finds all that serves it.
function matches(row, term) {
  if (ids.has(term)) return row.dataset.ids.toLowerCase().split(" ").includes(term);
  return row.textContent.toLowerCase().includes(term);
}

function filter() {
  const terms = form.q.value.toLowerCase().split(/\s+/).filter(Boolean);
  const status = form.status.value;
  for (const row of tables.flat()) {
    const hasStatus = !status || row.dataset.statuses.split(",").includes(status);
    row.hidden = !(hasStatus && terms.every((term) => matches(row, term)));
  }
  const [items, tests] = tables.map((rows) => rows.filter((row) => !row.hidden).length);
  form.querySelector("output").value = `${items} items, ${tests} test functions`;
}

// A link opens the row that it leads to, even one that the search has hidden.
function reveal() {
  const row = document.querySelector("tr:target");
  if (!row) return;
  row.hidden = false;
  row.querySelector("details").open = true;
  row.scrollIntoView();
}

form.addEventListener("input", filter);
form.addEventListener("submit", (event) => event.preventDefault());
addEventListener("hashchange", reveal);
addEventListener("load", reveal);
const wanted = new URLSearchParams(location.search);
form.q.value = wanted.get("q") ?? "";
form.status.value = wanted.get("status") ?? "";
filter();
