import pytest

from tracker.engine.dice import read_dice
from tracker.engine.errors import Refused


@pytest.mark.parametrize(
    ("written", "read"),
    [
        ("d8", "d8"),
        ("1D8", "d8"),
        ("2 d6", "2d6"),
        ("4d6 + 2d8", "4d6+2d8"),
        ("d12!", "d12!"),
        ("2D6 − 1", "2d6-1"),
        ("d8+1+2", "d8+3"),
        ("1d8 fire + 1d8 cold", "d8 fire + d8 cold"),
        ("100d1000", "100d1000"),
    ],
)
def test_dice_as_people_write_them(written, read):
    assert str(read_dice(written)) == read


@pytest.mark.parametrize("written", ["", "d", "2d", "7", "0d6", "d8+", "d8-d4", "d6x", "d8 d8"])
def test_bad_dice_are_refused(written):
    with pytest.raises(Refused):
        read_dice(written)


@pytest.mark.parametrize("written", ["d1", "d1001", "101d6", "60d6+41d4", "d6+1000001", "9" * 1500 + "d6"])
def test_dice_past_a_limit_name_it(written):
    with pytest.raises(Refused, match="limit"):
        read_dice(written)
