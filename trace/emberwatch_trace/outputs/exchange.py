"""The matrix as ReqIF 1.2, for requirements tools. Identifiers are stable, so a second import updates."""

import json
from collections.abc import Iterable, Mapping
from datetime import datetime
from hashlib import sha256
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from ..evidence.results import printable
from ..matrix import CaseRow, ItemRow, Matrix, graded

_NAMESPACE = "http://www.omg.org/spec/ReqIF/20110401/reqif.xsd"
_ATTRIBUTES = {
    "Requirement": (
        *("ReqIF.ForeignID", "ReqIF.Name", "ReqIF.Text", "Kind", "Rationale", "Source", "Fields"),
        *("Status", "Verdict", "Grade", "Summary"),
    ),
    "Test": ("ReqIF.ForeignID", "ReqIF.Name", "Outcome", "Detail"),
}
_RELATIONS = ("Serves", "Verifies")


def matrix_reqif(matrix: Matrix, written: datetime) -> bytes:
    root = Element("REQ-IF", xmlns=_NAMESPACE)
    _header(root, written)
    content = SubElement(SubElement(root, "CORE-CONTENT"), "REQ-IF-CONTENT")
    _types(content)
    objects = SubElement(content, "SPEC-OBJECTS")
    for item in matrix.requirements.values():
        _object(objects, "Requirement", item.id, _item_values(item))
    for test in matrix.tests.values():
        _object(objects, "Test", test.id, _test_values(test))
    _relations(SubElement(content, "SPEC-RELATIONS"), matrix)
    _specifications(
        SubElement(content, "SPECIFICATIONS"), {"Requirement": matrix.requirements, "Test": matrix.tests}
    )
    for element in content.iterfind(".//*[@IDENTIFIER]"):
        element.set("LAST-CHANGE", written.isoformat())
    indent(root)
    return bytes(tostring(root, encoding="UTF-8", xml_declaration=True))


def _item_values(item: ItemRow) -> tuple[str, ...]:
    fields = json.dumps(item.fields, ensure_ascii=False) if item.fields else ""
    wording = item.id, item.title, item.text, item.kind, item.rationale, item.source, fields
    return *wording, graded(item.status, *item.grades), item.verdict or "", item.grade or "", item.summary


def _test_values(test: CaseRow) -> tuple[str, ...]:
    return test.id, test.id.partition("::")[2], test.outcome, test.detail


def _identifier(*names: str) -> str:
    return "_" + sha256(json.dumps(names).encode()).hexdigest()[:32]


def _named(parent: Element, tag: str, *names: str) -> Element:
    return SubElement(parent, tag, {"IDENTIFIER": _identifier(*names), "LONG-NAME": printable(names[-1])})


def _refer(parent: Element, role: str, tag: str, *names: str) -> None:
    SubElement(SubElement(parent, role), f"{tag}-REF").text = _identifier(*names)


def _header(root: Element, written: datetime) -> None:
    header = SubElement(SubElement(root, "THE-HEADER"), "REQ-IF-HEADER", IDENTIFIER=_identifier("Header"))
    facts = {
        "CREATION-TIME": written.isoformat(),
        "REQ-IF-TOOL-ID": "Emberwatch",
        "REQ-IF-VERSION": "1.0",  # the schema fixes this, whatever the standard's own version
        "SOURCE-TOOL-ID": "Emberwatch",
        "TITLE": "Traceability matrix",
    }
    for tag, text in facts.items():
        SubElement(header, tag).text = text


def _types(content: Element) -> None:
    _named(SubElement(content, "DATATYPES"), "DATATYPE-DEFINITION-STRING", "Text").set("MAX-LENGTH", "32000")
    types = SubElement(content, "SPEC-TYPES")
    for kind, names in _ATTRIBUTES.items():
        attributes = SubElement(_named(types, "SPEC-OBJECT-TYPE", kind), "SPEC-ATTRIBUTES")
        for name in names:
            definition = _named(attributes, "ATTRIBUTE-DEFINITION-STRING", "Attribute", kind, name)
            _refer(definition, "TYPE", "DATATYPE-DEFINITION-STRING", "Text")
    for relation in _RELATIONS:
        _named(types, "SPEC-RELATION-TYPE", relation)
    _named(types, "SPECIFICATION-TYPE", "Document")


def _object(objects: Element, kind: str, name: str, values: Iterable[str]) -> None:
    element = _named(objects, "SPEC-OBJECT", kind, name)
    _refer(element, "TYPE", "SPEC-OBJECT-TYPE", kind)
    holder = SubElement(element, "VALUES")
    for attribute, text in zip(_ATTRIBUTES[kind], values, strict=True):
        value = SubElement(holder, "ATTRIBUTE-VALUE-STRING", {"THE-VALUE": printable(text)})
        _refer(value, "DEFINITION", "ATTRIBUTE-DEFINITION-STRING", "Attribute", kind, attribute)


def _relations(relations: Element, matrix: Matrix) -> None:
    for item in matrix.requirements.values():
        sources = [("Serves", "Requirement", child) for child in item.children]
        for relation, kind, source in sources + [("Verifies", "Test", test) for test in item.tests]:
            element = SubElement(
                relations, "SPEC-RELATION", IDENTIFIER=_identifier(relation, source, item.id)
            )
            _refer(element, "TYPE", "SPEC-RELATION-TYPE", relation)
            _refer(element, "SOURCE", "SPEC-OBJECT", kind, source)
            _refer(element, "TARGET", "SPEC-OBJECT", "Requirement", item.id)


def _specifications(specifications: Element, names_by_kind: Mapping[str, Iterable[str]]) -> None:
    for kind, names in names_by_kind.items():
        specification = _named(specifications, "SPECIFICATION", f"{kind}s")
        _refer(specification, "TYPE", "SPECIFICATION-TYPE", "Document")
        children = SubElement(specification, "CHILDREN")
        for name in names:
            place = SubElement(children, "SPEC-HIERARCHY", IDENTIFIER=_identifier("Place", kind, name))
            _refer(place, "OBJECT", "SPEC-OBJECT", kind, name)
