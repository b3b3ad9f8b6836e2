"""Each catalogue that there is, and the checks themselves on catalogues that are wrong."""

from datetime import date
from io import StringIO
from textwrap import dedent

import pytest
from babel.messages.catalog import Catalog
from babel.messages.pofile import read_po

from bot import locales
from bot.chat.translation import LANGUAGES, language
from bot.locales import update
from tests.languages.catalogues import CODES, catalogue, faults, keyed, template
from tests.languages.pictures import picture_faults

WINS = "**{name} wins**. Try `/stats`."
GAMES = ("{count} game", "{count} games")
POLISH = {
    WINS: "**{name} wygrywa**. Spróbuj `/stats`.",
    GAMES: ("jedna gra", "{count} gry", "{count} gier"),
}


def made(messages, locale="pl"):
    result = Catalog(locale)
    for english, translation in messages.items():
        result.add(english, translation)
    return result


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setattr(locales, "FOLDER", tmp_path)
    language.cache_clear()
    yield tmp_path
    language.cache_clear()


def test_each_listed_language_but_english_has_a_catalogue():
    assert set(CODES) == set(LANGUAGES) - {"en-US"}


@pytest.mark.parametrize("code", CODES)
def test_a_catalogue_is_current_complete_and_sound(code):
    assert faults(catalogue(code), template()) == [], "See docs/translating.md"


@pytest.mark.parametrize("code", CODES)
def test_its_words_fit_the_pictures(code):
    assert picture_faults(language(code)) == []


def test_a_sound_catalogue_has_no_faults():
    assert faults(made(POLISH), made(POLISH)) == []


@pytest.mark.parametrize(
    ("change", "fault"),
    [
        ({"Gone": "Nie ma"}, "stale"),
        ({WINS: ""}, "not translated"),
        ({WINS: "**{imię} wygrywa**. `/stats`"}, "other placeholders"),
        ({WINS: "**Wygrywa**. `/stats`"}, "other placeholders"),
        ({WINS: "**{name wygrywa**. `/stats`"}, "other placeholders"),
        ({WINS: "**{name!r} wygrywa**. `/stats`"}, "other placeholders"),
        ({WINS: "**{name} wygrywa. `/stats`"}, "other markup"),
        ({WINS: "**{name} wygrywa**.\n`/stats`"}, "other markup"),
        ({WINS: "**{name} wygrywa**. `/Stats`"}, "a changed command"),
        ({WINS: "**{name} wygrywa**. `/statystyki`"}, "a changed command"),
        ({GAMES: ("{count} gra", "{count} gry")}, "needs 3 plural forms"),
        ({GAMES: ("{count} gra", "{count} gry", "")}, "needs 3 plural forms"),
        ({GAMES: ("{count} gra", "kilka gier", "{count} gier")}, "other placeholders"),
    ],
)
def test_a_wrong_translation_is_found(change, fault):
    (found,) = faults(made(POLISH | change), made(POLISH))

    assert found.startswith(fault)


def test_so_is_a_missing_or_fuzzy_message_and_a_wrong_plural_rule():
    fuzzy = made({WINS: POLISH[WINS]})
    fuzzy[WINS].flags.add("fuzzy")
    head = 'msgid ""\nmsgstr "Language: pl\\nPlural-Forms: nplurals=2; plural=(n != 1);\\n"\n'

    assert faults(fuzzy, made(POLISH)) == ["missing: '{count} game'", f"fuzzy: {WINS!r}"]
    assert faults(read_po(StringIO(head)), made({}))[0].startswith("wrong Plural-Forms")


def test_in_russian_the_form_for_one_is_also_for_21_so_it_needs_the_number():
    russian = made({GAMES: ("одна игра", "{count} игры", "{count} игр")}, "ru")

    assert faults(russian, russian) == ["other placeholders: '{count} game'"]


