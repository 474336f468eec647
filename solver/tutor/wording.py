"""Every sentence that the tutor says, in English and Uzbek. The Uzbek is model-written.

`[one|many]` follows the number `count`.
"""

import re

from solver.board import Cell

LANGUAGES = ("en", "uz")

CATALOGUE = {
    "cell": ("row {row} column {column}", "{row}-qator {column}-ustun"),
    "and": (" and ", " va "),
    "and-also": (", and also ", " hamda "),
    # Steps
    "zero": (
        "The 0 at {subject} allows no lamp beside it, so cross {crosses}.",
        "{subject}dagi 0 raqamli blok yonida chiroq bo‘lmaydi, shuning uchun {crosses}dagi [katakka|kataklarga] "
        "«Chiroq yo‘q» belgisini qo‘ying.",
    ),
    "met": (
        "The {clue} at {subject} has all the lamps it needs, so cross {crosses}.",
        "{subject}dagi {clue} raqamli blokning chiroqlari yetarli, shuning uchun {crosses}dagi [katakka|kataklarga] "
        "«Chiroq yo‘q» belgisini qo‘ying.",
    ),
    "needs-all": (
        "The {clue} at {subject} has just {count} free [side|sides], so put [a lamp|lamps] at {lamps}.",
        "{subject}dagi {clue} raqamli blokning faqat {count} ta bo‘sh tomoni bor, shuning uchun {lamps}dagi "
        "[katakka|kataklarga] chiroq qo‘ying.",
    ),
    "needs-more": (
        "The {clue} at {subject} needs {count} more [lamp|lamps] and has just {count} free [side|sides], "
        "so put [a lamp|lamps] at {lamps}.",
        "{subject}dagi {clue} raqamli blokka yana {count} ta chiroq kerak, bo‘sh tomoni ham {count} ta, shuning uchun "
        "{lamps}dagi [katakka|kataklarga] chiroq qo‘ying.",
    ),
    "only-place": (
        "The cell at {subject} is dark, and only {lamps} can still light it, so put a lamp there.",
        "{subject}dagi katak qorong‘i va uni faqat {lamps}dagi katakdan yoritish mumkin, shuning uchun o‘sha yerga "
        "chiroq qo‘ying.",
    ),
    "only-itself": (
        "The cell at {subject} is dark, and no other cell in line with it can take a lamp, so put a lamp on it.",
        "{subject}dagi katak qorong‘i va uni boshqa hech qaysi katakdan yoritib bo‘lmaydi, shuning uchun uning o‘ziga "
        "chiroq qo‘ying.",
    ),
    "either-side": (
        "The {clue} at {subject} needs a lamp on one of {witnesses}. Either would light {crosses}, so cross it.",
        "{subject}dagi {clue} raqamli blok uchun {witnesses}dagi kataklardan birida chiroq bo‘lishi kerak. "
        "Ikkalasi ham "
        "{crosses}dagi katakni yoritadi, shuning uchun unga «Chiroq yo‘q» belgisini qo‘ying.",
    ),
    "diagonals": (
        "The {clue} at {subject} can spare only one free side. A lamp at its corner would light two, "
        "so cross {crosses}.",
        "{subject}dagi {clue} raqamli blokning bo‘sh tomonlaridan faqat bittasi chiroqsiz qolishi mumkin. Burchagidagi "
        "chiroq ulardan ikkitasini yoritardi, shuning uchun {crosses}dagi [katakka|kataklarga] «Chiroq yo‘q» belgisini "
        "qo‘ying.",
    ),
    "either-place": (
        "Only {witnesses} can still light the dark cell at {subject}. Either would also light {crosses}, so cross it.",
        "{subject}dagi qorong‘i katakni faqat {witnesses}dagi kataklardan yoritish mumkin. Ikkalasi ham {crosses}dagi "
        "katakni yoritadi, shuning uchun unga «Chiroq yo‘q» belgisini qo‘ying.",
    ),
    # Counts
    "the-clue": ("the {clue} at {subject}", "{subject}dagi {clue} raqamli blok"),
    "dark-cell": ("the dark cell at {subject}", "{subject}dagi qorong‘i katak"),
    "row": ("row {number}", "{number}-qator"),
    "column": ("column {number}", "{number}-ustun"),
    "put-lamps": ("put [a lamp|lamps] at {cells}", "{cells}dagi [katakka|kataklarga] chiroq qo‘ying"),
    "put-crosses": ("cross {cells}", "{cells}dagi [katakka|kataklarga] «Chiroq yo‘q» belgisini qo‘ying"),
    "and-then": (", and ", ", "),
    "shared-lines": (
        "{first} and {second} compete for {lines}, which [holds one lamp|hold one lamp each]. That leaves them no "
        "place to spare, so {moves}.",
        "{first} va {second} {lines} uchun talashadi, [unda|har birida] esa bitta chiroq bo‘ladi. Ularda ortiqcha "
        "joy qolmaydi, shuning uchun {moves}.",
    ),
    "one-to-spare": (
        "{first} and {second} compete for {lines}, which leaves them one place to spare. A lamp in line with two of "
        "their places would take both, so {moves}.",
        "{first} va {second} {lines} uchun talashadi, shuning uchun ularda faqat bitta ortiqcha joy qoladi. Ularning "
        "ikki joyini yoritadigan chiroq ikkalasini ham olardi. Demak, {moves}.",
    ),
    "shared-sides": (
        "{first} can be met only if {second} has all its remaining lamps on the [side|sides] that they share. "
        "So {moves}.",
        "{first} sharti bajarilishi uchun {second}ning qolgan barcha chiroqlari umumiy [tomonda|tomonlarda] bo‘lishi "
        "kerak. Demak, {moves}.",
    ),
    "lit-from-a-side": (
        "{first} can be lit only from {shared}, beside {second}. That uses the clue's last lamp, so {moves}.",
        "{first}ni faqat {second} yonidagi {shared}dan yoritish mumkin. Bu blokning oxirgi chirog‘i bo‘ladi, shuning "
        "uchun {moves}.",
    ),
    "search-lamp": (
        "No short reason was found, so this step comes from search: put a lamp at {subject}.",
        "Qisqa sabab topilmadi, bu qadam qidiruv orqali aniqlandi: {subject}dagi katakka chiroq qo‘ying.",
    ),
    "search-cross": (
        "No short reason was found, so this step comes from search: cross {subject}.",
        "Qisqa sabab topilmadi, bu qadam qidiruv orqali aniqlandi: {subject}dagi katakka «Chiroq yo‘q» "
        "belgisini qo‘ying.",
    ),
    "choice": (
        "The puzzle has several solutions, so you may choose. Search shows that a lamp at {subject} leads to one.",
        "Boshqotirmaning bir nechta yechimi bor, tanlash sizda. Qidiruvga ko‘ra, {subject}dagi chiroq ulardan biriga "
        "olib keladi.",
    ),
    # What-ifs
    "suppose-lamp": ("Suppose there were a lamp at {subject}.", "Faraz qiling, {subject}dagi katakda chiroq bor."),
    "suppose-cross": ("Suppose there were no lamp at {subject}.", "Faraz qiling, {subject}dagi katakda chiroq yo‘q."),
    "would-light": (
        "That would light {cells}, ruling [it|them] out.",
        "Bu {cells}dagi [katakni|kataklarni] yoritardi, demak u yerga chiroq qo‘yib bo‘lmasdi.",
    ),
    "if-met": (
        "The {clue} at {subject} would then have all its lamps, ruling out {crosses}.",
        "Unda {subject}dagi {clue} raqamli blokning chiroqlari yetarli bo‘lib, {crosses}dagi [katakda|kataklarda] "
        "chiroq bo‘lmasdi.",
    ),
    "if-needs-all": (
        "The {clue} at {subject} would then need every free side: [a lamp|lamps] at {lamps}.",
        "Unda {subject}dagi {clue} raqamli blokka barcha bo‘sh tomonlari kerak bo‘lib, {lamps}dagi "
        "[katakka|kataklarga] "
        "chiroq tushardi.",
    ),
    "if-only-place": (
        "The dark cell at {subject} could then be lit only by a lamp at {lamps}.",
        "Unda {subject}dagi qorong‘i katakni faqat {lamps}dagi chiroq yorita olardi.",
    ),
    "if-only-itself": (
        "The dark cell at {subject} could then be lit only by a lamp of its own.",
        "Unda {subject}dagi qorong‘i katakni faqat o‘zidagi chiroq yorita olardi.",
    ),
    "too-many": (
        "But then the {clue} at {subject} would have too many lamps.",
        "Ammo unda {subject}dagi {clue} raqamli blok yonida chiroqlar ortib ketardi.",
    ),
    "too-few": (
        "But then the {clue} at {subject} would have too few free sides for its lamps.",
        "Ammo unda {subject}dagi {clue} raqamli blokning chiroqlariga bo‘sh tomon yetmasdi.",
    ),
    "stays-dark": (
        "But then nothing could light {subject}.",
        "Ammo unda {subject}dagi katakni hech narsa yorita olmasdi.",
    ),
    "so-cross": ("So cross {subject}.", "Demak, {subject}dagi katakka «Chiroq yo‘q» belgisini qo‘ying."),
    "so-lamp": ("So put a lamp at {subject}.", "Demak, {subject}dagi katakka chiroq qo‘ying."),
    # Mistakes
    "shines": (
        "The lamp at {subject} shines on the [lamp|lamps] at {cells}.",
        "{subject}dagi chiroq {cells}dagi [chiroqni|chiroqlarni] yoritmoqda.",
    ),
    "shines-wrongly": (
        "The lamp at {subject} shines on the [lamp|lamps] at {cells}; take it away.",
        "{subject}dagi chiroq {cells}dagi [chiroqni|chiroqlarni] yoritmoqda; uni olib tashlang.",
    ),
    "overfull": (
        "The {clue} at {subject} has {count} [lamp|lamps] beside it, which is too many.",
        "{subject}dagi {clue} raqamli blok yonida {count} ta chiroq bor, bu ortiqcha.",
    ),
    "wrong-lamp": (
        "No solution has a lamp at {subject}; take it away.",
        "Hech bir yechimda {subject}dagi katakda chiroq yo‘q; uni olib tashlang.",
    ),
    "wrong-cross": (
        "The cross at {subject} is in no solution; take it away.",
        "{subject}dagi «Chiroq yo‘q» belgisi hech bir yechimga to‘g‘ri kelmaydi; uni olib tashlang.",
    ),
    "not-together": (
        "The mark at {subject} fits some solution, but none together with your [mark|marks] at {cells}.",
        "{subject}dagi belgi o‘zi mumkin, lekin {cells}dagi [belgi|belgilar] bilan birga hech bir yechimga "
        "to‘g‘ri kelmaydi.",
    ),
    # Verdicts
    "mistakes": ("{count} [thing is|things are] wrong.", "{count} ta xato bor."),
    "right-so-far": (
        "Right so far: {count} [cell is|cells are] still dark.",
        "Hozircha to‘g‘ri: yana {count} ta katak qorong‘i.",
    ),
    "complete": ("Complete: the puzzle is solved.", "Tayyor: boshqotirma yechildi."),
    "unsure-marks": (
        "The [mark|marks] at {cells} could not be read surely, and [was|were] left out.",
        "{cells}dagi [belgi|belgilar] aniq o‘qilmadi va hisobga olinmadi.",
    ),
    "uncertain": (
        "The board was not read surely enough to reason from; confirm its doubtful cells first.",
        "Boshqotirma yetarlicha aniq o‘qilmadi; avval shubhali kataklarni tasdiqlang.",
    ),
    "timeout": (
        "Time ran out; allow more with --timeout.",
        "Vaqt tugadi; --timeout bilan ko‘proq vaqt bering.",
    ),
    # Faults in the puzzle
    "unsolvable": ("The puzzle has no solution.", "Boshqotirmaning yechimi yo‘q."),
    "cannot-hold": (
        "The puzzle has no solution: it is impossible to {demands}.",
        "Boshqotirmaning yechimi yo‘q: {demands}ning iloji yo‘q.",
    ),
    "meet-clues": ("meet the [clue|clues] at {cells}", "{cells}dagi [blok|bloklar] shartini bajarish"),
    "light-cells": ("light {cells}", "{cells}dagi [katakni|kataklarni] yoritish"),
    "multiple": (
        "The puzzle has several solutions; two of them differ at {cells}.",
        "Boshqotirmaning bir nechta yechimi bor; ulardan ikkitasi {cells}da farq qiladi.",
    ),
    "more": ("{count} more", "yana {count} ta joy"),
    "legend": (
        "Ring: the cell to mark. Square: the reason. A free side is open, dark and not crossed.",
        "Halqa: belgilanadigan katak. Kvadrat: sabab. Bo‘sh tomon: ochiq, qorong‘i va belgisiz katak.",
    ),
    "what-if-legend": (
        "Pale lamps, blue beams and dashes: what would follow. Red corners: where it fails.",
        "Xira chiroqlar, ko‘k nurlar va chiziqchalar: farazning oqibati. Qizil burchaklar: ziddiyat joyi.",
    ),
    "count-legend": ("Blue beams: the lines that they share.", "Ko‘k nurlar: umumiy chiziqlar."),
    # The techniques' names, and the idea of each
    "nudge": ("Look at {cells}.", "{cells}ga qarang."),
    "name met": ("Full clue", "To‘lgan blok"),
    "idea met": ("a clue that has all its lamps takes no more.", "chiroqlari yetarli blok boshqa chiroq olmaydi."),
    "name needs-all": ("No side to spare", "Ortiqcha tomon yo‘q"),
    "idea needs-all": ("count the clue's free sides.", "blokning bo‘sh tomonlarini sanang."),
    "name only-place": ("Only place", "Yagona joy"),
    "idea only-place": (
        "ask where this cell's light can come from.",
        "bu katakka yorug‘lik qayerdan kelishini toping.",
    ),
    "name either-side": ("Lit either way", "Baribir yoritiladi"),
    "idea either-side": (
        "one of two places must take a lamp, so look for what both would light.",
        "ikki joydan birida chiroq bo‘ladi, ikkalasi ham yoritadigan katakni toping.",
    ),
    "name diagonals": ("Corners of a clue", "Blok burchaklari"),
    "idea diagonals": (
        "a lamp at a clue's corner lights two of its sides.",
        "blok burchagidagi chiroq uning ikki tomonini yoritadi.",
    ),
    "name shared-lines": ("Shared lines", "Umumiy chiziqlar"),
    "idea shared-lines": (
        "a line that both could use holds only one lamp, so count the places left.",
        "ikkalasiga kerak chiziqda bitta chiroq bo‘ladi, qolgan joylarni sanang.",
    ),
    "name one-to-spare": ("One to spare", "Bitta ortiqcha joy"),
    "idea one-to-spare": (
        "together they can spare one place, so look for a lamp that would take two.",
        "ularda bitta ortiqcha joy bor, ikkitasini oladigan chiroqni toping.",
    ),
    "name shared-sides": ("Shared sides", "Umumiy tomonlar"),
    "idea shared-sides": (
        "a lamp between two clues counts for both, so ask how many can go there.",
        "ikki blok orasidagi chiroq ikkalasiga hisoblanadi, u yerga nechtasi sig‘ishini toping.",
    ),
    "name lit-from-a-side": ("Lit from a clue's side", "Blok yonidan yoritish"),
    "idea lit-from-a-side": (
        "the lamp that lights this cell must touch that clue.",
        "bu katakni yoritadigan chiroq o‘sha blok yonida bo‘ladi.",
    ),
    "name what-if": ("What if", "Faraz"),
    "idea what-if": (
        "try a mark near here, and follow it until something fails.",
        "shu atrofda bir belgini sinab, ziddiyatgacha kuzating.",
    ),
    "name search": ("Search", "Qidiruv"),
    "idea search": ("no short reason was found.", "qisqa sabab topilmadi."),
    "name choice": ("Free choice", "Erkin tanlov"),
    "idea choice": ("the puzzle has several solutions.", "boshqotirmaning bir nechta yechimi bor."),
    "name mistake": ("Mistake", "Xato"),
    "idea mistake": ("something here is wrong.", "bu yerda xato bor."),
    "picture": ("Picture: {path}", "Rasm: {path}"),
}

MOST_NAMED = 8  # cells in one list


def say(key: str, language: str, count: int = 1, **fields: Cell | list[Cell] | int | str) -> str:
    template = re.sub(r"\[(.*?)\|(.*?)]", r"\1" if count == 1 else r"\2", CATALOGUE[key][LANGUAGES.index(language)])
    return template.format(count=count, **{name: _written(value, language) for name, value in fields.items()})


def _written(value: Cell | list[Cell] | int | str, language: str) -> str:
    if isinstance(value, tuple):
        return say("cell", language, row=value[0] + 1, column=value[1] + 1)
    if not isinstance(value, list):
        return str(value)
    names = [_written(cell, language) for cell in value[:MOST_NAMED]]
    if len(value) > MOST_NAMED:
        names.append(say("more", language, len(value) - MOST_NAMED))
    return say("and", language).join(filter(None, (", ".join(names[:-1]), *names[-1:])))
