"""Chooses the language of every sentence, the solver's and the reader's included."""

from akari_lens.languages.choice import LANGUAGES, LOCALES, catalogues, messages, naming_flags, speaking
from solver.language import N_, Nn_, _, ngettext

__all__ = ["LANGUAGES", "LOCALES", "N_", "Nn_", "_", "catalogues", "messages", "naming_flags", "ngettext", "speaking"]