@pytest.mark.parametrize(
    ("code", "words", "counted"),
    [
        ("pl", "gra gry gier", "0 gier, 1 gra, 2 gry, 5 gier, 12 gier, 21 gier, 22 gry"),
        ("ru", "игра игры игр", "0 игр, 1 игра, 2 игры, 5 игр, 12 игр, 21 игра, 22 игры"),
    ],
)
def test_each_count_takes_its_own_plural_form(folder, code, words, counted):
    update.write(code, made({GAMES: [f"{{count}} {word}" for word in words.split()]}, code))
    counts = (0, 1, 2, 5, 12, 21, 22)

    assert ", ".join(language(code).plural(*GAMES, count) for count in counts) == counted


@pytest.mark.parametrize("name", ["{name}", "{0", "}{", "100%s", "%(name)d"])
def test_a_name_with_braces_or_a_percent_sign_stays_text(folder, name):
    update.write("pl", made(POLISH))

    assert language("pl")(WINS, name=name) == f"**{name} wygrywa**. Spróbuj `/stats`."


def test_a_missing_empty_or_fuzzy_message_falls_back_to_english(folder):
    japanese = made({"Empty": "", GAMES: ("",), "Unsure": "たぶん", "Sure": "はい"}, "ja")
    japanese["Unsure"].flags.add("fuzzy")
    update.write("ja", japanese)
    say = language("ja")

    assert list(map(say, ["Sure", "Missing", "Empty", "Unsure"])) == [
        *("はい", "Missing", "Empty", "Unsure")
    ]
    assert [say.plural(*GAMES, count) for count in (1, 2, 5)] == ["1 game", "2 games", "5 games"]


def test_numbers_and_dates_follow_the_reader(folder):
    update.write("es-ES", made({"Draw": "Empate"}, "es_ES"))
    shown = {
        code: (say("Draw"), say.number(12345.5), say.day(date(2026, 3, 4)))
        for code in ("es-ES", "es-419", "en-US", "en-GB", "sv-SE")
        if (say := language(code))
    }

    assert shown == {
        "es-ES": ("Empate", "12.345,5", "4 de marzo de 2026"),
        "es-419": ("Empate", "12,345.5", "4 de marzo de 2026"),
        "en-US": ("Draw", "12,345.5", "March 4, 2026"),
        "en-GB": ("Draw", "12,345.5", "4 March 2026"),
        "sv-SE": ("Draw", "12,345.5", "March 4, 2026"),
    }


def test_a_checkout_never_reads_a_stale_compilation(folder):
    for word in ("Tak", "Nie"):
        update.write("pl", made({"Word": word}))

        assert locales.load("pl").gettext("Word") == word


def test_an_update_keeps_the_glossary_and_what_still_holds_and_then_changes_nothing(folder):
    old = made({"Your turn now.": "Twój ruch.", "Gone": "Nie ma", **POLISH})
    old.header_comment = "# Glossary:\n# disc = żeton"
    update.write("pl", old)
    source = made(dict.fromkeys(["Your turn now!", "50% done", *POLISH]))

    update.update("pl", source)
    text = (folder / "pl.po").read_text("utf-8")
    update.update("pl", source)

    assert (folder / "pl.po").read_text("utf-8") == text
    assert text.startswith("# Glossary:\n# disc = żeton\n")
    assert "python-format" not in text
    assert faults(update.read("pl"), source) == [
        *("fuzzy: 'Your turn now!'", "not translated: '50% done'")
    ]


def test_messages_are_found_wherever_they_stand(tmp_path, monkeypatch):
    monkeypatch.setattr(update, "ROOT", tmp_path)
    (tmp_path / "bot").mkdir()
    source = """
        # Translators: A verb.
        label = f"1. {reply.say('Turn')}"
        say_aloud("Has {some}", some=say.plural("A disc", "{count} discs", 2))
        say.in_context("result", "Draw"), N_("Two " "parts"), say(variable), say("a" if x else "b")
        self._say("Kept"), language(code)("Looked up"), essay("No message")
    """
    (tmp_path / "bot" / "words.py").write_text(dedent(source))

    found = keyed(update.extract())

    assert list(found) == [
        *((None, "Turn"), (None, "Has {some}"), (None, "A disc", "{count} discs")),
        *(("result", "Draw"), (None, "Two parts"), (None, "Kept"), (None, "Looked up")),
    ]
    assert found[None, "Turn"].auto_comments == ["A verb."]
