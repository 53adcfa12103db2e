"""Finding Java, and saying how to get it."""

import os
import shutil
import sys

from bowcli.errors import option

_INSTALLERS = {
    "apt-get": "sudo apt-get install default-jre-headless",
    "dnf": "sudo dnf install java-latest-openjdk-headless",
    "pacman": "sudo pacman -S jre-openjdk-headless",
    "apk": "sudo apk add openjdk17-jre-headless",
    "brew": "brew install openjdk",
}


def environment() -> dict[str, str]:
    """The environment for the JVM's process."""
    variables = dict(os.environ)
    # JPype never looks on PATH. macOS has a stub there, which says nothing of where Java is.
    java = shutil.which("java")
    home = java and os.path.dirname(os.path.dirname(os.path.realpath(java)))
    if home and not variables.get("JAVA_HOME") and os.path.isdir(os.path.join(home, "lib", "server")):
        variables["JAVA_HOME"] = home
    # In the C locale Java cannot open a path with Hangul in it.
    variables["LC_ALL"] = "en_US.UTF-8" if sys.platform == "darwin" else "C.UTF-8"
    return variables


def missing(reason: str) -> str:
    command = next((command for tool, command in _INSTALLERS.items() if shutil.which(tool)), None)
    home = os.environ.get("JAVA_HOME")
    return (
        f"Okt needs Java, which did not start: {reason}\n"
        + (f"JAVA_HOME is {home}. Mend or unset it, or install Java" if home else "Install Java")
        + (f" with: {command}\n" if command else " 11 or later.\n")
        + f"{option('tokenizer.type', 'mecab')} and {option('tokenizer.type', 'kiwi')} need no Java."
    )
