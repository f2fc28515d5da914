import pytest

from acmotion.support.text import printable, spreadsheet_text


def test_control_characters_are_spelt_out_and_other_text_is_kept():
    assert printable("a\x1b[2J\r\n\x9b\N{RIGHT-TO-LEFT OVERRIDE}") == r"a\x1b[2J\r\n\x9b\u202e"
    assert printable("Bael'Zharon of Åre") == "Bael'Zharon of Åre"


@pytest.mark.parametrize("text", ["=1+1", "+Envoy", "-2", "@SUM(A1)", "  =1"])
def test_a_spreadsheet_does_not_take_a_name_for_a_formula(text):
    assert spreadsheet_text(text) == f"'{text}"


def test_a_spreadsheet_gets_ordinary_names_as_they_are_and_no_control_characters():
    assert spreadsheet_text("Drudge-Skulker") == "Drudge-Skulker"
    assert spreadsheet_text("\t=1") == r"\t=1"
