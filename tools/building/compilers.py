"""The C compiler: the system's if it has one, and otherwise Zig's, which pip can fetch."""

import os
import platform
import subprocess
import sys
import sysconfig
from abc import ABC, abstractmethod
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

ZIG_REQUIREMENT = "ziglang==0.17.1"
ZIG_PROCESSORS = {"amd64": "x86_64", "x86_64": "x86_64", "arm64": "aarch64", "aarch64": "aarch64"}
OLDEST_MACOS_FOR_ZIG = 13
WHEEL_TAGS = {
    "x86_64-windows-gnu": "win_amd64",
    "x86_64-linux-gnu.2.17": "manylinux_2_17_x86_64",
    "aarch64-linux-gnu.2.17": "manylinux_2_17_aarch64",
}
VERSION = f"{sys.version_info.major}{sys.version_info.minor}"
BRANCH_COUNTS = Path("tools/building/branches.profdata")  # `tools/count_branches.py` writes it.

# Fused multiply-add would make results depend on the processor.
GNU_FLAGS = ["-ffp-contract=off", "-fno-math-errno", "-fvisibility=hidden", "-g0"]
# Generated code has much that is unused. A function that lacks its header would be miscompiled.
GNU_FLAGS += ["-Wno-all", "-Wno-unused", "-Wno-cpp", "-Werror=implicit-function-declaration"]
# mypyc's checks make a small function look too big for GCC to inline. Clang ignores these.
GCC_INLINING = ["--param=max-inline-insns-auto=120", "--param=inline-unit-growth=100"]
# Zig traps undefined behaviour at -O0, and Python's headers count on integers that wrap.
ZIG_FLAGS = ["-fno-sanitize=undefined", "-fwrapv", "-DNDEBUG", "-fPIC"]
# Whole-program optimisation would leave all the work to the linker, on one core.
MICROSOFT_FLAGS = ["/GL-", "/w", "/bigobj"]


class Compiler(ABC):
    @abstractmethod
    def compile(self, source: Path, level: int, includes: list[str]) -> Path:
        """Return the object file. `level` is the optimisation, from 0 to 3."""

    @abstractmethod
    def link(self, objects: list[Path], library: Path) -> None: ...


class SystemCompiler(Compiler):
    """GCC, Clang or Microsoft's, as setuptools has set it up."""

    def __init__(self, compiler: Any) -> None:
        self._compiler = compiler
        self._is_microsoft = compiler.compiler_type == "msvc"
        if self._is_microsoft and not compiler.initialized:
            compiler.initialize()  # Otherwise every thread would do this at once.

    def compile(self, source: Path, level: int, includes: list[str]) -> Path:
        if self._is_microsoft:
            flags = ["/O2" if level else "/Od", *MICROSOFT_FLAGS]
        else:
            flags = [f"-O{level}", *GNU_FLAGS, *(GCC_INLINING if level == 3 else [])]
        # With no output folder, the object lies beside its source. Windows limits a path's length.
        made = self._compiler.compile([str(source)], include_dirs=includes, extra_postargs=flags)
        return Path(made[0])

    def link(self, objects: list[Path], library: Path) -> None:
        self._compiler.link_shared_object([str(each) for each in objects], str(library))


