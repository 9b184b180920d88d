"""Writes a small Doorstop project: a hazard, a safety requirement, and two that serve it."""

CONFIG = """settings:
  prefix: {prefix}
  sep: '-'
{parent}attributes:
  reviewed: [kind, planned, judged, rationale, position_m]
"""


def write_item(folder, name, links=(), text="It shall hold.", **fields):
    lines = [f"{key}: {value}" for key, value in ({"header": f"About {name}"} | fields).items()]
    lines += ["text: |", f"  {text}", "links:" if links else "links: []", *(f"- {link}" for link in links)]
    path = folder / name.partition("-")[0].lower() / f"{name}.yml"
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("\n".join([*lines, ""]), "utf-8")
    return path


def write_documents(folder):
    write_item(folder, "HAZ-1", kind="hazard")
    write_item(folder, "ER-1", ["HAZ-1"], "Within {position_m} m.", kind="safety", position_m=200)
    write_item(folder, "SW-1", ["ER-1"])
    write_item(folder, "SW-2", ["ER-1"])
    for prefix, parent in (("HAZ", ""), ("ER", "  parent: HAZ\n"), ("SW", "  parent: ER\n")):
        (folder / prefix.lower() / ".doorstop.yml").write_text(CONFIG.format(prefix=prefix, parent=parent))
    return folder


def edit(path, old, new):
    text = path.read_bytes().decode()
    assert old in text
    path.write_bytes(text.replace(old, new, 1).encode())


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}
