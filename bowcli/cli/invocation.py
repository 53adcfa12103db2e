"""One call of a command: its settings, the text that it reads, and the folder that it writes."""

import os
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import PurePath

from bowcli.cli import terminal
from bowcli.cli.summary_text import summary_text
from bowcli.config import files
from bowcli.config.entries import Entry
from bowcli.config.resolve import Layer, Resolved, config_entries, overlay, resolve
from bowcli.config.settings import InputSettings, Settings
from bowcli.corpus import Corpus
from bowcli.errors import UsageError
from bowcli.matrix.summary import Summary
from bowcli.reading.sources import Inputs, find_inputs
from bowcli.running.options import RunOptions
from bowcli.store import layout
from bowcli.store.depfile import write_depfile
from bowcli.store.folder import Folder
from bowcli.store.staging import staged_folder
from bowcli.store.writing import Output, write_output

# Settings whose values in a folder are not comparable with a config's, since files were read into them.
_READ_FROM_FILES = ("stopwords.", "tokenizer.user_words", "tokenizer.pos", "vocabulary.file")


@dataclass
class Invocation:
    configs: Sequence[str] = ()
    flags: list[Entry] = field(default_factory=list)
    run: RunOptions = field(default_factory=RunOptions)
    quiet: bool = False
    depfile: str | None = None
    files_read: list[str] = field(default_factory=list)
    folders_searched: list[str] = field(default_factory=list)
    started: float = field(default_factory=time.perf_counter)

    def resolve(self) -> Resolved:
        resolved = resolve(*self._config_layers(), self.flags)
        self.files_read += filter(None, [*resolved.files_read, resolved.settings.vocabulary.file])
        return resolved

    def input_settings(self, folder: Folder, defaults: Sequence[Entry] = ()) -> InputSettings:
        """The `input` section, for a command that takes all else from `folder`."""
        for entry in self.flags:
            if entry.section != "input":
                raise entry.error(
                    f"{entry.key} comes from {folder.path}. Only input settings can be set here."
                )
        config = overlay(self._config_layers()).values()
        for entry in config:
            comparable = not entry.key.startswith(("input.", "cooccur.", *_READ_FROM_FILES))
            if comparable and entry.parse() != folder.settings.value(entry.key):
                terminal.warn(
                    f"{entry.place}: {folder.path} was made with another {entry.key}, which is used."
                )
        for_input = [entry for entry in config if entry.section == "input"]
        return resolve([*defaults, *for_input], self.flags).settings.input

    def warn_of_unused_flags(self, asked: Settings, used: Settings, reason: str) -> None:
        """A config may serve other commands too, but a flag was typed for this one."""
        for entry in self.flags:
            if asked.value(entry.key) != used.value(entry.key):
                terminal.warn(f"{entry.place}: {entry.key} has no effect {reason}")

    def whole_or_shard(self, settings: Settings, counts_only: bool) -> tuple[Settings, str]:
        """The settings to run with, and the kind of folder that they make."""
        if not counts_only:
            return settings, layout.DOCUMENT_TERM
        self.warn_of_unused_flags(
            settings, settings.for_shard(), "on a shard. Give it to the last bow merge."
        )
        return settings.for_shard(), layout.SHARD

    def open_folder(self, path: str, kinds: tuple[str, ...] = layout.KINDS) -> Folder:
        folder = Folder(path, kinds)
        self.files_read += folder.files
        return folder

    def find(self, arguments: Sequence[str], settings: InputSettings, output: str | None = None) -> Inputs:
        inputs = find_inputs(arguments, settings.format, self._left_out(arguments, output))
        if all(source.format == "text" for source in inputs.sources):
            for entry in self.flags:
                if entry.key.endswith("_field") and entry.parse() not in (None, "folder"):
                    raise entry.error(
                        "the input is read as plain text, which has no fields. "
                        "Add --format, as in --format csv."
                    )
        self.files_read += inputs.files
        self.folders_searched += inputs.folders
        return inputs

    @contextmanager
    def reading(self, inputs: Inputs, settings: InputSettings) -> Iterator[Corpus]:
        corpus = Corpus.of_sources(inputs.sources, settings, self.run)
        with terminal.progress(inputs.size, self.quiet) as corpus.on_progress:
            yield corpus
        terminal.warn_all(corpus.notes)

    def write(self, folder: str, make: Callable[[], tuple[Output, Summary]]) -> None:
        """Call `make` with `folder` locked, put its output there, and print the summary."""
        outputs = [os.path.abspath(os.path.join(folder, name)) for name in layout.NAMES]
        if self.depfile and os.path.abspath(self.depfile) in outputs:
            raise UsageError(f"--depfile {self.depfile}: the output needs that name. Choose another.")
        waiting = partial(self.say, f"{folder}: waiting for another run to finish with it.")
        with staged_folder(folder, self.files_read, waiting) as staging:
            self.run = replace(self.run, scratch=staging)
            output, summary = make()
            write_output(staging, output, self.run)
            if self.depfile:
                target = str(PurePath(folder, layout.MATRIX))
                write_depfile(self.depfile, target, self.files_read + self.folders_searched)
        self.say(summary_text(folder, output, summary, time.perf_counter() - self.started))

    def say(self, message: str) -> None:
        if not self.quiet:
            terminal.say(message)

    def _left_out(self, arguments: Sequence[str], output: str | None) -> Callable[[str], bool]:
        """A search passes over the output folder, the files of any other, and this run's config and lists."""
        here = os.getcwd()

        def as_folder(path: str) -> str:
            return os.path.normpath(os.path.join(here, path)) + os.sep

        own = tuple(as_folder(path) for path in (self.depfile, *self.files_read) if path)
        # Unless the input is in the output folder, as with `bow vectorize texts -o .`
        if output and not any(as_folder(argument).startswith(as_folder(output)) for argument in arguments):
            own += (as_folder(output),)
        return lambda path: as_folder(path).startswith(own) or layout.is_output_file(path)

    def _config_layers(self) -> list[Layer]:
        self.files_read += map(files.config_path, self.configs)
        return list(map(config_entries, self.configs))