class Zig(Compiler):
    def __init__(self, scratch: Path) -> None:
        import_module("ziglang")  # Its absence is plainer said here than by a command that fails.
        self._target = os.getenv("ACMOTION_ZIG_TARGET") or _own_target()
        self._python = Path(windows_python() or sys.base_prefix)
        # Zig would otherwise leave hundreds of megabytes in the user's home.
        cache = str(scratch.absolute() / "zig")
        self._environment = {"ZIG_GLOBAL_CACHE_DIR": cache, "ZIG_LOCAL_CACHE_DIR": cache}

    def compile(self, source: Path, level: int, includes: list[str]) -> Path:
        headers = [str(self._python / "include")] if windows_python() else _python_headers()
        folders = [f"-I{folder}" for folder in (*includes, *headers)]
        # Debian's pyconfig.h includes the real one by a path from the system's folder of headers.
        folders += ["-idirafter", str(Path(headers[0]).parent)]
        made = source.with_suffix(".o")
        flags = [f"-O{level}", *GNU_FLAGS, *ZIG_FLAGS]
        if level and BRANCH_COUNTS.exists():
            flags.append(f"-fprofile-instr-use={BRANCH_COUNTS}")
        self._run("-c", *flags, *folders, source, "-o", made)
        return made

    def link(self, objects: list[Path], library: Path) -> None:
        flags: list[str | Path] = []
        if "windows" in self._target:
            flags = [self._python / "libs" / f"python{VERSION}.lib"]
        elif "macos" in self._target:
            flags = ["-undefined", "dynamic_lookup"]
        self._run("-shared", "-s", "-O2", *objects, *flags, "-o", library)

    def _run(self, *arguments: str | Path) -> None:
        command = [sys.executable, "-m", "ziglang", "cc", "-target", self._target, *arguments]
        subprocess.run(command, check=True, env={**self._environment, **os.environ})


def windows_python() -> str | None:
    """The folder of the Windows Python to build for, when building on another system."""
    return os.getenv("ACMOTION_WINDOWS_PYTHON")


def foreign_suffix() -> str | None:
    return f".cp{VERSION}-win_amd64.pyd" if windows_python() else None


def wheel_options() -> dict[str, str]:
    """A wheel for a named target is tagged for that, and not for this machine."""
    tag = WHEEL_TAGS.get(os.getenv("ACMOTION_ZIG_TARGET", ""))
    return {"plat_name": tag} if tag else {}


def wants_zig() -> bool:
    return bool(os.getenv("ACMOTION_ZIG_TARGET")) or not _system_has_compiler()


def requirements() -> list[str]:
    """Zig is asked for only where it can be had and can help, or the whole install would fail."""
    has_headers = any(Path(folder, "Python.h").exists() for folder in _python_headers())
    return [ZIG_REQUIREMENT] if has_headers and _zig_is_published() and wants_zig() else []


def _zig_is_published() -> bool:
    if sys.platform == "darwin" and int(platform.mac_ver()[0].split(".")[0]) < OLDEST_MACOS_FOR_ZIG:
        return False
    return sys.platform in ("win32", "darwin", "linux") and _processor() is not None


def _system_has_compiler() -> bool:
    """Only trying tells: a Mac without Xcode's tools has a `clang` that offers to install them."""
    compiler = import_module("distutils.ccompiler").new_compiler()  # This is setuptools' own.
    with TemporaryDirectory() as folder:
        source = Path(folder, "probe.c")
        source.write_text("#include <stdio.h>\n", encoding="utf-8")
        try:
            import_module("distutils.sysconfig").customize_compiler(compiler)
            compiler.compile([str(source)], folder)
        except Exception:  # Each kind of compiler has its own way of being absent.
            return False
    return True


def _processor() -> str | None:
    """This is the one that Python was built for, which on Windows need not be the machine's."""
    name = sysconfig.get_platform().removeprefix("win-") if os.name == "nt" else platform.machine()
    return ZIG_PROCESSORS.get(name) if sys.maxsize > 1 << 32 else None


def _own_target() -> str:
    """Naming a target keeps Zig from using instructions that only this processor has."""
    library = "musl" if "musl" in (sysconfig.get_config_var("HOST_GNU_TYPE") or "") else "gnu.2.17"
    system = {"win32": "windows-gnu", "darwin": "macos.11.0"}.get(sys.platform, f"linux-{library}")
    return f"{_processor()}-{system}"


def _python_headers() -> list[str]:
    return [sysconfig.get_path("include"), sysconfig.get_path("platinclude")]
