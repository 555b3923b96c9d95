"""Builds HTML and SVG as a tree, so that text can never turn into markup."""

from collections.abc import Iterable
from typing import TypeAlias
from xml.etree.ElementTree import Element

Content: TypeAlias = "Element | str | Iterable[Content] | None"


def element(tag: str, *content: Content, **attributes: object) -> Element:
    """`tag` may carry classes, as in `p.note.small`. In an attribute's name, `_` stands for `-`."""
    name, *classes = tag.split(".")
    named = {key.replace("_", "-"): str(value) for key, value in attributes.items()}
    made = Element(name, named | ({"class": " ".join(classes)} if classes else {}))
    _append(made, content)
    return made


def _append(parent: Element, content: Content) -> None:
    if isinstance(content, Element):
        parent.append(content)
    elif isinstance(content, str) and len(parent):
        parent[-1].tail = (parent[-1].tail or "") + content
    elif isinstance(content, str):
        parent.text = (parent.text or "") + content
    else:
        for part in content or ():
            _append(parent, part)
