"""The packets as an XTCE 1.2 dictionary."""

import struct
from inspect import cleandoc
from xml.etree import ElementTree
from xml.etree.ElementTree import Element, SubElement

from .contact import TAG_BYTES
from .layout import TEXT, Field, layout_of
from .packets import PACKETS, PROTOCOL

_NAMESPACE = "http://www.omg.org/spec/XTCE/20180204"
_HEADER_BITS = {
    "VERSION": 3,
    "TYPE": 1,
    "SEC_HDR_FLG": 1,
    "PKT_APID": 11,
    "SEQ_FLGS": 2,
    "SRC_SEQ_CTR": 14,
    "PKT_LEN": 16,
}
_TAG = Field(f"{TAG_BYTES}s", "The start of the packet's HMAC-SHA-256")


def dictionary() -> bytes:
    """Uplink packets are containers too, so that a recording of either direction can be decoded."""
    system = Element("SpaceSystem", xmlns=_NAMESPACE, name="Emberwatch")
    SubElement(system, "Header", version=str(PROTOCOL), validationStatus="Released")
    telemetry = SubElement(system, "TelemetryMetaData")
    types, parameters, containers = (
        SubElement(telemetry, name) for name in ("ParameterTypeSet", "ParameterSet", "ContainerSet")
    )

    def enter(entries: Element, name: str, about: str) -> None:
        SubElement(
            parameters, "Parameter", name=name, parameterTypeRef=f"{name}_type", shortDescription=about
        )
        SubElement(entries, "ParameterRefEntry", parameterRef=name)

    entries = SubElement(
        SubElement(containers, "SequenceContainer", name="CCSDSPacket", abstract="true"), "EntryList"
    )
    for name, bits in _HEADER_BITS.items():
        header_type = SubElement(types, "IntegerParameterType", name=f"{name}_type", signed="false")
        SubElement(header_type, "IntegerDataEncoding", sizeInBits=str(bits), encoding="unsigned")
        enter(entries, name, "CCSDS primary header")

    for apid, kind in PACKETS.items():
        container = SubElement(containers, "SequenceContainer", name=kind.__name__)
        SubElement(container, "LongDescription").text = cleandoc(kind.__doc__ or "")
        entries = SubElement(container, "EntryList")
        fields = layout_of(kind).fields
        varying = {name: field for name, field in fields.items() if field.varies}
        fixed = {
            name + "_length" * field.varies: Field("H", f"Of {name}", "bytes") if field.varies else field
            for name, field in fields.items()
        }
        for name, field in (fixed | varying | {"tag": _TAG}).items():
            _declare(types, f"{kind.__name__}_{name}", field)
            enter(entries, f"{kind.__name__}_{name}", field.about)
        base = SubElement(container, "BaseContainer", containerRef="CCSDSPacket")
        criteria = SubElement(base, "RestrictionCriteria")
        SubElement(criteria, "Comparison", parameterRef="PKT_APID", value=str(apid))
    ElementTree.indent(system)
    return bytes(ElementTree.tostring(system, "UTF-8", xml_declaration=True))


def _declare(types: Element, name: str, field: Field) -> None:
    def start(kind: str) -> Element:
        element = SubElement(types, f"{kind}ParameterType", name=f"{name}_type")
        if field.unit:
            SubElement(SubElement(element, "UnitSet"), "Unit").text = field.unit
        return element

    if field.varies:
        if field.code == TEXT and field.limits:
            encoding = SubElement(start("String"), "StringDataEncoding", encoding="UTF-8")
            size = SubElement(encoding, "Variable", maxSizeInBits=str(8 * field.limits[1]))
        else:
            size = SubElement(SubElement(start("Binary"), "BinaryDataEncoding"), "SizeInBits")
        length = SubElement(size, "DynamicValue")
        SubElement(length, "ParameterInstanceRef", parameterRef=f"{name}_length")
        SubElement(length, "LinearAdjustment", slope="8", intercept="0")
        return
    bits = str(8 * struct.calcsize(">" + field.code))
    if field.code.endswith("s"):
        size = SubElement(SubElement(start("Binary"), "BinaryDataEncoding"), "SizeInBits")
        SubElement(size, "FixedValue").text = bits
    elif field.code == "f":
        SubElement(start("Float"), "FloatDataEncoding", sizeInBits=bits, encoding="IEEE754_1985")
    else:
        element = start("Enumerated" if field.labels else "Integer" if field.per_unit == 1 else "Float")
        sign = "unsigned" if field.code.isupper() else "twosComplement"
        encoding = SubElement(element, "IntegerDataEncoding", sizeInBits=bits, encoding=sign)
        if field.labels:
            labels = SubElement(element, "EnumerationList")
            for value, label in enumerate(field.labels):
                SubElement(labels, "Enumeration", value=str(value), label=str(label).lower())
            return
        element.set("sizeInBits", "64")
        if field.per_unit != 1:
            scale = SubElement(SubElement(encoding, "DefaultCalibrator"), "PolynomialCalibrator")
            SubElement(scale, "Term", coefficient=repr(1 / field.per_unit), exponent="1")
