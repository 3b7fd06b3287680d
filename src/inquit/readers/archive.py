"""The zip files that EPUB, DOCX and workbooks are."""

import io
import lzma
import zipfile
import zlib
from collections.abc import Iterable, Iterator

from inquit.errors import InputError
from inquit.readers.decoding import decode
from inquit.readers.limits import MAX_TEXT_BYTES, check_bytes
from inquit.readers.markup import Element, parse_xml

_DAMAGE = (zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, OSError, ValueError, NotImplementedError)


class Archive:
    """Nothing is written to disk, and no more is unzipped than the limit allows."""

    def __init__(self, data: bytes, name: str) -> None:
        self.name = name
        self._unzipped = 0
        try:
            self._zip = zipfile.ZipFile(io.BytesIO(data))
        except _DAMAGE:
            raise self.damaged("it cannot be unzipped") from None
        self._members = {member.filename.casefold(): member for member in self._zip.infolist()}

    def __contains__(self, member: str) -> bool:
        return member.casefold() in self._members

    def __iter__(self) -> Iterator[str]:
        return iter(self._members)

    def damaged(self, how: str) -> InputError:
        return InputError(f"{self.name} is damaged: {how}.", "Download or save it again.")

    def check_size(self, members: Iterable[str]) -> None:
        """Refuse before any of the members is read. `zipfile` never gives more than a member's stated size."""
        size = sum(self._members[member.casefold()].file_size for member in members if member in self)
        check_bytes(self._unzipped + size, MAX_TEXT_BYTES, f"{self.name}, unzipped,")

    def text(self, member: str) -> str:
        if member not in self:
            raise self.damaged(f"its part {member} is missing")
        self.check_size([member])
        entry = self._members[member.casefold()]
        if entry.flag_bits & 1:
            raise InputError(f"{self.name} has a password.", "Save a copy without one.")
        try:
            with self._zip.open(entry) as part:
                data = part.read(entry.file_size)
        except _DAMAGE:
            raise self.damaged(f"its part {member} cannot be unzipped") from None
        self._unzipped += len(data)
        return decode(data, f"{self.name} ({member})")

    def xml(self, member: str) -> Element:
        return parse_xml(self.text(member), f"{self.name} ({member})")
