"""Finds the annotations on a switched-off layer. Viewers hide them, but PDFium heeds layers only in content."""

from pikepdf import Array, Dictionary, Name, Object, Page

DEEPEST = 16  # levels of a visibility expression, which could refer to itself


def hidden_annotations(page: Page, settings: Object) -> list[int]:
    """Their places in the page's list. `settings` is the document's default configuration of its layers."""
    return [
        index
        for index, annotation in enumerate(_members(page.obj.get(Name.Annots)))
        if isinstance(annotation, Dictionary) and not _shows(annotation.get(Name.OC), settings)
    ]


def _shows(layer: Object | None, settings: Object, depth: int = 0) -> bool:
    """`layer` is a group of optional content, a rule on several groups, or an expression of that rule."""
    if isinstance(layer, Array) and depth < DEEPEST:
        operator, *operands = layer.as_list()
        states = [_shows(each, settings, depth + 1) for each in operands]
        return {"/And": all(states), "/Or": any(states), "/Not": not any(states)}.get(str(operator), True)
    if not isinstance(layer, Dictionary) or depth >= DEEPEST:
        return True
    if layer.get(Name.Type) != Name.OCMD:
        return _is_on(layer, settings)
    if Name.VE in layer:
        return _shows(layer.VE, settings, depth + 1)
    states = [_is_on(each, settings) for each in _members(layer.get(Name.OCGs)) if isinstance(each, Dictionary)]
    policies = {"/AllOn": all(states), "/AllOff": not any(states), "/AnyOff": not all(states)}
    return not states or policies.get(str(layer.get(Name.P)), any(states))


def _is_on(group: Dictionary, settings: Object) -> bool:
    def is_listed(name: Name) -> bool:
        return any(
            isinstance(each, Dictionary) and each.objgen == group.objgen for each in _members(settings.get(name))
        )

    on_screen = group.get(Name.Usage, Dictionary()).get(Name.View, Dictionary()).get(Name.ViewState)
    if on_screen == Name.OFF or is_listed(Name.OFF):
        return False
    return is_listed(Name.ON) or settings.get(Name.BaseState) != Name.OFF


def _members(listed: Object | None) -> list[Object]:
    """Of an array, or of one thing that stands for an array."""
    return list(listed.as_list()) if isinstance(listed, Array) else [] if listed is None else [listed]
