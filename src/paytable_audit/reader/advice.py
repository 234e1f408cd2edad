"""A refusal is never a dead end: it comes with the flag, or the site file, that settles it."""

from paytable_audit.games.axes import Axis
from paytable_audit.model.place import Location, Remark, Remedy
from paytable_audit.reader.selection import site_lines


class RefusedError(Exception):
    """Figures cannot be read until the user gives a fact. `keys` are the site-file keys that give it."""

    def __init__(self, cause: str, keys: str = "", flag: str = "", is_general: bool = False) -> None:
        """`is_general` says that the keys may as well be given for the whole file."""
        super().__init__(cause)
        self.cause, self.keys, self.flag, self.is_general = cause, keys, flag, is_general

    @property
    def kind(self) -> str:
        """The same for refusals that have one cause."""
        return self.keys or self.cause

    def about(self, location: Location, selector: str | None) -> Remark:
        """`selector` selects the figures in their file. It is None for figures that stand in a site file."""
        if not self.keys:
            return Remark(self.cause, location)
        if selector is None:
            return Remark(f"{self.cause}; add `{self.keys}` to this entry", location)
        flag = f"pass {self.flag}, or " if self.flag else ""
        remedy = Remedy(self.cause, self.keys, "" if self.is_general else selector)
        lines = site_lines(location.file, remedy.selector, self.keys)
        return Remark(f"{self.cause}; {flag}save this beside the file as a site file: {lines}", location, remedy)


class UnstatedError(RefusedError):
    """A part of the key is stated nowhere."""

    axes: tuple[Axis, ...] = ()


def unstated(*axes: Axis) -> UnstatedError:
    """These are never deduced from the payouts."""
    cause = f"{' and '.join(axis.noun for axis in axes)} {'are' if axes[1:] else 'is'} stated nowhere"
    keys = ", ".join(f"{axis.name}: {axis.example}" for axis in axes)
    flags = " ".join(f"--{axis.name} {axis.example}" for axis in axes if axis.flag)
    error = UnstatedError(cause, keys, flags and f"{flags} with the right {'figures' if axes[1:] else 'figure'}")
    if not all(axis.example for axis in axes):
        error = UnstatedError(cause, f"columns: {{HEADER: {axes[0].name}}}")
    error.axes = axes
    return error
