"""Install what the project needs into .venv and node_modules. A second run installs nothing.

With the argument `frameworks`, it fills .cache/frameworks with PyTorch, Keras and ONNX Runtime.
It runs before anything is installed, on whatever Python there is, so it uses little.
"""

import hashlib
import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]


def run(*command: object) -> None:
    if subprocess.run([str(part) for part in command], cwd=ROOT).returncode:
        sys.exit("Installing failed; the reason is above. Run the same command to try again.")


def is_current(folder: Path, *locks: str) -> bool:
    stamp = folder / ".installed"
    return stamp.exists() and stamp.read_bytes() == fingerprint(*locks)


def fingerprint(*locks: str) -> bytes:
    contents = b"".join((ROOT / lock).read_bytes() for lock in locks)
    return hashlib.sha256(contents).hexdigest().encode()


def install_python(folder: Path, *locks: str) -> None:
    if is_current(folder, *locks):
        return
    print(f"Installing Python packages into {folder.relative_to(ROOT)}", flush=True)
    if subprocess.run([sys.executable, "-c", "import ensurepip"], capture_output=True).returncode:
        sys.exit("Python's venv module is needed. On Debian or Ubuntu: apt install python3-venv")
    run(sys.executable, "-m", "venv", "--clear", folder)
    python = folder / ("Scripts" if os.name == "nt" else "bin") / "python"
    for lock in locks:  # pip insists on hashes for the whole of a file that has any
        run(python, "-m", "pip", "install", "--disable-pip-version-check", "-r", lock)
    (folder / ".installed").write_bytes(fingerprint(*locks))


def check_node() -> None:
    node = shutil.which("node")
    if not node or not shutil.which("npm"):
        sys.exit("Node 20 or newer is needed, with npm, and is not on PATH: see nodejs.org.")
    version = subprocess.check_output([node, "--version"], text=True).strip()
    if int(version[1:].split(".")[0]) < 20:
        sys.exit(f"Node 20 or newer is needed, but this is {version}: see nodejs.org.")


def install_node() -> None:
    folder = ROOT / "node_modules"
    if not is_current(folder, "package-lock.json"):
        print("Installing Node packages into node_modules", flush=True)
        run(shutil.which("npm"), "ci", "--ignore-scripts")
        (folder / ".installed").write_bytes(fingerprint("package-lock.json"))


if __name__ == "__main__":
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit(f"Python 3.11 or newer is needed, but this is {sys.version.split()[0]}.")
    if sys.argv[1:] == ["frameworks"]:
        locks = "requirements/frameworks.txt", "requirements/torch.txt"
        install_python(ROOT / ".cache" / "frameworks", *locks)
    else:
        check_node()
        install_python(ROOT / ".venv", "requirements/dev.txt")
        install_node()
