"""The reference's list of routines, and its page for each family."""

import re
import textwrap
from collections.abc import Iterator

import c_api
from table import Family, Routine, Table


def typeset(text: str) -> str:
    for plain, raised in (("^-1", "⁻¹"), ("^H", "ᴴ"), ("^T", "ᵀ")):
        text = text.replace(plain, raised)
    return text


def title(routine: Routine) -> str:
    return ", ".join(routine.stems())


def exported(routine: Routine) -> str:
    return ", ".join(f"`{routine.spelled(precision)}`" for precision in routine.precisions)


def entry(routine: Routine) -> str:
    precisions, shown = ("four", "d") if "d" in routine.precisions else ("complex", "z")
    text = f"## {title(routine)}\n\n{routine.summary}\n\nIn the {precisions} precisions it is {exported(routine)}.\n\n```c\n"
    for form in routine.forms():
        declared = re.sub(r"(?<!,) ", "\0", c_api.prototype(routine, shown, form) + ";")
        text += textwrap.fill(declared, 110, subsequent_indent="    ").replace("\0", " ") + "\n"
    text += "```\n\n| Argument | Meaning |\n|---|---|\n"
    for argument in routine.arguments(shown):
        names = dict.fromkeys(argument.gpu_name if form else argument.name for form in routine.forms())
        meaning = argument.text
        if argument.type == "ld" and routine.kind == "kernel":
            meaning = meaning.replace(" `", " `d")
        text += f"| {', '.join(f'`{name}`' for name in names)} | {meaning} |\n"
    return text + (f"\n**If the result is i > 0:** {routine.info}\n" if routine.info else "")


def page(family: Family) -> str:
    introduction = (
        "The prototypes show double precision. [The C API](c.md) explains `layout`, `stream`, the leading dimensions,\n"
        "and the results that all routines share. [Routines](routines.md) leads to the other interfaces.\n"
    )
    return "\n".join([f"# {family.title}\n", introduction, *map(entry, family.routines)])


def index(table: Table) -> str:
    text = (
        "# Routines\n\n"
        "These are all the routines that Tandem serves. Each exists in the precisions s, d, c and z, unless its names\n"
        "are spelled out. Where a routine has two names, the second is for complex matrices.\n\n"
        "You can call LAPACK's routines from [C](c.md), [C++](cpp.md) and [Fortran](fortran.md), and under\n"
        "[LAPACK's own names](../guide/drop-in.md). Most of them also have [MAGMA's names](magma.md). The kernels take\n"
        "device arrays, so the drop-in does not have them. Level-3 BLAS exists only under\n"
        "[BLAS's and CBLAS's names](../guide/blas.md).\n"
    )
    for family in table.families:
        text += f"\n## {family.title}\n\n| Routine | What it does |\n|---|---|\n"
        for routine in family.routines:
            anchor = title(routine).replace(", ", "-")
            name = exported(routine) if routine.kind == "blas" else f"[{title(routine)}]({family.name}.md#{anchor})"
            text += f"| {name} | {routine.summary} |\n"
    return text


def files(table: Table) -> Iterator[tuple[str, str]]:
    yield "docs/reference/routines.md", typeset(index(table))
    for family in table.families_of("lapack", "kernel"):
        yield f"docs/reference/{family.name}.md", typeset(page(family))
