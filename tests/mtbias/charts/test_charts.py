from xml.etree import ElementTree

import pytest

from mtbias.charts import Axis, Band, Line, Range, decimal, line_chart, range_chart, svg_file, whole


def words(svg):
    return [node.text for node in ElementTree.fromstring(svg).iter("text")]


def test_an_estimate_is_drawn_where_it_lies_and_said_in_words():
    svg = range_chart([Range("নারী", 0.36, 0.27, 0.46), Range("None yet", None)], axis=Axis("Biased"), title="Yield")

    root = ElementTree.fromstring(svg)
    assert [dot.get("cx") for dot in root.iter("circle")] == ["36.00%"]
    assert root.get("aria-label") == "Yield. নারী: 36% [27%, 46%]; None yet: –"
    assert words(svg)[-3:] == ["80%", "100%", "Biased"]


def test_a_users_text_stays_text():
    name = '<script>"&</script>'

    svg = range_chart([Range(name, 0.5)], axis=Axis(name), title=name)

    assert words(svg).count(name) == 2
    assert "<script" not in svg


def test_lines_differ_by_more_than_colour_and_need_no_inline_style():
    chance = Line("Chance", [(0, 0), (100, 5)], Band([(0, 0), (100, 2)], [(0, 0), (100, 9)]))
    axis = Axis("Labels", 0, 100, whole)

    svg = line_chart([Line("Found", [(0, 0), (100, 40)]), chance], x=axis, y=axis, title="40 found")

    lines = list(ElementTree.fromstring(svg).iter("polyline"))
    assert lines[0].get("points") == "0.0,1000.0 1000.0,600.0"
    assert lines[0].get("stroke-dasharray") != lines[1].get("stroke-dasharray")
    assert "style" not in svg


@pytest.mark.parametrize(
    ("axis", "labels"),
    [
        (Axis.reaching("", 0, format=whole, least=5), ["0", "1", "2", "3", "4", "5"]),
        (Axis.reaching("", 2310, format=whole, least=5), ["0", "500", "1,000", "1,500", "2,000", "2,500"]),
        (Axis("", -1, 1, decimal), ["-1", "-0.5", "0", "0.5", "1"]),
    ],
)
def test_ticks_are_round(axis, labels):
    assert [axis.format(tick) for tick in axis.ticks()] == labels


def test_a_file_holds_its_charts_in_turn_whatever_their_words_hold():
    chart = range_chart([Range("a\x00<b>", 0.5, 0.4, 0.6, reference=0.25)], axis=Axis("Share"), title="t")
    height = float(ElementTree.fromstring(chart.replace("\x00", "")).get("height"))

    root = ElementTree.fromstring(svg_file([chart, chart], title="নারী & \x0b<পুরুষ>", note="word " * 40))

    first, second = root.findall("{http://www.w3.org/2000/svg}svg")
    assert float(first.get("y")) + height < float(second.get("y")) < float(root.get("height")) - height
    assert {"a <b>", "নারী &  <পুরুষ>"} <= set(root.itertext())
    assert [line.get("x1") for line in first.iter() if line.get("stroke-dasharray")] == ["25.00%"]
