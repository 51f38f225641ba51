"""Verse references: the 41,899 lines of the eBible layout, and the names that each format gives to the books."""

from functools import cache

from hf_langvec.texts.bibles.chapters import SKIPPED_VERSES, VERSES_PER_CHAPTER

LINE_COUNT = 41_899

# Both lists follow the order of the first 66 books of the layout, and so do the book numbers of PBC files.
_OSIS_BOOKS = """Gen Exod Lev Num Deut Josh Judg Ruth 1Sam 2Sam 1Kgs 2Kgs 1Chr 2Chr Ezra Neh Esth Job Ps Prov Eccl Song
Isa Jer Lam Ezek Dan Hos Joel Amos Obad Jonah Mic Nah Hab Zeph Hag Zech Mal Matt Mark Luke John Acts Rom 1Cor 2Cor Gal
Eph Phil Col 1Thess 2Thess 1Tim 2Tim Titus Phlm Heb Jas 1Pet 2Pet 1John 2John 3John Jude Rev"""
_CES_BOOKS = """GEN EXO LEV NUM DEU JOS JDG RUT 1SA 2SA 1KI 2KI 1CH 2CH EZR NEH EST JOB PSA PRO ECC SON ISA JER LAM EZE
DAN HOS JOE AMO OBA JON MIC NAH HAB ZEP HAG ZEC MAL MAT MAR LUK JOH ACT ROM 1CO 2CO GAL EPH PHI COL 1TH 2TH 1TI 2TI TIT
PHM HEB JAM 1PE 2PE 1JO 2JO 3JO JUD REV"""


@cache
def chapter_lines() -> dict[str, list[range]]:
    """For each book, by its USFM code, the lines (from 0) that each of its chapters takes."""
    books: dict[str, list[range]] = {}
    line = 0
    for item in VERSES_PER_CHAPTER.split():
        if item.isdigit():
            books[next(reversed(books))].append(range(line, line + int(item)))
            line += int(item)
        else:
            books[item] = []
    return books


@cache
def verse_references() -> tuple[str, ...]:
    """The reference of each line of the eBible layout: "GEN 1:1", "GEN 1:2" and so on."""
    return tuple(
        f"{book} {chapter}:{verse}"
        for book, chapters in chapter_lines().items()
        for chapter, lines in enumerate(chapters, start=1)
        for skipped in [SKIPPED_VERSES.get((book, chapter), ())]
        for verse in range(1, len(lines) + len(skipped) + 1)
        if verse not in skipped
    )


def verse_line(book: str, chapter: int, verse: int) -> int:
    """The line of a verse. A number past the end of its chapter gets the chapter's last line."""
    lines = chapter_lines()[book][chapter - 1]
    verse -= sum(skipped <= verse for skipped in SKIPPED_VERSES.get((book, chapter), ()))
    return lines[min(max(verse, 1), len(lines)) - 1]


def book_lines(first: str, last: str) -> range:
    """The lines from the start of one book to the end of another."""
    return range(chapter_lines()[first][0].start, chapter_lines()[last][-1].stop)


@cache
def _book_codes() -> dict[str, str]:
    codes = {book: book for book in chapter_lines()}
    for names in (_OSIS_BOOKS.upper().split(), _CES_BOOKS.split(), [str(number) for number in range(1, 67)]):
        codes.update(zip(names, chapter_lines(), strict=False))
    return codes


def book_code(name: str) -> str:
    """The USFM code for a book's USFM, OSIS or CES name or PBC number. An unknown name comes back in capitals."""
    name = name.strip().upper()
    return _book_codes().get(name, name)
