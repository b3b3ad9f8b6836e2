import pytest

from rules import IllegalMove
from rules.tiles import Move
from rules.tiles.pieces import Colour


@pytest.mark.parametrize(
    ("text", "move"),
    [
        ("1,0", Move((1, 0))),
        ("0,-1 turn=2", Move((0, -1), turn=2)),
        ("-12,3 pick=2", Move((-12, 3), pick=2)),
        ("1,0 wild=red", Move((1, 0), wild=Colour.RED)),
        ("1,0 rotate=-1,0:3", Move((1, 0), rotate=((-1, 0), 3))),
        ("1,0 turn=1 pick=2 remove=0,0", Move((1, 0), 1, 2, remove=(0, 0))),
    ],
)
def test_a_move_is_written_and_read_the_same_way(text, move):
    assert Move.parse(text) == move
    assert str(move) == text


def test_words_come_in_any_order_and_defaults_may_be_spelled_out():
    assert str(Move.parse("  1,0 wild=Green  pick=1 turn=0 ")) == "1,0 wild=green"


@pytest.mark.parametrize("word", ["", "1", "1,", "a,b", "1,0,2", "1.5,0", "turn=1", "٣,0"])
def test_a_move_must_start_with_a_cell(word):
    with pytest.raises(IllegalMove, match=f"'{word}' is not a cell"):
        Move.parse(word)


def test_an_absurdly_long_number_is_not_a_cell():
    with pytest.raises(IllegalMove, match="is not a cell"):
        Move.parse("9" * 5000 + ",0")


@pytest.mark.parametrize(
    "word",
    [
        *("turn=4", "turn=-1", "turn", "turn=", "pick=0", "pick=3", "wild=blue", "wild=redder"),
        *("rotate=0,0", "rotate=0,0:0", "rotate=0,0:4", "remove=0", "flip=1", "2,0"),
    ],
)
def test_a_malformed_word_is_named(word):
    with pytest.raises(IllegalMove, match=f"'{word}' is not"):
        Move.parse(f"1,0 {word}")


def test_a_word_cannot_be_given_twice():
    with pytest.raises(IllegalMove, match="'turn=2' repeats turn"):
        Move.parse("1,0 turn=1 turn=2")


@pytest.mark.parametrize(
    "wrong", [{"turn": 4}, {"pick": 0}, {"wild": "blue"}, {"rotate": ((0, 0), 0)}]
)
def test_a_move_built_in_code_is_checked_too(wrong):
    with pytest.raises(IllegalMove, match=next(iter(wrong))):
        Move((1, 0), **wrong)
