"""Putting markup, style, script and data together into one HTML file."""

import base64
import hashlib
import json
from pathlib import Path
from string import Template
from typing import Literal

PAGE = Path(__file__).parent / "page"
BUNDLE = Path(__file__).parent / "bundle" / "page.js"
THREE_VERSION = "0.188.0"  # as in package.json
THREE_FOLDER = f"https://cdn.jsdelivr.net/npm/three@{THREE_VERSION}/build/"
NEEDS_NETWORK = (
    "this copy of acmotion was built without Node.js, so its page loads three.js from a CDN and "
    "needs a network. To get pages that work offline, install Node.js and reinstall acmotion."
)


def page_warnings() -> list[str]:
    return [] if BUNDLE.is_file() else [NEEDS_NETWORK]


def assemble(mode: Literal["replay", "play"], data: str, socket_origin: str = "'none'") -> str:
    """The policy lets the page run its own scripts, reach `socket_origin`, and do nothing else."""
    if BUNDLE.is_file():
        scripts, sources = {"module": _read(BUNDLE).replace("</script", r"<\/script")}, []
    else:
        scripts = {"importmap": _import_map(), "module": 'import "#page/main.js";'}
        sources = ["data:", THREE_FOLDER]
    style = _read(PAGE / "page.css") + _read(PAGE / mode / "style.css")
    policy = (
        f"default-src 'none'; script-src {' '.join([*map(_hash, scripts.values()), *sources])}; "
        f"style-src {_hash(style)}; img-src data:; connect-src {socket_origin}; "
        "base-uri 'none'; form-action 'none'"
    )
    return Template(_read(PAGE / "page.html")).substitute(
        mode=mode,
        policy=policy,
        style=style,
        body=_read(PAGE / mode / "body.html"),
        data=data,
        scripts="\n".join(f'<script type="{t}">{text}</script>' for t, text in scripts.items()),
    )


def _import_map() -> str:
    """A module at a data: address has no folder, so the page's imports all begin with `#page/`.

    package.json gives that prefix the same meaning for the bundler and the type checker.
    """
    imports = {"three": f"{THREE_FOLDER}three.module.js"}
    for path in sorted(PAGE.rglob("*.js")):
        source = base64.b64encode(_read(path).encode()).decode()
        imports[f"#page/{path.relative_to(PAGE).as_posix()}"] = (
            f"data:text/javascript;base64,{source}"
        )
    return json.dumps({"imports": imports})


def _hash(text: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()}'"


def _read(path: Path) -> str:
    return path.read_text(encoding="utf-8")
