import pytest

from bot.telegram.mafia.handlers.table.pasted_names import AmbiguousListError, read_names


@pytest.mark.parametrize(
    ("typed", "names"),
    [
        ("Ann, Bo and Anna van Dam", "Ann|Bo|Anna van Dam"),
        ("Ann, Bo, and Cyd", "Ann|Bo|Cyd"),
        ("Ann Bo Cyd & Dee", "Ann|Bo|Cyd|Dee"),
        ("Ann / Bo Li / Cyd", "Ann|Bo Li|Cyd"),
        ("Аня, Боря и Вера", "Аня|Боря|Вера"),
        ("سارا و محمد رضا و مریم", "سارا|محمد رضا|مریم"),
        ("Ortega y Gasset\nAnn", "Ortega y Gasset|Ann"),
        ("Mary E Lou, Sandy", "Mary E Lou|Sandy"),
    ],
)
def test_a_conjunction_separates_names_on_one_line(typed, names):
    assert read_names(typed).names == names.split("|")


@pytest.mark.parametrize(
    "pasted",
    [
        "Ann\tBo Li\tCyd",
        "Ann   Bo Li   Cyd",
        "1. Ann 2. Bo Li 3. Cyd",
        "1) Ann, 2) Bo Li, 3) Cyd",
        "۱- Ann ۲- Bo Li ۳- Cyd",
        "1\tAnn\n2\tBo Li\n3\tCyd",
        "1 Ann\n2 Bo Li\n3 Cyd",
        "No\tName\r\n1\tAnn\r\n2\tBo Li\r\n3\tCyd\r\n",
        "№;Имя\n1;Ann\n2;Bo Li\n3;Cyd",
        "Ann\t12\nBo Li\t7\nCyd\t9",
        '"Ann","Bo Li","Cyd"',
        "«Ann»\n«Bo Li»\n«Cyd»",
        "['Ann', 'Bo Li', 'Cyd']",
        "1. Ann\n2. Bo Li\n3. Cyd\n4.\n5. \n6.",
        "1. Ann\n2.\n3. Bo Li\n4. Cyd",
        "Friday at the café\n1. Ann\n2. Bo Li\n3. Cyd",
        "🎭 جمعه ساعت ۱۸\n1-Ann\n2-Bo Li\n3-Cyd\n4-\nظرفیت ۱۲ نفر",
        "لیست مافیا امشب\nAnn\nBo Li\nCyd",
        "\ufeffMafia, 12.03.2027\n\nAnn\nBo Li\nCyd",
    ],
)
def test_only_the_names_of_a_list_are_seated(pasted):
    assert read_names(pasted).names == ["Ann", "Bo Li", "Cyd"]


@pytest.mark.parametrize(
    "names", ["1|2|3|4", "50 Cent|Ann|Agent 47", "Player 1|Player 2|Player 3|Ann", "O'Neil|D'Arcy"]
)
@pytest.mark.parametrize("separator", ["\n", ", "])
def test_numbers_and_quotes_that_belong_to_names_stay(names, separator):
    assert read_names(names.replace("|", separator)) == (names.split("|"), [])


@pytest.mark.parametrize(
    ("pasted", "reason", "line"),
    [
        ("Ann\tMay\nBo\tLi", "columns", "Ann | May"),
        ("1. Ann, Bo\n2. Cyd", "columns", "Ann | Bo"),
        ("Friday\n\nAnn\nBo\nCyd", "title", "Friday"),
        ("Friday,,\nAnn,Bo,Cyd", "title", "Friday"),
        ("Name,Role\nAnn,Doctor\nBo,Mafia", "columns", "Ann | Doctor"),
    ],
)
def test_an_ambiguous_list_is_refused_with_its_line(pasted, reason, line):
    with pytest.raises(AmbiguousListError) as caught:
        read_names(pasted)
    assert (caught.value.reason, caught.value.line) == (f"table.names.{reason}", line)
