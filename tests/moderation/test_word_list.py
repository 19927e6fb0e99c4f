import pytest

from moderation.word_list import WordList

WORDS = WordList(
    ["ass", "anal", "cunt", "shit", "tit", "piss off", "con", "хуй", "scheisse", "गधा"],
    ["fuck", "笨蛋"],
    ["Brainfuck", "Tít"],
)


@pytest.mark.parametrize(
    "name",
    [
        *("shit", "SHIT", "Big Shit", "big_shit7", "BigShit", "shit!", "(shit)", "Piss-Off", "pissoff"),
        *(
            "sh1t",
            "5h!t",
            "$hIt",
            "shlt",
            "a55",
            "@ss",
            "s h i t",
            "S.H.I.T.",
            "sh it",
            "sHiT",
            "shiiiit",
            "assss",
        ),
        *("shït", "ѕhіt", "ｓｈｉｔ", "𝓼𝓱𝓲𝓽", "ⓢⓗⓘⓣ", "sh\u200dit", "s\u0336h\u0336i\u0336t\u0336"),
        *(
            "ХУЙ",
            "xyй",
            "Scheiße",
            "बड़ा गधा",
            "motherfucker",
            "xFUUUCKx",
            "f.u.c.k",
            "你是笨蛋啊",
            "Brainfuck shit",
        ),
    ],
)
def test_a_blocked_word_is_found_through_its_disguises(name):
    assert WORDS.find(name)


@pytest.mark.parametrize(
    "name",
    [
        *(
            "Scunthorpe United",
            "Class 4B",
            "Cassandra",
            "Hassan",
            "Matsushita",
            "Analyn",
            "Titus",
            "Bass Club",
        ),
        *("Ana L", "Ana L.", "Anaí", "Chris Hit", "As Good As It Gets", "Room 455", "Ada-717", "Maine Coon"),
        *("Brainfuck Fans", "Tít", "गधेरा", "山田 太郎", "🦊", "-", ""),
    ],
)
def test_an_innocent_name_that_holds_one_passes(name):
    assert WORDS.find(name) is None


def test_an_empty_list_finds_nothing():
    assert WordList([], [], []).find("Ada") is None
