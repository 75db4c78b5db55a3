"""Fills in Home Assistant's forms."""


def into_sections(fields, sections):
    """Move each field into the section that has it. `sections` names their fields."""
    filled = dict(fields)
    for section, names in sections.items():
        filled[section] = {name: filled.pop(name) for name in names if name in filled}
    return filled
